package io.pagewise.executor.function.aggregate;

import io.pagewise.executor.plan.AggregateCall;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.storage.error.PagewiseException;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import java.util.function.Supplier;

/// Finds the implementation of an aggregate.
public final class Accumulators {
  private Accumulators() {}

  /// @param inputTypes the types of all columns of the operator's input, which the call indexes
  @SuppressWarnings("DoNotCallSuggester")
  public static Supplier<Accumulator> factory(
      AggregateCall call, List<TypeRef> inputTypes, QueryContext query) {
    throw PagewiseException.unsupported("aggregate " + call.routine().name());
  }

  /// Whether partial states can be merged, so that the aggregate may run in two phases.
  public static boolean mergeable(AggregateCall call) {
    return false;
  }
}
