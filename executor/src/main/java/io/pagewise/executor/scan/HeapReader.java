package io.pagewise.executor.scan;

import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.tuple.TupleFormat;
import io.pagewise.executor.tuple.TupleReader;
import io.pagewise.storage.heap.HeapFile;
import io.pagewise.storage.page.Page;
import io.pagewise.storage.page.PageRun;
import java.util.stream.IntStream;

/// Reads runs of a heap's blocks into batches, for one worker.
final class HeapReader implements AutoCloseable {
  /// Few enough that a page is still in the processor's cache after its checksum was verified.
  private static final int BLOCKS_AT_ONCE = 256;

  private static final int[] EVERY_ITEM = IntStream.rangeClosed(1, HeapFile.MAX_ITEMS).toArray();

  private final TupleReader tuples;
  private final QueryContext context;
  private final int[] items = new int[HeapFile.MAX_ITEMS];

  HeapReader(TupleReader tuples, QueryContext context) {
    this.tuples = tuples;
    this.context = context;
  }

  /// Emits the rows of the blocks from `first` up to `end`. Returns false if they were declined.
  boolean read(int table, HeapFile heap, long first, long end) {
    tuples.use(heap, table, heap::detoast);
    heap.prefetch(first, (int) (end - first));
    for (long block = first; block < end; ) {
      context.checkCancelled();
      try (PageRun run = heap.read(block, (int) Math.min(BLOCKS_AT_ONCE, end - block))) {
        for (int i = 0; i < run.count(); i++, block++) {
          long page = run.address() + (long) i * Page.SIZE;
          if (!readPage(heap, page, block, i + 1 < run.count() ? page + Page.SIZE : page)) {
            return false;
          }
        }
        if (!tuples.flush()) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean readPage(HeapFile heap, long page, long block, long next) {
    int shape = heap.shape(block);
    boolean dense = (shape & HeapFile.DENSE) != 0;
    int count = dense ? Page.itemCount(page) : heap.visibleItems(page, block, items);
    return tuples.read(
        TupleFormat.ofHeap(shape), page, block, dense ? EVERY_ITEM : items, count, next);
  }

  @Override
  public void close() {
    tuples.close();
  }
}
