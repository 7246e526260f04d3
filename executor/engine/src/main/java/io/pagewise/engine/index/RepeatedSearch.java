package io.pagewise.engine.index;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An index scan that stays open while the values of its conditions change. For one worker.
public final class RepeatedSearch implements AutoCloseable {
  private final IndexSearch search;
  private final IndexWorker worker;

  /// @param context has the values of the first run
  public RepeatedSearch(IndexScan scan, QueryContext context, BatchConsumer out) {
    this.search = new IndexSearch(scan, 0, List.of(), context);
    this.worker = new IndexWorker(search, context, out);
  }

  /// Whether only its index conditions can differ from one run to the next.
  public static boolean serves(IndexScan scan) {
    SeqScan rows = scan.rows();
    return rows.pruning() == null
        && isSameInEveryRun(rows.filter())
        && scan.conditions().stream().noneMatch(test -> test.test() == IndexScan.Test.SAME_BYTES);
  }

  private static boolean isSameInEveryRun(@Nullable Expr expr) {
    return expr == null
        || !Exprs.contains(
            expr, part -> part instanceof Expr.Variable || part instanceof Expr.Subplan);
  }

  /// Emits the matches for the variables of `bound`, until they are declined.
  public void run(QueryContext bound) {
    if (search.heapCount() == 0) {
      return;
    }
    Intervals[] intervals = search.intervalsIn(bound);
    worker.restart();
    boolean wanted = true;
    for (int heap = 0; heap < search.heapCount() && wanted; heap++) {
      wanted = worker.scan(search.index(heap), intervals, LeafRun.WHOLE);
    }
  }

  @Override
  public void close() {
    worker.close();
  }
}
