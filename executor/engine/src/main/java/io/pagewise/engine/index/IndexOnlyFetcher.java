package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.tuple.TupleFormat;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.vector.Batch;
import io.pagewise.pages.btree.BTreePage;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.PageCursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Makes rows of the index tuples themselves. It visits the heap only to learn whether a row is
/// visible, and only where the visibility map does not say so.
final class IndexOnlyFetcher extends RowFetcher {
  private static final int LARGEST_PORTION = 1 << 16;

  /// The item of the leaf at hand for each visible row.
  private int[] items = new int[16];

  private int count;
  private int unflushed;

  private long leafBlock;
  private @Nullable HeapFile heap;
  private @Nullable PageCursor heapPages;

  /// The last heap block that was found to be all-visible.
  private long visibleBlock;

  /// Whether so many rows are expected that reading the whole visibility map pays.
  private final boolean large;

  private long visiblePrefix;

  IndexOnlyFetcher(IndexScan scan, TupleReader reader, IndexCounters counters) {
    super(scan, reader, counters, LARGEST_PORTION);
    this.large = scan.expectedRows() > Batch.CAPACITY;
  }

  @Override
  void use(OpenIndex index) {
    HeapFile table = index.table().heap();
    heap = table;
    closeHeapPages();
    heapPages = new PageCursor(table);
    unflushed = 0;
    leafBlock = -1;
    visibleBlock = -1;
    visiblePrefix = large ? table.visiblePrefix() : 0;
    readFrom(index.pages().file(), index.table());
  }

  @Override
  public boolean accept(long leaf, long block, int first, int last) {
    if (block != leafBlock) {
      if (!readLeaf()) {
        return false;
      }

      leafBlock = block;
    }
    HeapFile table = requireNonNull(heap);
    int step = first <= last ? 1 : -1;
    for (int item = first; item != last + step; item += step) {
      int rows = visibleRows(table, BTreePage.tuple(leaf, item));
      if (count + rows > items.length) {
        items = Arrays.copyOf(items, 2 * (count + rows));
      }
      Arrays.fill(items, count, count + rows, item);
      count += rows;
      if (!flushIfDue(unflushed + count)) {
        return false;
      }
    }
    return true;
  }

  private int visibleRows(HeapFile table, long tuple) {
    int entries = IndexTuple.heapTidCount(tuple);
    // A posting list is in the order of its blocks.
    if (IndexTuple.heapTid(tuple, entries - 1) >>> 16 < visiblePrefix) {
      return entries;
    }
    int rows = entries;
    for (int i = 0; i < entries; i++) {
      long tid = IndexTuple.heapTid(tuple, i);
      long block = tid >>> 16;
      if (block == visibleBlock || table.allVisible(block)) {
        visibleBlock = block;
      } else if (!isVisible(table, tid)) {
        rows--;
      }
    }
    return rows;
  }

  private boolean isVisible(HeapFile table, long tid) {
    counters.heapFetches++;
    counters.heapPages++;
    long page = requireNonNull(heapPages).moveTo(tid >>> 16);
    return table.visibleInChain(page, tid >>> 16, (int) tid & 0xFFFF) != 0;
  }

  private boolean readLeaf() {
    int rows = count;
    count = 0;
    unflushed += rows;
    return rows == 0 || reader.read(TupleFormat.INDEX, pin(leafBlock), leafBlock, items, rows);
  }

  @Override
  boolean fetchPending() {
    boolean wanted = readLeaf();
    unflushed = 0;
    return wanted;
  }

  private void closeHeapPages() {
    if (heapPages != null) {
      heapPages.close();
    }
  }

  @Override
  public void close() {
    closeHeapPages();
    super.close();
  }
}
