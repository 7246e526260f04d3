package io.pagewise.engine.index;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.KeyFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Runs an [IndexScan]. Its splits are runs of leaves, or whole partitions.
public final class IndexScanSource implements Source {
  /// Fewer entries than this do not repay a second worker.
  private static final long PARALLEL_ROWS = 20_000;

  private final IndexSearch search;
  private final QueryContext context;
  private final List<Split> splits;
  private final AtomicInteger next = new AtomicInteger();
  private final boolean large;

  private record Split(int heap, LeafRun leaves) {}

  public IndexScanSource(IndexScan scan, QueryContext context, List<KeyFilter> keyFilters) {
    this.search = new IndexSearch(scan, 0, keyFilters, context);
    this.context = context;
    long least =
        context.session().setting("parallel_setup_cost").filter("0"::equals).isPresent()
            ? 0
            : PARALLEL_ROWS;
    this.large = scan.expectedRows() >= least;
    List<Split> all = new ArrayList<>();
    for (int heap = 0; heap < search.heapCount(); heap++) {
      boolean divide =
          scan.expectedRows() / search.heapCount() >= least
              && scan.order() != IndexScan.Order.BACKWARD;
      for (LeafRun leaves :
          divide ? search.index(heap).split(search.intervals()) : List.of(LeafRun.WHOLE)) {
        all.add(new Split(heap, leaves));
      }
    }
    this.splits = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (context.share().hasSplit(i, all.size())) {
        splits.add(all.get(i));
      }
    }
  }

  @Override
  public int maxWorkers() {
    return large ? Math.clamp(splits.size(), 1, context.threads()) : 1;
  }

  @Override
  public void produce(BatchConsumer out) {
    try (var worker = new IndexWorker(search, context, out)) {
      for (int i = next.getAndIncrement(); i < splits.size(); i = next.getAndIncrement()) {
        Split split = splits.get(i);
        if (!worker.scan(search.index(split.heap()), search.intervals(), split.leaves())) {
          return;
        }
      }
    }
  }

  @Override
  public void close() {}
}
