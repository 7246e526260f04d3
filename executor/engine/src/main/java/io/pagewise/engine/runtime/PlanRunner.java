package io.pagewise.engine.runtime;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs the plans that functions make while they run.
public interface PlanRunner {
  /// Runs a plan as a query of its own, which stops when `outer` does. Only the calling thread
  /// calls `out`.
  void runInside(
      QueryContext outer, PlanNode plan, List<@Nullable Object> parameters, BatchConsumer out);

  /// How many workers a query may get.
  int threads();
}
