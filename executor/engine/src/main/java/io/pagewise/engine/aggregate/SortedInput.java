package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.BoxedOrder;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.value.Interval;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Applies a call's ORDER BY and DISTINCT to each group on the heap. As in PostgreSQL, DISTINCT
/// sorts too.
final class SortedInput {
  private static final int CANCEL_MASK = 0xFFF;
  private static final int FEWEST_APPROXIMATED = 1024;

  private final QueryContext context;
  private final int argumentCount;
  private final boolean distinct;
  private final SortKey first;

  /// The arguments, then the sort keys.
  private final int[] columns;

  private final List<Comparator<@Nullable Object>> orders = new ArrayList<>();
  private int comparisons;

  SortedInput(AggregateCall call, List<TypeRef> inputTypes, QueryContext context) {
    this.context = context;
    this.argumentCount = call.arguments().size();
    this.distinct = call.distinct();
    List<SortKey> keys = new ArrayList<>(call.order());
    if (distinct) {
      for (int column : call.arguments()) {
        if (keys.stream().noneMatch(key -> key.column() == column)) {
          keys.add(new SortKey(column, false, false, inputTypes.get(column).collation()));
        }
      }
    }
    first = keys.getFirst();
    columns =
        Selections.toArray(
            Stream.concat(call.arguments().stream(), keys.stream().map(SortKey::column)).toList());
    keys.forEach(key -> orders.add(BoxedOrder.of(key, inputTypes, context.types())));
  }

  /// The input columns whose values its accumulators take.
  int[] columns() {
    return columns;
  }

  private int compare(@Nullable Object[] left, @Nullable Object[] right) {
    if ((++comparisons & CANCEL_MASK) == 0) {
      context.checkCancelled();
    }
    for (int i = 0; i < orders.size(); i++) {
      int result = orders.get(i).compare(left[argumentCount + i], right[argumentCount + i]);
      if (result != 0) {
        return result;
      }
    }
    return 0;
  }

  /// Many rows are first put in order by an approximation of their first key, as plain numbers,
  /// which leaves the comparator only those that it cannot tell apart.
  private void sort(List<@Nullable Object[]> rows) {
    if (rows.size() < FEWEST_APPROXIMATED
        || !rows.stream().allMatch(row -> isMeasure(row[argumentCount]))) {
      rows.sort(this::compare);
      return;
    }
    long indexMask = Long.highestOneBit(rows.size()) * 2 - 1;
    long[] entries = new long[rows.size()];
    Arrays.setAll(entries, i -> (approximate(rows.get(i)[argumentCount]) & ~indexMask) | i);
    Arrays.sort(entries);
    List<@Nullable Object[]> unsorted = List.copyOf(rows);
    for (int i = 0, start = 0; i < entries.length; i++) {
      rows.set(i, unsorted.get((int) (entries[i] & indexMask)));
      if (i + 1 == entries.length || (entries[i + 1] & ~indexMask) != (entries[i] & ~indexMask)) {
        rows.subList(start, i + 1).sort(this::compare);
        start = i + 1;
      }
    }
  }

  private static boolean isMeasure(@Nullable Object value) {
    return value == null
        || value instanceof Interval
        || (value instanceof Numeric number && number.isFinite());
  }

  private long approximate(@Nullable Object value) {
    if (value == null) {
      return first.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    double size =
        value instanceof Interval span
            ? span.spanDays() + (double) span.spanMicros() / Timeline.MICROS_PER_DAY
            : ((Numeric) value).toBigDecimal().doubleValue();
    long bits = Double.doubleToLongBits((first.descending() ? -size : size) + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /// An accumulator that keeps rows, and gives them to `target` when its one result is asked for.
  Accumulator before(Accumulator target) {
    return new Accumulator() {
      private final List<@Nullable Object[]> rows = new ArrayList<>();
      private long bytes = target.estimatedBytes();

      @Override
      public void add(@Nullable Object[] values) {
        rows.add(values.clone());
        bytes += HeapCharge.estimate(values);
      }

      @Override
      public void direct(@Nullable Object[] arguments) {
        target.direct(arguments);
      }

      @Override
      public @Nullable Object result() {
        sort(rows);
        for (int i = 0; i < rows.size(); i++) {
          if (!distinct || i == 0 || compare(rows.get(i - 1), rows.get(i)) != 0) {
            target.add(Arrays.copyOf(rows.get(i), argumentCount));
          }
        }
        rows.clear();
        return target.result();
      }

      @Override
      public long estimatedBytes() {
        return bytes;
      }
    };
  }
}
