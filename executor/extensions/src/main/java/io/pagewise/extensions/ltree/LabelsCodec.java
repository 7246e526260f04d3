package io.pagewise.extensions.ltree;

import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/// `ltree` is stored as a u16 count, and for each label a u16 length and its bytes.
final class LabelsCodec extends LabelTextCodec<Labels> {
  LabelsCodec(Types types) {
    super("ltree", Labels.class, types);
  }

  @Override
  protected Labels read(DatumReader in) {
    List<String> labels = new ArrayList<>();
    for (int count = in.u16(); count > 0; count--) {
      in.align(ALIGNMENT);
      labels.add(encoding.decode(in.bytes(in.u16())));
    }
    return new Labels(labels);
  }

  @Override
  protected void write(DatumWriter out, Labels value) {
    out.i16(value.size()).align(ALIGNMENT);
    for (String label : value.all()) {
      byte[] bytes = encoding.encode(label);
      out.i16(bytes.length).bytes(bytes).align(ALIGNMENT);
    }
  }

  @Override
  protected Labels parse(String text, int modifier, TypeSettings settings) {
    return new Labels(
        text.isEmpty()
            ? List.of()
            : Stream.of(text.split("\\.", -1)).map(label -> label(label, text)).toList());
  }

  @Override
  protected Comparator<Labels> comparator(int collation) {
    return Comparator.comparing(
        value -> value.all().toArray(String[]::new),
        (left, right) -> Arrays.compare(left, right, encoding::compareBytes));
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return left.equals(right);
  }
}
