package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.RangeValue;
import io.pagewise.types.value.RangeValue.Bound;
import java.util.Comparator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A range. It is stored as its type's OID, the bounds that are finite, and a byte of flags. The
/// binary form is the flags, then those bounds with their lengths.
final class RangeCodec extends TypedCodec<RangeValue> {
  private static final int EMPTY = 1;
  private static final int LOWER_INCLUSIVE = 2;
  private static final int UPPER_INCLUSIVE = 4;
  private static final int LOWER_INFINITE = 8;
  private static final int UPPER_INFINITE = 16;

  final PgType subtype;
  private final Types types;
  private final PgType type;
  private final int boundCollation;
  private volatile @Nullable RangeAlgebra algebra;

  RangeCodec(Types types, PgType type) {
    super(type.name(), RangeValue.class, Likeness.OPAQUE);
    this.types = types;
    this.type = type;
    subtype = types.get(type.rangeSubtype());
    boundCollation = type.rangeRow().boundCollation();
  }

  /// Made on demand, since reading and writing ranges needs no order.
  RangeAlgebra algebra() {
    RangeAlgebra found = algebra;
    if (found == null) {
      found = new RangeAlgebra(types, type);
      algebra = found;
    }
    return found;
  }

  static int flags(RangeValue range) {
    if (range.isEmpty()) {
      return EMPTY;
    }
    return (range.lowerInclusive() ? LOWER_INCLUSIVE : 0)
        | (range.upperInclusive() ? UPPER_INCLUSIVE : 0)
        | (range.lower() == null ? LOWER_INFINITE : 0)
        | (range.upper() == null ? UPPER_INFINITE : 0);
  }

  private static RangeValue withFlags(int flags, Supplier<@Nullable Object> nextBound) {
    if ((flags & EMPTY) != 0) {
      return RangeValue.EMPTY;
    }
    Object lower = (flags & LOWER_INFINITE) != 0 ? null : nextBound.get();
    Object upper = (flags & UPPER_INFINITE) != 0 ? null : nextBound.get();
    return new RangeValue(
        lower, (flags & LOWER_INCLUSIVE) != 0, upper, (flags & UPPER_INCLUSIVE) != 0, false);
  }

  private static Stream<Object> finiteBounds(RangeValue range) {
    return Stream.concat(Stream.ofNullable(range.lower()), Stream.ofNullable(range.upper()));
  }

  RangeValue readBounds(DatumReader in, int flags) {
    return withFlags(flags, () -> Nested.read(in, subtype));
  }

  void writeBounds(DatumWriter out, RangeValue range) {
    finiteBounds(range).forEach(bound -> Nested.write(out, subtype, bound));
  }

  @Override
  protected RangeValue read(DatumReader in) {
    in.seek(in.remaining() - 1L);
    int flags = in.u8();
    in.seek(4);
    return readBounds(in, flags);
  }

  @Override
  protected void write(DatumWriter out, RangeValue value) {
    writeBounds(out.i32(type.oid()), value);
    out.u8(flags(value));
  }

  @Override
  protected RangeValue receive(DatumReader in, int modifier, TypeSettings settings) {
    RangeValue range = withFlags(in.u8(), () -> Nested.receive(in, subtype, modifier, settings));
    return range.isEmpty() ? range : algebra().range(range.lowerBound(), range.upperBound());
  }

  @Override
  protected void send(DatumWriter out, RangeValue value, TypeSettings settings) {
    out.u8(flags(value));
    finiteBounds(value).forEach(bound -> Nested.send(out, subtype, bound, settings));
  }

  @Override
  protected String format(RangeValue value, TypeSettings settings) {
    if (value.isEmpty()) {
      return "empty";
    }
    return (value.lowerInclusive() ? "[" : "(")
        + formatBound(value.lower(), settings)
        + ","
        + formatBound(value.upper(), settings)
        + (value.upperInclusive() ? "]" : ")");
  }

  private String formatBound(@Nullable Object bound, TypeSettings settings) {
    return bound == null ? "" : FieldText.quote(subtype.codec().toText(bound, settings), "()[],");
  }

  @Override
  protected RangeValue parse(String text, int modifier, TypeSettings settings) {
    FieldText in = new FieldText(text, "range");
    RangeValue range = parse(in, settings);
    in.end();
    return range;
  }

  RangeValue parse(FieldText in, TypeSettings settings) {
    if (in.accept("empty")) {
      return RangeValue.EMPTY;
    }
    boolean lowerInclusive = in.accept("[");
    in.require(lowerInclusive || in.accept("("), "Missing left parenthesis or bracket.");
    String lower = in.field(",)]");
    in.require(in.accept(","), "Missing comma after lower bound.");
    String upper = in.field(",)]");
    boolean upperInclusive = in.accept("]");
    in.require(upperInclusive || in.accept(")"), "Too many commas.");
    return algebra()
        .range(
            new Bound(
                lower == null ? null : Nested.parse(lower, subtype, -1, settings),
                lowerInclusive,
                true),
            new Bound(
                upper == null ? null : Nested.parse(upper, subtype, -1, settings),
                upperInclusive,
                false));
  }

  @Override
  protected Comparator<RangeValue> comparator(int collation) {
    return algebra()::compare;
  }

  @Override
  protected long hashOf(RangeValue value, int collation) {
    return finiteBounds(value)
        .mapToLong(bound -> subtype.codec().hash(bound, boundCollation))
        .reduce(flags(value), (hash, next) -> 31 * hash + next);
  }
}
