package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;

/// Comparisons that allow for a small error, as PostgreSQL's geometric operators do.
public final class Roughly {
  private static final double EPSILON = 1e-6;

  private Roughly() {}

  public static boolean equal(double left, double right) {
    return left == right || Math.abs(left - right) <= EPSILON;
  }

  public static boolean less(double left, double right) {
    return left + EPSILON < right;
  }

  public static boolean atMost(double left, double right) {
    return left <= right + EPSILON;
  }

  /// The order of two sizes. One that is not a number has none.
  public static int compare(double left, double right) {
    if (Double.isNaN(left) || Double.isNaN(right)) {
      throw PagewiseException.unsupported("comparing a figure whose size is not a number");
    }
    return equal(left, right) ? 0 : left < right ? -1 : 1;
  }
}
