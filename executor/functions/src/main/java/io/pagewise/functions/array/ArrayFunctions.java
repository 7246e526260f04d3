package io.pagewise.functions.array;

import static io.pagewise.engine.function.CallWriter.invocation;
import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.StoredArray;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.functions.number.Series;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The shape of arrays, their elements as rows or text, and searches in them.
public final class ArrayFunctions {
  private ArrayFunctions() {}

  @Builtin(value = "array_unnest", traits = Trait.ELEMENTS)
  public static Iterator<@Nullable Object> unnest(ArrayValue array) {
    return Arrays.<@Nullable Object>asList(array.elements()).iterator();
  }

  @Intrinsic("array_unnest")
  public static @Nullable StoredArray cursor(CallContext context) {
    return StoredArray.of(context.argumentType(0), context.types());
  }

  @Builtin("array_cardinality")
  public static int cardinality(ArrayValue array) {
    return array.size();
  }

  @Intrinsic("array_cardinality")
  public static void cardinality(CallWriter call) {
    StoredArray cursor = cursor(call.context());
    if (cursor != null) {
      call.attempt(
          invocation(
              ArraySearch.class,
              "cardinality",
              call.pass(StoredArray.class, cursor),
              call.take(0)));
    }
  }

  @Builtin("array_ndims")
  public static @Nullable Long dimensionCount(ArrayValue array) {
    return array.size() == 0 ? null : Long.valueOf(array.dimensions().length);
  }

  @Builtin("array_length")
  public static @Nullable Long length(ArrayValue array, int dimension) {
    return has(array, dimension) ? Long.valueOf(array.dimensions()[dimension - 1]) : null;
  }

  @Intrinsic("array_length")
  public static void length(CallWriter call) {
    StoredArray cursor = cursor(call.context());
    if (cursor != null) {
      call.attempt(
          invocation(
              ArraySearch.class,
              "length",
              call.pass(StoredArray.class, cursor),
              call.take(0),
              call.take(1)));
    }
  }

  @Builtin("array_lower")
  public static @Nullable Long lower(ArrayValue array, int dimension) {
    return has(array, dimension) ? Long.valueOf(array.lowerBounds()[dimension - 1]) : null;
  }

  @Builtin("array_upper")
  public static @Nullable Long upper(ArrayValue array, int dimension) {
    return has(array, dimension)
        ? Long.valueOf(array.lowerBounds()[dimension - 1] - 1L + array.dimensions()[dimension - 1])
        : null;
  }

  private static boolean has(ArrayValue array, int dimension) {
    return dimension >= 1 && dimension <= array.dimensions().length;
  }

  @Builtin("array_dims")
  public static @Nullable String dimensions(ArrayValue array) {
    StringBuilder out = new StringBuilder();
    for (int dimension = 1; has(array, dimension); dimension++) {
      out.append('[')
          .append(lower(array, dimension))
          .append(':')
          .append(upper(array, dimension))
          .append(']');
    }
    return out.isEmpty() ? null : out.toString();
  }

  @Builtin("generate_subscripts_nodir")
  public static Iterator<Long> subscripts(ArrayValue array, int dimension) {
    return subscripts(array, dimension, false);
  }

  @Builtin("generate_subscripts")
  public static Iterator<Long> subscripts(ArrayValue array, int dimension, boolean reverse) {
    Long lower = lower(array, dimension);
    Long upper = upper(array, dimension);
    if (lower == null || upper == null) {
      return Collections.emptyIterator();
    }
    return reverse ? Series.integers(upper, lower, -1) : Series.integers(lower, upper);
  }

  @Builtin("array_to_text")
  public static @Nullable String join(CallContext context, ArrayValue array, String delimiter) {
    return join(context, array, delimiter, null);
  }

  @Intrinsic("array_to_text")
  public static void join(CallWriter call) {
    TextJoiner.writeElements(call);
  }

  @Builtin("array_to_text_null")
  public static @Nullable String join(
      CallContext context,
      @Nullable ArrayValue array,
      @Nullable String delimiter,
      @Nullable String nullText) {
    if (array == null || delimiter == null) {
      return null;
    }
    Codec codec = context.codec(array.elementType());
    StringJoiner out = new StringJoiner(delimiter);
    for (Object element : array.elements()) {
      String text = element == null ? nullText : codec.toText(element, context.settings());
      if (text != null) {
        Arguments.checkedLength(out.add(text).length());
      }
    }
    return out.toString();
  }

  @Builtin(value = "arraycontains", traits = Trait.HOLDS_ALL)
  public static boolean contains(CallContext context, ArrayValue whole, ArrayValue part) {
    for (Object wanted : part.elements()) {
      if (!holds(context, whole, wanted)) {
        return false;
      }
    }
    return true;
  }

