package io.pagewise.extensions.intarray;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Arrays of integers as sets and lists. None may hold a NULL.
public final class IntegerSets {
  private IntegerSets() {}

  private static LongStream numbers(Object value) {
    return value instanceof ArrayValue array
        ? Arguments.withoutNulls(array).mapToLong(Long.class::cast)
        : LongStream.of((Long) value);
  }

  private static LongPredicate within(Object value) {
    long[] sorted = numbers(value).sorted().toArray();
    return number -> Arrays.binarySearch(sorted, number) >= 0;
  }

  private static ArrayValue array(LongStream numbers) {
    return ArrayValue.of(Oids.INT4, numbers.boxed().toList());
  }

  /// Keeps the bounds of an array that keeps its size, and else only its lower one.
  private static ArrayValue like(ArrayValue original, LongStream numbers) {
    ArrayValue flat = array(numbers);
    if (flat.size() == 0) {
      return flat;
    }
    int[] shape = original.dimensions().clone();
    if (flat.size() != original.size()) {
      Arrays.fill(shape, 1);
      shape[0] = flat.size();
    }
    return new ArrayValue(Oids.INT4, shape, original.lowerBounds(), flat.elements());
  }

  @Builtin(value = "_int_contains", traits = Trait.HOLDS_ALL)
  public static boolean contains(ArrayValue whole, ArrayValue part) {
    return numbers(part).allMatch(within(whole));
  }

  @Builtin(value = "_int_contained", traits = Trait.HELD_WHOLLY)
  public static boolean isContained(ArrayValue part, ArrayValue whole) {
    return contains(whole, part);
  }

  @Builtin(value = "_int_overlap", traits = Trait.HOLDS_ANY)
  public static boolean overlap(ArrayValue left, ArrayValue right) {
    return numbers(left).anyMatch(within(right));
  }

  @Builtin("_int_same")
  public static boolean same(ArrayValue left, ArrayValue right) {
    return Arrays.equals(numbers(left).sorted().toArray(), numbers(right).sorted().toArray());
  }

  @Builtin("_int_different")
  public static boolean differ(ArrayValue left, ArrayValue right) {
    return !same(left, right);
  }

  @Builtin({"_int_union", "intset_union_elem"})
  public static ArrayValue union(ArrayValue left, Object right) {
    return array(LongStream.concat(numbers(left), numbers(right)).sorted().distinct());
  }

  @Builtin("_int_inter")
  public static ArrayValue intersection(ArrayValue left, ArrayValue right) {
    return array(numbers(left).filter(within(right)).sorted().distinct());
  }

  @Builtin("intset_subtract")
  public static ArrayValue difference(ArrayValue left, ArrayValue right) {
    return array(numbers(left).filter(within(right).negate()).sorted().distinct());
  }

  @Builtin("intarray_del_elem")
  public static ArrayValue without(ArrayValue array, long unwanted) {
    return like(array, numbers(array).filter(number -> number != unwanted));
  }

  @Builtin({"intarray_push_elem", "intarray_push_array"})
  public static ArrayValue append(ArrayValue head, Object tail) {
    return array(LongStream.concat(numbers(head), numbers(tail)));
  }

  @Builtin("intset")
  public static ArrayValue single(long number) {
    return array(LongStream.of(number));
  }

  @Builtin("icount")
  public static int size(ArrayValue array) {
    return array.size();
  }

  @Builtin({"sort", "sort_asc"})
  public static ArrayValue ascending(ArrayValue array) {
    return like(array, numbers(array).sorted());
  }

  @Builtin("sort_desc")
  public static ArrayValue descending(ArrayValue array) {
    return like(array, numbers(array).map(number -> -number).sorted().map(number -> -number));
  }

  @Builtin("sort")
  public static ArrayValue sort(ArrayValue array, String direction) {
    if (direction.equalsIgnoreCase("desc")) {
      return descending(array);
    }
    if (array.size() > 1 && !direction.equalsIgnoreCase("asc")) {
      throw Arguments.invalid("second parameter must be \"ASC\" or \"DESC\"");
    }
    return ascending(array);
  }

  @Builtin("uniq")
  public static ArrayValue withoutRepeats(ArrayValue array) {
    long[] all = numbers(array).toArray();
    return like(
        array,
        IntStream.range(0, all.length)
            .filter(i -> i == 0 || all[i] != all[i - 1])
            .mapToLong(i -> all[i]));
  }

  @Builtin("idx")
  public static int position(ArrayValue array, long wanted) {
    return numbers(array).boxed().toList().indexOf(wanted) + 1;
  }

  @Builtin("subarray")
  public static ArrayValue part(ArrayValue array, int first) {
    return part(array, first, 0);
  }

  /// Negative numbers count from the end, and a length of 0 reaches it.
  @Builtin("subarray")
  public static ArrayValue part(ArrayValue array, int first, int length) {
    long start = first > 0 ? first - 1 : first < 0 ? first + array.size() : 0;
    long end = length > 0 ? start + length : (long) array.size() + length;
    return array(numbers(array).limit(Math.max(end, 0)).skip(Math.max(start, 0)));
  }

  @Builtin("boolop")
  public static boolean satisfies(ArrayValue array, IntegerFormula query) {
    return query.formula().holds(within(array)::test);
  }

  @Builtin("rboolop")
  public static boolean isSatisfied(IntegerFormula query, ArrayValue array) {
    return satisfies(array, query);
  }
}
