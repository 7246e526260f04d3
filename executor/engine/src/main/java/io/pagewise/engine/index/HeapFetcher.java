package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.tuple.TupleFormat;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.vector.Batch;
import io.pagewise.pages.btree.BTreePage;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.Prefetcher;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads the rows that index entries point to: in block order, unless their own order is needed.
final class HeapFetcher extends RowFetcher {
  private static final int LARGEST_PORTION = 1 << 16;

  /// How many rows are brought into the processor's cache together.
  private static final int GROUP = 64;

  /// For how many rows the device is asked at once.
  private static final int PREFETCHED_ROWS = 32 * GROUP;

  private static final int CACHE_LINE = 64;

  private final boolean ordered;
  private final int[] items = new int[GROUP];
  private final long[] pages = new long[GROUP];
  private long[] tids = new long[16];
  private int count;
  private @Nullable HeapFile heap;
  private long lastBlock;
  private long lastPage;

  /// Keeps the JIT from dropping the reads of [#warm].
  @SuppressWarnings("UnusedVariable")
  private int touched;

  HeapFetcher(IndexScan scan, TupleReader reader, IndexCounters counters) {
    super(
        scan,
        reader,
        counters,
        scan.order() == IndexScan.Order.ANY ? LARGEST_PORTION : Batch.CAPACITY);
    this.ordered = scan.order() != IndexScan.Order.ANY;
  }

  @Override
  void use(OpenIndex index) {
    HeapFile table = index.table().heap();
    heap = table;
    readFrom(table, index.table());
  }

  @Override
  public boolean accept(long leaf, long block, int first, int last) {
    int step = first <= last ? 1 : -1;
    for (int item = first; item != last + step; item += step) {
      long tuple = BTreePage.tuple(leaf, item);
      int entries = IndexTuple.heapTidCount(tuple);
      if (count + entries > tids.length) {
        tids = Arrays.copyOf(tids, 2 * (count + entries));
      }
      for (int i = 0; i < entries; i++) {
        tids[count++] = IndexTuple.heapTid(tuple, i);
      }
      if (!flushIfDue(count)) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean fetchPending() {
    HeapFile table = requireNonNull(heap);
    int end = count;
    count = 0;
    if (!ordered) {
      WordSort.sort(tids, end);
    }
    counters.heapFetches += end;
    lastBlock = -1;
    for (int first = 0; first < end; first += GROUP) {
      if (first % PREFETCHED_ROWS == 0 && end > 1) {
        prefetch(table, first, Math.min(end, first + PREFETCHED_ROWS));
      }
      int size = Math.min(GROUP, end - first);
      findPages(first, size);
      warm(first, size);
      if (!readGroup(table, first, size)) {
        return false;
      }
    }
    return true;
  }

  private void prefetch(HeapFile table, int first, int end) {
    try (var prefetcher = new Prefetcher(table)) {
      for (int i = first; i < end; i++) {
        prefetcher.add(tids[i] >>> 16);
      }
    }
  }

  private void findPages(int first, int size) {
    for (int i = 0; i < size; i++) {
      long block = tids[first + i] >>> 16;
      if (block != lastBlock) {
        lastPage = pin(block);
        counters.heapPages++;
        lastBlock = block;
      }
      pages[i] = lastPage;
    }
  }

  /// Touches the line pointers of a group, and then its tuples. The reads of each loop do not
  /// depend on one another, so their cache misses overlap.
  private void warm(int first, int size) {
    int sum = 0;
    for (int i = 0; i < size; i++) {
      sum += Page.lower(pages[i]);
      items[i] =
          Page.linePointer(pages[i], Math.min((int) tids[first + i] & 0xFFFF, HeapFile.MAX_ITEMS));
    }
    for (int i = 0; i < size; i++) {
      int offset = Page.offset(items[i]);
      sum +=
          Mem.u8(pages[i] + (offset & Page.SIZE - 1))
              + Mem.u8(pages[i] + Math.min(offset + CACHE_LINE, Page.SIZE - 1));
    }
    touched += sum;
  }

  private boolean readGroup(HeapFile table, int first, int size) {
    for (int i = 0; i < size; ) {
      long page = pages[i];
      long block = tids[first + i] >>> 16;
      int found = 0;
      for (; i < size && pages[i] == page; i++) {
        items[found] = table.visibleInChain(page, block, (int) tids[first + i] & 0xFFFF);
        found += items[found] == 0 ? 0 : 1;
      }
      if (!reader.read(TupleFormat.ofHeap(table.shape(block)), page, block, items, found)) {
        return false;
      }
    }
    return true;
  }
}
