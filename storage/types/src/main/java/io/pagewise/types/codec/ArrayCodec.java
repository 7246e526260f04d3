package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.ArrayText;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Arrays, `anyarray`, `int2vector` and `oidvector`. Stored as 32-bit words and then the elements:
///
///     dimension count, data offset (0 without NULLs), element type, sizes, lower bounds,
///     a bit for each element that is present (only with NULLs), padding to 8, elements
///
/// The binary form has a has-NULLs flag in place of the offset, and pairs each size with its bound.
final class ArrayCodec extends TypedCodec<ArrayValue> {
  private static final Pattern WORD = Pattern.compile("\\S+");

  private final Types types;
  private final int oid;

  /// 0 for `anyarray`, whose values say it themselves.
  private final int elementType;

  ArrayCodec(Types types, PgType type) {
    super(type.name(), ArrayValue.class, Likeness.OPAQUE);
    this.types = types;
    oid = type.oid();
    elementType = type.elementType();
  }

  private boolean isVector() {
    return oid == Oids.INT2VECTOR || oid == Oids.OIDVECTOR;
  }

  private PgType element(int ownType) {
    return types.get(elementType == 0 ? ownType : elementType);
  }

  private PgType declaredElement() {
    if (elementType == 0) {
      throw Codecs.noInput(name);
    }
    return types.get(elementType);
  }

  @Override
  protected ArrayValue read(DatumReader in) {
    int rank = rank(in);
    boolean hasNulls = in.i32() != 0;
    PgType element = element(in.i32());
    int[] dimensions = integers(in, rank);
    int[] lowerBounds = integers(in, rank);
    int size = size(in, dimensions, lowerBounds, in.remaining() * (hasNulls ? 8L : 1L));
    BitSet present = hasNulls ? BitSet.valueOf(in.bytes((size + 7) / 8)) : null;
    if (size > 0) {
      in.align(8);
    }
    @Nullable Object[] elements = new Object[size];
    for (int i = 0; i < size; i++) {
      elements[i] = present == null || present.get(i) ? Nested.read(in, element) : null;
    }
    return array(element, dimensions, lowerBounds, elements);
  }

