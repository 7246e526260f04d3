package io.pagewise.executor.compile;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.vector.Batch;

/// Finds the rows of batches where a condition is true. For one worker.
public final class Selector implements AutoCloseable {
  private final BatchExpression condition;

  public Selector(Expr condition, QueryContext context) {
    this.condition = new BatchExpression(condition, context);
  }

  /// Writes their numbers to `rows`, which has room for the whole batch, and returns how many.
  public int select(Batch batch, int[] rows) {
    return condition.select(batch.columns(), batch.size(), rows);
  }

  @Override
  public void close() {
    condition.close();
  }
}
