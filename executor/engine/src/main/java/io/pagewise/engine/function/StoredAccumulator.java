package io.pagewise.engine.function;

import io.pagewise.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/// An [Accumulator] that also takes and gives values without boxing them.
public interface StoredAccumulator extends Accumulator {
  void add(Vector[] arguments, int row);

  /// The bytes of its [#result], or null if that must be asked for.
  default byte @Nullable [] storedResult() {
    return null;
  }
}