  @Intrinsic("arraycontains")
  public static void contains(CallWriter call) {
    ArraySearch.write(call, 0, true);
  }

  @Builtin(value = "arraycontained", traits = Trait.HELD_WHOLLY)
  public static boolean containedIn(CallContext context, ArrayValue part, ArrayValue whole) {
    return contains(context, whole, part);
  }

  @Intrinsic("arraycontained")
  public static void containedIn(CallWriter call) {
    ArraySearch.write(call, 1, true);
  }

  @Builtin(value = "arrayoverlap", traits = Trait.HOLDS_ANY)
  public static boolean overlap(CallContext context, ArrayValue left, ArrayValue right) {
    for (Object wanted : left.elements()) {
      if (holds(context, right, wanted)) {
        return true;
      }
    }
    return false;
  }

  @Intrinsic("arrayoverlap")
  public static void overlap(CallWriter call) {
    ArraySearch.write(call, 0, false);
  }

  private static boolean holds(CallContext context, ArrayValue array, @Nullable Object wanted) {
    context.checkCancelled();
    IntPredicate same = sameAs(context, array, wanted);
    for (int i = 0; wanted != null && i < array.size(); i++) {
      if (same.test(i)) {
        return true;
      }
    }
    return false;
  }

  @Builtin("array_position")
  public static @Nullable Long position(
      CallContext context, @Nullable ArrayValue array, @Nullable Object wanted) {
    return position(context, array, wanted, Long.MIN_VALUE);
  }

  @Builtin("array_position_start")
  public static @Nullable Long position(
      CallContext context,
      @Nullable ArrayValue array,
      @Nullable Object wanted,
      @Nullable Long start) {
    if (array == null || array.size() == 0) {
      return null;
    }
    if (start == null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
    }
    return subscriptsOf(context, array, wanted)
        .filter(subscript -> subscript >= start)
        .findFirst()
        .orElse(null);
  }

  @Builtin("array_positions")
  public static @Nullable ArrayValue positions(
      CallContext context, @Nullable ArrayValue array, @Nullable Object wanted) {
    return array == null
        ? null
        : ArrayValue.of(Oids.INT4, subscriptsOf(context, array, wanted).toList());
  }

  private static Stream<Long> subscriptsOf(
      CallContext context, ArrayValue array, @Nullable Object wanted) {
    requireFlat(array, "searching for elements in");
    return IntStream.range(0, array.size())
        .filter(sameAs(context, array, wanted))
        .mapToObj(i -> (long) i + array.lowerBounds()[0]);
  }

  @Builtin("array_remove")
  public static @Nullable ArrayValue remove(
      CallContext context, @Nullable ArrayValue array, @Nullable Object unwanted) {
    if (array == null) {
      return null;
    }
    requireFlat(array, "removing elements from");
    int[] kept =
        IntStream.range(0, array.size())
            .filter(sameAs(context, array, unwanted).negate())
            .toArray();
    return ArraySlices.pick(array, kept);
  }

  @Builtin("array_replace")
  public static @Nullable ArrayValue replace(
      CallContext context, @Nullable ArrayValue array, @Nullable Object from, @Nullable Object to) {
    if (array == null) {
      return null;
    }
    @Nullable Object[] elements = array.elements().clone();
    IntStream.range(0, array.size())
        .filter(sameAs(context, array, from))
        .forEach(i -> elements[i] = to);
    return new ArrayValue(array.elementType(), array.dimensions(), array.lowerBounds(), elements);
  }

  /// Tests whether the element at an index is not distinct from a value.
  private static IntPredicate sameAs(
      CallContext context, ArrayValue array, @Nullable Object wanted) {
    Codec codec = context.codec(array.elementType());
    return index -> {
      Object element = array.elements()[index];
      return element == null
          ? wanted == null
          : wanted != null && codec.equal(element, wanted, context.collation());
    };
  }

  private static void requireFlat(ArrayValue array, String action) {
    if (array.dimensions().length > 1) {
      throw PagewiseException.unsupported(action + " multidimensional arrays");
    }
  }

  /// The number of thresholds that are not above the value.
  @Builtin("width_bucket_array")
  public static int widthBucket(CallContext context, Object value, ArrayValue thresholds) {
    if (thresholds.dimensions().length > 1) {
      throw new PagewiseException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "thresholds must be one-dimensional array");
    }
    if (Arrays.stream(thresholds.elements()).anyMatch(Objects::isNull)) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
    }
    Comparator<Object> order = context.codec(thresholds.elementType()).order(context.collation());
    int low = 0;
    for (int high = thresholds.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (order.compare(value, requireNonNull(thresholds.elements()[middle])) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
