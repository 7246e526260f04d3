package io.pagewise.engine.function;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.stream.Stream;

/// Checks that the arguments of many functions share.
public final class Arguments {
  /// The most bytes that PostgreSQL lets one value have.
  private static final long MAX_VALUE_BYTES = (1L << 30) - 5;

  private static final long MOST_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final int LARGE_VALUE_BYTES = 64 << 10;

  private Arguments() {}

  public static PagewiseException invalid(String message) {
    return new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, message);
  }

  /// The elements of an array, which must all be there.
  public static Stream<Object> withoutNulls(ArrayValue array) {
    if (Arrays.asList(array.elements()).contains(null)) {
      throw new PagewiseException(SqlState.NULL_VALUE_NOT_ALLOWED, "array must not contain nulls");
    }
    return Stream.of(array.elements());
  }

  /// Refuses to build a value that PostgreSQL could not hold, or that would crowd the heap. A large
  /// one also stops with its statement.
  public static int checkedLength(long bytes) {
    if (bytes > LARGE_VALUE_BYTES) {
      Stoppable.check();
    }
    if (bytes > MAX_VALUE_BYTES) {
      throw new PagewiseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested length too large");
    }
    if (bytes > MOST_HEAP_BYTES) {
      throw new PagewiseException(SqlState.OUT_OF_MEMORY, "out of memory")
          .withDetail("A value of %d bytes does not fit in the Java heap.".formatted(bytes))
          .withHint("Build a smaller value, or give the server a larger heap.");
    }
    return (int) bytes;
  }

  /// The number of elements of a shape, which must be one that PostgreSQL allows.
  public static int checkedSize(int[] dimensions, int[] lowerBounds) {
    if (dimensions.length > ArrayValue.MAX_DIMENSIONS) {
      throw limit(
          "number of array dimensions (%d) exceeds the maximum allowed (%d)"
              .formatted(dimensions.length, ArrayValue.MAX_DIMENSIONS));
    }
    long size = dimensions.length == 0 ? 0 : 1;
    for (int i = 0; i < dimensions.length; i++) {
      size *= dimensions[i];
      if (dimensions[i] < 0 || size > ArrayValue.MAX_ELEMENTS) {
        throw limit(
            "array size exceeds the maximum allowed (%d)".formatted(ArrayValue.MAX_ELEMENTS));
      }
      if ((long) lowerBounds[i] + dimensions[i] > Integer.MAX_VALUE) {
        throw limit("array lower bound is too large: " + lowerBounds[i]);
      }
    }
    return checkedLength(size * Integer.BYTES) / Integer.BYTES;
  }

  private static PagewiseException limit(String message) {
    return new PagewiseException(SqlState.PROGRAM_LIMIT_EXCEEDED, message);
  }
}
