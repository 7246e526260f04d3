package io.pagewise.types.codec;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Multirange;
import io.pagewise.types.value.RangeValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/// A multirange. It is stored as its type's OID, the count of ranges, a 32-bit offset or length for
/// each range but the first, a byte of flags for each, and then each range's bounds, aligned.
final class MultirangeCodec extends TypedCodec<Multirange> {
  private final int oid;
  private final RangeCodec ranges;

  MultirangeCodec(Types types, PgType type) {
    super(type.name(), Multirange.class, Likeness.OPAQUE);
    oid = type.oid();
    ranges = new RangeCodec(types, types.get(type.rangeType()));
  }

  /// Reading in order needs none of the offsets.
  @Override
  protected Multirange read(DatumReader in) {
    in.seek(4);
    int count = in.count(1);
    in.seek(in.position() + 4L * Math.max(0, count - 1));
    List<RangeValue> parts = new ArrayList<>();
    for (byte flags : in.bytes(count)) {
      in.align(ranges.subtype.alignment());
      parts.add(ranges.readBounds(in, flags));
    }
    return new Multirange(parts);
  }

  @Override
  protected void write(DatumWriter out, Multirange value) {
    out.i32(oid).i32(value.ranges().size()).zeros(4 * Math.max(0, value.ranges().size() - 1));
    value.ranges().forEach(range -> out.u8(RangeCodec.flags(range)));
    value
        .ranges()
        .forEach(range -> ranges.writeBounds(out.align(ranges.subtype.alignment()), range));
  }

  @Override
  protected Multirange receive(DatumReader in, int modifier, TypeSettings settings) {
    List<RangeValue> parts = new ArrayList<>();
    for (int count = in.count(5); count > 0; count--) {
      parts.add(ranges.cast(ranges.fromBinary(in.bytes(in.i32()), modifier, settings)));
    }
    return ranges.algebra().multirange(parts);
  }

  @Override
  protected void send(DatumWriter out, Multirange value, TypeSettings settings) {
    out.i32(value.ranges().size());
    value.ranges().forEach(range -> out.counted(ranges.toBinary(range, settings)));
  }

  @Override
  protected String format(Multirange value, TypeSettings settings) {
    return value.ranges().stream()
        .map(range -> ranges.format(range, settings))
        .collect(Collectors.joining(",", "{", "}"));
  }

  @Override
  protected Multirange parse(String text, int modifier, TypeSettings settings) {
    FieldText in = new FieldText(text, "multirange");
    in.require(in.accept("{"), "Missing left brace.");
    List<RangeValue> parts = new ArrayList<>();
    while (!in.accept("}")) {
      in.require(parts.isEmpty() || in.accept(","), "Expected comma or end of multirange.");
      Stoppable.checkAfter(parts.size());
      parts.add(ranges.parse(in, settings));
    }
    in.end();
    return ranges.algebra().multirange(parts);
  }

  @Override
  protected Comparator<Multirange> comparator(int collation) {
    return Comparator.comparing(
        value -> value.ranges().toArray(RangeValue[]::new),
        (left, right) -> Arrays.compare(left, right, ranges.comparator(collation)));
  }

  @Override
  protected long hashOf(Multirange value, int collation) {
    return value.ranges().stream()
        .mapToLong(range -> ranges.hashOf(range, collation))
        .reduce(1, (hash, next) -> 31 * hash + next);
  }
}
