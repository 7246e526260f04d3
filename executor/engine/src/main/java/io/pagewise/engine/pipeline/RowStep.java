package io.pagewise.engine.pipeline;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A source of boxed rows.
interface RowStep {
  /// Gives its rows to `out`, which may keep them, and returns false if that declined one.
  boolean produce(Predicate<@Nullable Object[]> out);
}
