package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.EnumLabelRow;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// An enum, whose values are the OIDs of its rows in `pg_enum`. Its binary form is the label.
public final class EnumCodec extends LongCodec {
  private final TextEncoding encoding;
  private final List<Long> values;
  private final List<String> labels;
  private final Map<Long, Integer> ranks = new HashMap<>();

  /// Whether the OIDs happen to be in the labels' order, as they are until a label is inserted.
  private final boolean ascending;

  EnumCodec(Types types, PgType type) {
    super(type.name(), 4, false);
    encoding = types.encoding();
    List<EnumLabelRow> rows =
        EnumLabelRow.ofType(types.system(), type.oid()).stream()
            .sorted(Comparator.comparingDouble(EnumLabelRow::sortOrder))
            .toList();
    values = rows.stream().map(row -> Integer.toUnsignedLong(row.oid())).toList();
    labels = rows.stream().map(EnumLabelRow::label).toList();
    values.forEach(value -> ranks.put(value, ranks.size()));
    ascending = values.equals(values.stream().sorted().toList());
  }

  /// All values, in the type's order.
  public List<Long> values() {
    return values;
  }

  /// A value's place in [#values].
  public int rank(long value) {
    Integer rank = ranks.get(value);
    if (rank == null) {
      throw new PagewiseException(
          SqlState.DATA_CORRUPTED, "invalid internal value for enum %s: %d".formatted(name, value));
    }
    return rank;
  }

  @Override
  protected String format(Long value, TypeSettings settings) {
    return labels.get(rank(value));
  }

  @Override
  protected Long parse(String text, int modifier, TypeSettings settings) {
    int rank = labels.indexOf(text);
    if (rank < 0) {
      throw new PagewiseException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input value for enum %s: \"%s\"".formatted(name, text));
    }
    return values.get(rank);
  }

  @Override
  protected Long receive(DatumReader in, int modifier, TypeSettings settings) {
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  protected void send(DatumWriter out, Long value, TypeSettings settings) {
    out.bytes(encoding.toClient(format(value, settings)));
  }

  @Override
  protected Comparator<Long> comparator(int collation) {
    return Comparator.comparingInt(this::rank);
  }

  @Override
  public Likeness ordering(int collation) {
    return ascending ? Likeness.PLAIN : Likeness.OPAQUE;
  }
}
