package io.pagewise.engine.pipeline;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.vector.Batch;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Runs a correlated plan again and again, a row at a time, over values, sets and index scans that
/// stay open. Such a plan mostly has a few rows in each run, and opening its operators would cost
/// far more than they do. Where the rows are many, it opens them after all. For one worker.
final class RowPlan implements AutoCloseable {
  /// It goes by rows for as long as its runs have no more than this on average.
  private static final int ROWS_WORTH_AN_OPENING = 200;

  private static final int FIRST_ALLOWANCE = 1 << 15;

  private final PlanNode plan;
  private final RowSteps steps;
  private long allowance;

  /// @param plan one that [RowSteps#serves]
  /// @param bound has the variables of some run
  RowPlan(PlanNode plan, QueryContext bound) {
    var inputs = new PlanInputs(plan);
    this.plan = plan;
    this.steps = new RowSteps(plan, inputs.slotsBoundIn(bound), bound.withoutStop());
    // A volatile function would show that a run was begun twice.
    this.allowance = inputs.isVolatile() ? -1 : FIRST_ALLOWANCE;
  }

  /// Opens any plan, and gives `out` its rows until that declines one.
  static void open(PlanNode plan, QueryContext bound, Predicate<@Nullable Object[]> out) {
    Streams.drainUntilDeclined(
        inner -> Sources.open(plan, inner), bound, batch -> emit(batch, out));
  }

  static boolean emit(Batch batch, Predicate<@Nullable Object[]> out) {
    for (int row = 0; row < batch.size(); row++) {
      if (!out.test(batch.row(row))) {
        return false;
      }
    }
    return true;
  }

  /// Gives `out` the rows for these variables, until it declines one.
  void run(QueryContext variables, Predicate<@Nullable Object[]> out) {
    if (allowance >= 0) {
      allowance += ROWS_WORTH_AN_OPENING - steps.run(variables, out);
      if (!steps.overflowed()) {
        return;
      }
    }
    open(plan, variables, out);
  }

  @Override
  public void close() {
    steps.close();
  }
}
