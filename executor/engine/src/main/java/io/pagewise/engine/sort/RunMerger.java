package io.pagewise.engine.sort;

import io.pagewise.engine.row.NativeArray;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.Arrays;
import java.util.List;

/// Merges sorted runs into batches. Of equal rows, those of an earlier run come first.
final class RunMerger {
  private final RowOrder order;
  private final QueryContext context;
  private final Cursor[] heap;
  private int size;

  private static final class Cursor {
    final Run run;
    final int rank;
    final long[] rows;
    int position;
    int count;

    Cursor(Run run, int rank) {
      this.run = run;
      this.rank = rank;
      this.rows = new long[run.pieceSize()];
    }

    boolean refill() {
      position = 0;
      count = run.next(rows);
      return count > 0;
    }
  }

  RunMerger(List<? extends Run> runs, RowOrder order, QueryContext context) {
    this.order = order;
    this.context = context;
    this.heap = new Cursor[runs.size()];
    for (Run run : runs) {
      Cursor cursor = new Cursor(run, size);
      if (cursor.refill()) {
        heap[size++] = cursor;
      }
    }
    for (int i = size / 2 - 1; i >= 0; i--) {
      sink(i);
    }
  }

  /// Emits the first `limit` rows.
  void emit(long limit, BatchConsumer out) {
    RowLayout layout = order.layout();
    // A correlated subquery sorts a few rows very often, so buffers are no larger than needed.
    long available = Arrays.stream(heap, 0, size).mapToLong(cursor -> cursor.rows.length).sum();
    long[] rows = new long[(int) Math.min(available, Batch.CAPACITY)];
    try (Batch batch =
        Batch.allocate(layout.columnTypes(), context.types(), context.allocator(), rows.length)) {
      long wanted = limit;
      while (size > 0 && wanted > 0) {
        context.checkCancelled();
        int count = take(rows, (int) Math.min(rows.length, wanted));
        wanted -= count;
        layout.gather(rows, count, batch);
        if (!out.accept(batch)) {
          return;
        }
        refill();
      }
    }
  }

  /// Lists the addresses of all rows from an index on. The runs must keep their rows in memory.
  void list(NativeArray out, long start) {
    long[] rows = new long[Batch.CAPACITY];
    for (long next = start; size > 0; refill()) {
      context.checkCancelled();
      for (int i = 0, count = take(rows, rows.length); i < count; i++) {
        out.set(next++, rows[i]);
      }
    }
  }

  private void refill() {
    if (heap[0].position == heap[0].count) {
      if (!heap[0].refill()) {
        heap[0] = heap[--size];
      }
      sink(0);
    }
  }

  /// Stops early at the end of a run's piece, whose rows must be emitted before it is refilled.
  private int take(long[] rows, int most) {
    int count = 0;
    while (count < most) {
      Cursor least = heap[0];
      rows[count++] = least.rows[least.position++];
      if (least.position == least.count) {
        break;
      }
      sink(0);
    }
    return count;
  }

  private void sink(int from) {
    int parent = from;
    for (int child = 2 * parent + 1; child < size; child = 2 * parent + 1) {
      if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      if (precedes(heap[parent], heap[child])) {
        return;
      }
      Cursor moved = heap[parent];
      heap[parent] = heap[child];
      heap[child] = moved;
      parent = child;
    }
  }

  private boolean precedes(Cursor left, Cursor right) {
    int result = order.compare(left.rows[left.position], right.rows[right.position]);
    return result != 0 ? result < 0 : left.rank < right.rank;
  }
}
