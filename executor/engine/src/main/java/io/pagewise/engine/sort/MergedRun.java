package io.pagewise.engine.sort;

import io.pagewise.engine.row.NativeArray;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;

/// Runs in memory as one, merged by several workers: each takes the rows between two values.
final class MergedRun implements Run {
  private static final int PARTS_FOR_EACH_WORKER = 4;

  /// Consecutive rows of a run.
  private static final class Stretch implements Run {
    private final IntToLongFunction row;
    private final int end;
    private int position;

    Stretch(IntToLongFunction row, int from, int end) {
      this.row = row;
      this.position = from;
      this.end = end;
    }

    @Override
    public int pieceSize() {
      return Math.min(end - position, Batch.CAPACITY);
    }

    @Override
    public int next(long[] rows) {
      int size = Math.min(rows.length, end - position);
      for (int i = 0; i < size; i++) {
        rows[i] = row.applyAsLong(position++);
      }
      return size;
    }

    @Override
    public void close() {}
  }

  private final NativeArray merged;
  private final Stretch whole;

  MergedRun(int rows, QueryContext context) {
    merged = new NativeArray(context.allocator());
    whole = new Stretch(merged::get, 0, rows);
  }

  /// Equal rows fall into one part, where those of an earlier run come first.
  void merge(List<MemoryRun> runs, RowOrder order, QueryContext context) {
    merged.reserve(whole.end);
    MemoryRun longest = Collections.max(runs, Comparator.comparingInt(MemoryRun::count));
    int parts = PARTS_FOR_EACH_WORKER * context.threads();
    var next = new AtomicInteger();
    context.inParallel(
        context.threads(),
        () -> {
          for (int part = next.getAndIncrement(); part < parts; part = next.getAndIncrement()) {
            var stretches = new ArrayList<Stretch>();
            long start = 0;
            for (MemoryRun run : runs) {
              int from = boundary(run, longest, part, parts, order);
              stretches.add(
                  new Stretch(run::row, from, boundary(run, longest, part + 1, parts, order)));
              start += from;
            }
            new RunMerger(stretches, order, context).list(merged, start);
          }
        });
  }

  private static int boundary(
      MemoryRun run, MemoryRun longest, int part, int parts, RowOrder order) {
    if (part == 0 || part == parts) {
      return part == 0 ? 0 : run.count();
    }
    long value = longest.row((int) ((long) longest.count() * part / parts));
    int low = 0;
    for (int high = run.count(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (order.compare(run.row(middle), value) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public int pieceSize() {
    return whole.pieceSize();
  }

  @Override
  public int next(long[] rows) {
    return whole.next(rows);
  }

  @Override
  public void close() {
    merged.close();
  }
}
