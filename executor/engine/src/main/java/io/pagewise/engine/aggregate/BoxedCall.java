package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import java.util.function.Supplier;

/// How a term runs on boxed values: its accumulators, and the input columns that they take.
@SuppressWarnings("ArrayRecordComponent")
record BoxedCall(Supplier<Accumulator> factory, int[] columns) {
  static BoxedCall of(Term term, QueryContext context) {
    AggregateCall call = term.call();
    Supplier<Accumulator> plain = Aggregates.accumulators(call, term.rawTypes(), context);
    if (term.merges()) {
      return new BoxedCall(plain, new int[] {term.stateColumn()});
    }
    if (call.distinct() || (!call.order().isEmpty() && !term.presorted())) {
      SortedInput sorted = new SortedInput(call, term.rawTypes(), context);
      return new BoxedCall(() -> sorted.before(plain.get()), sorted.columns());
    }
    return new BoxedCall(plain, Selections.toArray(call.arguments()));
  }
}
