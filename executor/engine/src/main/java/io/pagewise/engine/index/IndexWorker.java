package io.pagewise.engine.index;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.HashMap;
import java.util.Map;

/// Runs searches of one scan, and emits the visible rows that they find. For one worker.
final class IndexWorker implements AutoCloseable {
  private final IndexSearch search;
  private final QueryContext context;
  private final BatchConsumer out;
  private final IndexCounters counters = new IndexCounters();
  private final Map<TupleLayout, RowFetcher> fetchers = new HashMap<>(2);

  IndexWorker(IndexSearch search, QueryContext context, BatchConsumer out) {
    this.search = search;
    this.context = context;
    this.out = out;
  }

  /// Emits the matches in a run of leaves. Returns false if they were declined.
  boolean scan(OpenIndex index, Intervals[] intervals, LeafRun run) {
    context.checkCancelled();
    int direction = search.scan().order() == IndexScan.Order.BACKWARD ? -1 : 1;
    RowFetcher fetcher = fetchers.computeIfAbsent(index.layout(), this::newFetcher);
    fetcher.use(index);
    try (var scanner =
        new LeafScanner(
            index.pages(),
            index.keys(),
            index.matcher(intervals, direction),
            run,
            direction,
            counters,
            context)) {
      return scanner.scan(search.sink(index, fetcher)) && fetcher.flush();
    }
  }

  /// Starts afresh, whether or not the last matches were declined.
  void restart() {
    fetchers.values().forEach(RowFetcher::restart);
  }

  private RowFetcher newFetcher(TupleLayout layout) {
    IndexScan scan = search.scan();
    var shape =
        new TupleReader.Shape(
            layout, scan.rows().attributeTypes(), search.filter(), scan.rows().outputs());
    var reader =
        new TupleReader(
            shape, scan.order() == IndexScan.Order.ANY ? scan.expectedRows() : 0, context, out);
    return scan.indexColumns() == null
        ? new HeapFetcher(scan, reader, counters)
        : new IndexOnlyFetcher(scan, reader, counters);
  }

  @Override
  public void close() {
    fetchers.values().forEach(RowFetcher::close);
    counters.report(context.stats(search.scan()));
  }
}
