package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.PagedFile;
import org.jspecify.annotations.Nullable;

/// Turns matching index entries into rows. It emits the first few soon, for the sake of a LIMIT,
/// and then ever more at a time.
abstract sealed class RowFetcher implements LeafScanner.Sink, AutoCloseable
    permits HeapFetcher, IndexOnlyFetcher {
  private static final int FIRST_PORTION = 16;

  final TupleReader reader;
  final IndexCounters counters;

  /// The pages that rows in the reader point into.
  private @Nullable PageCursor pinned;

  private final int largestPortion;
  private final int firstPortion;
  private int portion;

  RowFetcher(IndexScan scan, TupleReader reader, IndexCounters counters, int largestPortion) {
    this.firstPortion =
        scan.order() == IndexScan.Order.ANY
            ? FIRST_PORTION
            : Math.clamp(scan.expectedRows(), 1, FIRST_PORTION);
    this.portion = firstPortion;
    this.reader = reader;
    this.counters = counters;
    this.largestPortion = largestPortion;
  }

  /// Says which index the next entries come from. Nothing may be pending.
  abstract void use(OpenIndex index);

  /// Gives the reader the rows of all pending entries. Returns false if they were declined.
  abstract boolean fetchPending();

  /// Prepares for a search that has a LIMIT of its own.
  final void restart() {
    portion = firstPortion;
    reader.resume();
  }

  /// Says which file the next rows are read from.
  final void readFrom(PagedFile file, HeapColumns table) {
    unpin();
    pinned = new PageCursor(file);
    reader.use(file, table.table(), table.heap()::detoast);
  }

  /// The address of a page of that file, which is valid until the next [#flush].
  final long pin(long block) {
    return requireNonNull(pinned).add(block);
  }

  private void unpin() {
    if (pinned != null) {
      pinned.close();
    }
  }

  /// Emits the pending rows if `entries` make a portion.
  final boolean flushIfDue(int entries) {
    if (entries < portion) {
      return true;
    }
    portion = Math.min(largestPortion, portion * 4);
    return flush();
  }

  final boolean flush() {
    boolean wanted = fetchPending() && reader.flush();
    unpin();
    return wanted;
  }

  @Override
  public void close() {
    unpin();
    reader.close();
  }
}
