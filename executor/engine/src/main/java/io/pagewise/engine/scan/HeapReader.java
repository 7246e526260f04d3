package io.pagewise.engine.scan;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.TupleFormat;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.tuple.Varlenas;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.PageRun;
import io.pagewise.pages.page.Prefetcher;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Reads runs of a heap's blocks into batches, for one worker.
final class HeapReader implements AutoCloseable {
  /// One huge page of memory, which is what the kernel reads at once.
  private static final int BLOCKS_AT_ONCE = 256;

  /// With more of its 64 classes of item found, a page is quicker read whole.
  private static final int MOST_PICKED = 8;

  private static final int[] EVERY_ITEM = IntStream.rangeClosed(1, HeapFile.MAX_ITEMS).toArray();

  private final TupleReader tuples;
  private final QueryContext context;
  private final int[] items = new int[HeapFile.MAX_ITEMS];

  HeapReader(TupleReader tuples, QueryContext context) {
    this.tuples = tuples;
    this.context = context;
  }

  /// Emits the rows of the blocks from `first` up to `end`. Returns false if they were declined.
  ///
  /// @param limit where the whole scan ends in this heap
  boolean read(
      int table, HeapFile heap, long first, long end, long limit, Varlenas.Detoaster detoaster) {
    tuples.use(heap, table, detoaster);
    for (long block = first; block < end; block += BLOCKS_AT_ONCE) {
      context.checkCancelled();
      int count = (int) Math.min(BLOCKS_AT_ONCE, end - block);
      heap.prepareScan(block, count, limit);
      if (!readBlocks(heap, block, block + count)) {
        return false;
      }
    }
    return true;
  }

  /// The same for some blocks, in their order.
  boolean read(int table, HeapFile heap, long[] blocks, FoundRows found) {
    tuples.use(heap, table, heap::detoast);
    for (int first = 0; first < blocks.length; first += BLOCKS_AT_ONCE) {
      context.checkCancelled();
      int end = Math.min(blocks.length, first + BLOCKS_AT_ONCE);
      try (var prefetcher = new Prefetcher(heap)) {
        Arrays.stream(blocks, first, end).forEach(prefetcher::add);
      }
      try (var cursor = new PageCursor(heap)) {
        long next = cursor.add(blocks[first]);
        for (int i = first; i < end; i++) {
          long page = next;
          next = i + 1 < end ? cursor.add(blocks[i + 1]) : page;
          long wanted = found.items((int) blocks[i]);
          boolean more =
              Long.bitCount(wanted) > MOST_PICKED
                  ? readPage(heap, page, blocks[i], next)
                  : readItems(heap, page, blocks[i], wanted);
          if (!more) {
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

  private boolean readBlocks(HeapFile heap, long first, long end) {
    for (long block = first; block < end; ) {
      try (PageRun run = heap.pin(block, (int) (end - block))) {
        for (int i = 0; i < run.count(); i++, block++) {
          long page = heap.verified(run, i, block);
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

  /// @param wanted as in [FoundRows]
  private boolean readItems(HeapFile heap, long page, long block, long wanted) {
    int count = 0;
    for (long rest = wanted; rest != 0; rest &= rest - 1) {
      for (int item = Long.numberOfTrailingZeros(rest);
          item <= Page.itemCount(page);
          item += Long.SIZE) {
        int visible = heap.visibleInChain(page, block, item);
        if (visible != 0) {
          items[count++] = visible;
        }
      }
    }
    Arrays.sort(items, 0, count);
    return tuples.read(TupleFormat.ofHeap(heap.shape(block)), page, block, items, count, page);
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