  @Override
  protected ArrayValue receive(DatumReader in, int modifier, TypeSettings settings) {
    PgType element = declaredElement();
    int[] dimensions = new int[rank(in)];
    int[] lowerBounds = new int[dimensions.length];
    in.check(in.i32() >>> 1 == 0, "its flags are unknown");
    int sentType = in.i32();
    if (sentType != elementType
        && Integer.compareUnsigned(sentType, Codecs.FIRST_GENERATED_OID) < 0
        && elementType < Codecs.FIRST_GENERATED_OID) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH,
          "binary data has array element type %d instead of expected %d"
              .formatted(sentType, elementType));
    }
    for (int i = 0; i < dimensions.length; i++) {
      dimensions[i] = in.i32();
      lowerBounds[i] = in.i32();
    }
    @Nullable Object[] elements = new Object[size(in, dimensions, lowerBounds, in.remaining() / 4)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = Nested.receive(in, element, modifier, settings);
    }
    return array(element, dimensions, lowerBounds, elements);
  }

  private ArrayValue array(
      PgType element, int[] dimensions, int[] lowerBounds, @Nullable Object[] elements) {
    return elements.length == 0 && !isVector()
        ? ArrayValue.empty(element.oid())
        : new ArrayValue(element.oid(), dimensions, lowerBounds, elements);
  }

  private static int[] integers(DatumReader in, int count) {
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = in.i32();
    }
    return values;
  }

  private static int rank(DatumReader in) {
    int rank = in.i32();
    in.check(
        rank >= 0 && rank <= ArrayValue.MAX_DIMENSIONS, "its number of dimensions is impossible");
    return rank;
  }

  /// The number of elements, for which the bytes that are left have `room`.
  private static int size(DatumReader in, int[] dimensions, int[] lowerBounds, long room) {
    long size = dimensions.length == 0 ? 0 : 1;
    for (int i = 0; i < dimensions.length; i++) {
      size *= dimensions[i];
      in.check(
          dimensions[i] >= 0
              && size <= Math.min(room, ArrayValue.MAX_ELEMENTS)
              && (long) lowerBounds[i] + dimensions[i] <= Integer.MAX_VALUE,
          "its dimensions exceed its size");
    }
    return (int) size;
  }

  @Override
  protected void write(DatumWriter out, ArrayValue value) {
    PgType element = element(value.elementType());
    out.i32(value.dimensions().length).i32(0).i32(element.oid());
    IntStream.concat(IntStream.of(value.dimensions()), IntStream.of(value.lowerBounds()))
        .forEach(out::i32);
    if (hasNulls(value)) {
      BitSet present = new BitSet();
      IntStream.range(0, value.size())
          .filter(i -> value.elements()[i] != null)
          .forEach(present::set);
      out.bytes(Arrays.copyOf(present.toByteArray(), (value.size() + 7) / 8)).align(8);
      out.patch(4, out.size() + 4);
    }
    for (Object each : value.elements()) {
      if (each != null) {
        Nested.write(out, element, each);
      }
    }
    out.align(element.alignment());
  }

  @Override
  protected void send(DatumWriter out, ArrayValue value, TypeSettings settings) {
    PgType element = element(value.elementType());
    out.i32(value.dimensions().length).i32(hasNulls(value) ? 1 : 0).i32(element.oid());
    for (int i = 0; i < value.dimensions().length; i++) {
      out.i32(value.dimensions()[i]).i32(value.lowerBounds()[i]);
    }
    for (Object each : value.elements()) {
      Nested.send(out, element, each, settings);
    }
  }

  private static boolean hasNulls(ArrayValue value) {
    return Arrays.asList(value.elements()).contains(null);
  }

  @Override
  protected String format(ArrayValue value, TypeSettings settings) {
    if (isVector()) {
      return Stream.of(value.elements()).map(String::valueOf).collect(Collectors.joining(" "));
    }
    PgType element = element(value.elementType());
    return ArrayText.format(
        value, element.delimiter(), each -> element.codec().toText(each, settings));
  }

  @Override
  protected ArrayValue parse(String text, int modifier, TypeSettings settings) {
    PgType element = declaredElement();
    Function<String, Object> parse = item -> Nested.parse(item, element, modifier, settings);
    if (isVector()) {
      Object[] elements =
          Stoppable.toList(WORD.matcher(text).results().map(MatchResult::group).map(parse))
              .toArray();
      return new ArrayValue(elementType, new int[] {elements.length}, new int[] {0}, elements);
    }
    return ArrayText.parse(text, elementType, element.delimiter(), parse);
  }

  /// Elements decide first, with NULL last, and then the shape. An `oidvector` goes by its size
  /// first.
  @Override
  protected Comparator<ArrayValue> comparator(int collation) {
    Comparator<ArrayValue> byElements =
        (left, right) ->
            Arrays.compare(
                left.elements(),
                right.elements(),
                Comparator.nullsLast(sharedElement(left, right).order(collation)));
    return oid == Oids.OIDVECTOR
        ? Comparator.comparingInt(ArrayValue::size).thenComparing(byElements)
        : byElements
            .thenComparingInt(array -> array.dimensions().length)
            .thenComparing(ArrayValue::dimensions, Arrays::compare)
            .thenComparing(ArrayValue::lowerBounds, Arrays::compare);
  }

  /// Only values of `anyarray` can differ in it.
  private Codec sharedElement(ArrayValue left, ArrayValue right) {
    if (elementType == 0 && left.elementType() != right.elementType()) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH, "cannot compare arrays of different element types");
    }
    return element(left.elementType()).codec();
  }

  @Override
  public boolean equal(Object leftValue, Object rightValue, int collation) {
    ArrayValue left = cast(leftValue);
    ArrayValue right = cast(rightValue);
    Codec element = sharedElement(left, right);
    boolean same =
        Arrays.equals(left.dimensions(), right.dimensions())
            && Arrays.equals(left.lowerBounds(), right.lowerBounds());
    for (int i = 0; same && i < left.size(); i++) {
      same = Codecs.notDistinct(element, left.elements()[i], right.elements()[i], collation);
    }
    return same;
  }

  @Override
  protected long hashOf(ArrayValue value, int collation) {
    Codec element = element(value.elementType()).codec();
    long hash = 1;
    for (Object each : value.elements()) {
      hash = 31 * hash + (each == null ? 0 : element.hash(each, collation));
    }
    return hash;
  }
}
