package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.Vector;

/// The rows that a set-returning function gives for one stored value. For one worker.
public interface StoredSet {
  /// Starts on a value, and returns how many rows it has, or -1 to leave it to the boxed function.
  int open(long value, int length);

  /// Writes the next row, which may share the value's bytes.
  void writeNext(Vector out, int row);
}
