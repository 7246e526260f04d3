package io.pagewise.engine.window;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.aggregate.Aggregates;
import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.WindowFunction;
import io.pagewise.engine.function.WindowFunction.Rows;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An aggregate over each row's frame.
///
/// A frame that only grows keeps one accumulator. One that slides costs a constant for each row if
/// the aggregate's states can be merged, and otherwise is computed afresh, as in PostgreSQL.
final class FramedAggregate implements WindowFunction {
  /// Adding so many rows is cheaper than merging states.
  private static final int SHORT_RANGE = 8;

  private static final int CANCEL_MASK = 0xFFF;

  private final Supplier<Accumulator> factory;
  private final int[] arguments;
  private final int filter;
  private final boolean mergeable;
  private final Frame frame;
  private final boolean grows;
  private final QueryContext context;
  private final HeapCharge heap;
  private final @Nullable Object[] values;
  private final Slider beforeGap = new Slider();
  private final Slider afterGap = new Slider();
  private Accumulator running;
  private int lastStart;
  private int lastEnd;
  private @Nullable Object result;
  private int added;

  FramedAggregate(
      AggregateCall call,
      Frame frame,
      boolean grows,
      List<TypeRef> inputTypes,
      QueryContext context,
      Resources resources) {
    this.factory = Aggregates.accumulators(call, inputTypes, context);
    this.arguments = Selections.toArray(call.arguments());
    this.filter = call.filter();
    this.mergeable = Aggregates.mergeable(call);
    this.frame = frame;
    this.grows = grows;
    this.context = context;
    this.heap = resources.add(new HeapCharge(context));
    this.values = new Object[arguments.length];
    this.running = factory.get();
  }

  @Override
  public void compute(Rows partition, int row, int group, Vector out, int at) {
    frame.moveTo(partition, row, group);
    if (row == 0) {
      running = factory.get();
      lastEnd = 0;
      beforeGap.reset();
      afterGap.reset();
    }
    boolean whole = frame.gapStart == frame.gapEnd;
    if (row == 0 || !whole || frame.start != lastStart || frame.end != lastEnd) {
      result = grows ? extend(partition) : slide(partition, row);
      lastStart = whole ? frame.start : -1;
      lastEnd = frame.end;
    }
    out.set(at, result);
  }

  private @Nullable Object extend(Rows partition) {
    add(running, partition, lastEnd, frame.end);
    return running.result();
  }

  private @Nullable Object slide(Rows partition, int row) {
    Accumulator total = factory.get();
    beforeGap.addTo(total, partition, frame.start, frame.gapStart);
    if (frame.keepsCurrent) {
      add(total, partition, row, row + 1);
    }
    afterGap.addTo(total, partition, frame.gapEnd, frame.end);
    return total.result();
  }

  private void add(Accumulator accumulator, Rows partition, int from, int to) {
    for (int row = from; row < to; row++) {
      if ((++added & CANCEL_MASK) == 0) {
        context.checkCancelled();
      }
      if (filter < 0 || Boolean.TRUE.equals(partition.get(row, filter))) {
        for (int i = 0; i < arguments.length; i++) {
          values[i] = partition.get(row, arguments[i]);
        }
        accumulator.add(values);
      }
    }
  }

  /// Aggregates ranges whose bounds never move back. It keeps the state of every range that ends at
  /// a pivot, and one accumulator for the rows after the pivot. Once a range starts at or after the
  /// pivot, that range's end becomes the new one, so no row is added more than twice.
  private final class Slider {
    private final List<Accumulator> upToPivot = new ArrayList<>();
    private long charged;
    private int pivot;
    private @Nullable Accumulator fromPivot;
    private int end;

    void reset() {
      upToPivot.clear();
      heap.add(-charged);
      charged = 0;
      pivot = 0;
    }

    void addTo(Accumulator total, Rows partition, int from, int to) {
      if (!mergeable || to - from <= SHORT_RANGE) {
        add(total, partition, from, to);
        return;
      }
      if (from >= pivot) {
        movePivot(partition, from, to);
      }
      total.absorb(upToPivot.get(pivot - from - 1));
      if (to > pivot) {
        Accumulator rest = requireNonNull(fromPivot);
        add(rest, partition, end, to);
        end = to;
        total.absorb(rest);
      }
    }

    private void movePivot(Rows partition, int from, int to) {
      reset();
      pivot = to;
      end = to;
      fromPivot = factory.get();
      for (int row = to - 1; row >= from; row--) {
        Accumulator range = factory.get();
        if (!upToPivot.isEmpty()) {
          range.absorb(upToPivot.getLast());
        }
        add(range, partition, row, row + 1);
        upToPivot.add(range);
        charged += range.estimatedBytes();
        heap.add(range.estimatedBytes());
      }
    }
  }
}
