package io.pagewise.extensions.vector;

import io.pagewise.extensions.FloatLists;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.InputText;
import java.util.List;
import java.util.StringJoiner;

/// `vector` and `halfvec`: a u16 count, two spare bytes, and floats of 32 or 16 bits.
final class DenseCodec extends EmbeddingCodec {
  static final int MAX_DIMENSIONS = 16_000;

  private final boolean half;

  DenseCodec(Types types, boolean half) {
    super(half ? "halfvec" : "vector", types, MAX_DIMENSIONS);
    this.half = half;
  }

  @Override
  Embedding convert(Embedding value) {
    return Embedding.dense(value.dimensions(), i -> half ? halved(value.at(i)) : value.at(i));
  }

  private static float halved(float number) {
    float rounded = Float.float16ToFloat(Float.floatToFloat16(number));
    if (Float.isInfinite(rounded)) {
      throw new PagewiseException(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "\"" + text(number) + "\" is out of range for type halfvec");
    }
    return rounded;
  }

  @Override
  protected Embedding read(DatumReader in) {
    int count = in.u16();
    in.u16();
    in.check(count * (half ? 2 : 4) == in.remaining(), "its size is not that of its dimensions");
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = half ? Float.float16ToFloat((short) in.i16()) : in.f32();
    }
    return Embedding.dense(values);
  }

  @Override
  protected void write(DatumWriter out, Embedding value) {
    out.i16(value.dimensions()).i16(0);
    for (float number : value.values()) {
      if (half) {
        out.i16(Float.floatToFloat16(number));
      } else {
        out.f32(number);
      }
    }
  }

  @Override
  protected String format(Embedding value, TypeSettings settings) {
    var out = new StringJoiner(",", "[", "]");
    for (float number : value.values()) {
      out.add(text(number));
    }
    return out.toString();
  }

  @Override
  protected Embedding parse(String text, int modifier, TypeSettings settings) {
    String trimmed = InputText.trim(text);
    if (!trimmed.startsWith("[") || !trimmed.endsWith("]")) {
      throw InputText.invalid(name, text);
    }
    String list = trimmed.substring(1, trimmed.length() - 1);
    List<Float> numbers =
        list.isBlank() ? List.of() : FloatLists.parse(list, name, text, EmbeddingCodec::number);
    return fit(Embedding.dense(numbers.size(), numbers::get), modifier);
  }
}
