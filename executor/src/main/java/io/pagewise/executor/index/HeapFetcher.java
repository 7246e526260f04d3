package io.pagewise.executor.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.executor.tuple.TupleFormat;
import io.pagewise.executor.tuple.TupleReader;
import io.pagewise.executor.vector.Batch;
import io.pagewise.storage.btree.BTreePage;
import io.pagewise.storage.btree.IndexTuple;
import io.pagewise.storage.heap.HeapFile;
import io.pagewise.storage.page.PageRun;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads the rows that index entries point to: in block order, unless their own order is needed.
final class HeapFetcher extends RowFetcher {
  private static final int LARGEST_PORTION = 1 << 16;

  private final boolean ordered;
  private final int[] items = new int[HeapFile.MAX_ITEMS];
  private long[] tids = new long[16];
  private int count;
  private @Nullable HeapFile heap;

  HeapFetcher(TupleReader reader, boolean ordered, IndexCounters counters) {
    super(reader, counters, ordered ? Batch.CAPACITY : LARGEST_PORTION);
    this.ordered = ordered;
  }

  @Override
  void use(OpenIndex index) {
    HeapFile table = index.table().heap();
    heap = table;
    reader.use(table, index.table().table(), table::detoast);
  }

  @Override
  public boolean accept(PageRun leaf, long block, int first, int last) {
    int step = first <= last ? 1 : -1;
    for (int item = first; item != last + step; item += step) {
      long tuple = BTreePage.tuple(leaf.address(), item);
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
      Arrays.sort(tids, 0, end);
    }
    counters.heapFetches += end;
    for (int next = 0; next < end; ) {
      long block = tids[next] >>> 16;
      PageRun run = table.read(block, 1);
      pin(run);
      counters.heapPages++;
      int found = 0;
      for (; next < end && tids[next] >>> 16 == block && found < items.length; next++) {
        items[found] = table.visibleInChain(run.address(), block, (int) tids[next] & 0xFFFF);
        found += items[found] == 0 ? 0 : 1;
      }
      TupleFormat format = TupleFormat.ofHeap(table.shape(block));
      if (!reader.read(format, run.address(), block, items, found)) {
        return false;
      }
    }
    return true;
  }
}
