package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// The limit on how deeply a value that is a tree may nest, so that code may walk it by recursion.
public final class Depth {
  private static final int MAX = 2000;

  private Depth() {}

  /// The depth one level below.
  public static int below(int depth) {
    if (depth >= MAX) {
      throw new PagewiseException(
          SqlState.STATEMENT_TOO_COMPLEX, "a value is nested more than " + MAX + " levels deep");
    }
    return depth + 1;
  }
}
