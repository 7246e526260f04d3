package io.pagewise.executor.aggregate;

import io.pagewise.executor.vector.Vector;

/// A column of an aggregation's result.
interface Output {
  /// Writes the value for the group at `group` to a row of `out`.
  void write(long group, Vector out, int row, Workspace workspace);
}
