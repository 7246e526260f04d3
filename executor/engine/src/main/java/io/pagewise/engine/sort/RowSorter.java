package io.pagewise.engine.sort;

import static io.pagewise.engine.sort.RadixSort.ENTRY;
import static io.pagewise.engine.sort.RadixSort.PAYLOAD_AT;
import static io.pagewise.types.datetime.Timeline.MICROS_PER_DAY;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.ColumnOrder;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Interval;
import java.util.Comparator;

/// A stable sort of rows, one key at a time: by a word that has the first key's order, then each
/// run of ties by the next. Entries are those of [RadixSort], with a row's address as the payload.
final class RowSorter {
  /// A word holds seven bytes of a text, and how many of them exist.
  private static final int TEXT_STEP = 7;

  private static final int DEEPEST_TEXT = 20 * TEXT_STEP;

  private static final int CANCEL_MASK = 0xFFF;

  private final RowOrder order;
  private final RowLayout layout;
  private final long scratch;
  private final QueryContext context;
  private int steps;

  /// `scratch` has room for as many entries as will be sorted.
  RowSorter(RowOrder order, long scratch, QueryContext context) {
    this.order = order;
    this.layout = order.layout();
    this.scratch = scratch;
    this.context = context;
  }

  static long row(long entries, long index) {
    return Mem.i64(entries + index * ENTRY + PAYLOAD_AT);
  }

  static void setRow(long entries, long index, long row) {
    Mem.put64(entries + index * ENTRY + PAYLOAD_AT, row);
  }

  /// Sorts entries that are equal on all keys before `key`.
  void sort(long entries, int count, int key) {
    if (count < 2 || key == order.keyCount()) {
      return;
    }
    step();
    int nulls = separateNulls(entries, count, order.key(key));
    boolean nullsFirst = order.key(key).nullsFirst();
    sort(nullsFirst ? entries : entries + (long) (count - nulls) * ENTRY, nulls, key + 1);
    long values = nullsFirst ? entries + (long) nulls * ENTRY : entries;
    if (count - nulls > 1) {
      sortValues(values, count - nulls, key);
    }
  }

  private void step() {
    if ((steps++ & CANCEL_MASK) == 0) {
      context.checkCancelled();
    }
  }

  /// Moves the NULLs to their end, and counts them.
  private int separateNulls(long entries, int count, SortKey key) {
    if (!layout.nullable(key.column())) {
      return 0;
    }
    int front = 0;
    int back = 0;
    for (int i = 0; i < count; i++) {
      long row = row(entries, i);
      if (layout.isNull(row, key.column()) == key.nullsFirst()) {
        setRow(entries, front++, row);
      } else {
        setRow(scratch, back++, row);
      }
    }
    Mem.copy(scratch, entries + (long) front * ENTRY, (long) back * ENTRY);
    return key.nullsFirst() ? front : back;
  }

  private void sortValues(long entries, int count, int key) {
    int offset = layout.offset(order.key(key).column());
    long flip = order.key(key).descending() ? Long.MAX_VALUE : Long.MIN_VALUE;
    switch (order.column(key).method()) {
      case INTEGER -> {
        for (int i = 0; i < count; i++) {
          Mem.put64(entries + (long) i * ENTRY, Mem.i64(row(entries, i) + offset) ^ flip);
        }
        sortWords(entries, count, key);
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          long word = ColumnOrder.floatKey(Mem.f64(row(entries, i) + offset));
          Mem.put64(entries + (long) i * ENTRY, word ^ flip);
        }
        sortWords(entries, count, key);
      }
      case DECIMAL -> sortLoaded(loadDecimals(entries, count, offset, flip), entries, count, key);
      case INTERVAL -> sortLoaded(loadSpans(entries, count, offset, flip), entries, count, key);
      case BYTES, PADDED -> sortText(entries, count, key, 0);
      case BOXED -> sortBoxed(entries, count, key);
    }
  }

  private void sortLoaded(boolean fitWords, long entries, int count, int key) {
    if (fitWords) {
      sortWords(entries, count, key);
    } else {
      sortBoxed(entries, count, key);
    }
  }

  /// Loads intervals as microseconds, unless one of them does not fit a word.
  private static boolean loadSpans(long entries, int count, int offset, long flip) {
    for (int i = 0; i < count; i++) {
      Interval span = ColumnOrder.interval(row(entries, i) + offset);
      if (Math.abs(span.spanDays()) >= Long.MAX_VALUE / MICROS_PER_DAY) {
        return false;
      }
      long micros = span.spanDays() * MICROS_PER_DAY + span.spanMicros();
      Mem.put64(entries + (long) i * ENTRY, micros ^ flip);
    }
    return true;
  }

  /// Loads the values at one scale, unless one of them does not fit a word.
  private static boolean loadDecimals(long entries, int count, int offset, long flip) {
    int scale = 0;
    for (int i = 0; i < count; i++) {
      long decimal = Mem.i64(row(entries, i) + offset);
      scale = Math.max(scale, Decimals.scale(decimal));
      Mem.put64(entries + (long) i * ENTRY, decimal);
    }
    if (scale > Decimals.MAX_SCALE) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      long entry = entries + (long) i * ENTRY;
      long word = Decimals.rescaled(Mem.i64(entry), scale);
      if (word == Long.MAX_VALUE) {
        return false;
      }
      Mem.put64(entry, word ^ flip);
    }
    return true;
  }

  private void sortWords(long entries, int count, int key) {
    RadixSort.sort(entries, scratch, count);
    if (key + 1 < order.keyCount()) {
      for (int start = 0, end; start < count; start = end) {
        end = endOfTies(entries, start, count);
        sort(entries + (long) start * ENTRY, end - start, key + 1);
      }
    }
  }

  static int endOfTies(long entries, int start, int count) {
    long word = Mem.i64(entries + (long) start * ENTRY);
    int end = start + 1;
    while (end < count && Mem.i64(entries + (long) end * ENTRY) == word) {
      end++;
    }
    return end;
  }

  /// Sorts texts that agree in their first `depth` bytes.
  private void sortText(long entries, int count, int key, int depth) {
    if (depth > DEEPEST_TEXT) {
      mergeSort(entries, count, key, 1);
      return;
    }
    step();
    int offset = layout.offset(order.key(key).column());
    long flip = order.key(key).descending() ? -1 : 0;
    boolean padded = order.column(key).method() == ColumnOrder.Method.PADDED;
    for (int i = 0; i < count; i++) {
      Mem.put64(
          entries + (long) i * ENTRY, textWord(row(entries, i) + offset, depth, padded) ^ flip);
    }
    RadixSort.sort(entries, scratch, count);
    for (int start = 0, end; start < count; start = end) {
      end = endOfTies(entries, start, count);
      long ties = entries + (long) start * ENTRY;
      if (end - start > 1 && ((Mem.i64(ties) ^ flip) & 0xFF) > TEXT_STEP) {
        sortText(ties, end - start, key, depth + TEXT_STEP);
      } else {
        sort(ties, end - start, key + 1);
      }
    }
  }

  private static long textWord(long view, int depth, boolean padded) {
    long address = Views.address(view);
    int length =
        padded ? NativeBytes.trimmedLength(address, Views.length(view)) : Views.length(view);
    int left = length - depth;
    long bytes = NativeBytes.word(address + depth, Math.min(left, TEXT_STEP));
    return Long.reverseBytes(bytes) | Math.min(left, TEXT_STEP + 1);
  }

  /// With too many distinct values, pieces are sorted and merged.
  private void sortBoxed(long entries, int count, int key) {
    int column = order.key(key).column();
    Comparator<Object> ascending = order.column(key).boxedOrder();
    Comparator<Object> direction = order.key(key).descending() ? ascending.reversed() : ascending;
    if (ValueRanks.load(
        entries, count, layout.offset(column), layout.type(column), direction, this::step)) {
      sortWords(entries, count, key);
      return;
    }
    for (long start = 0; start < count; start += ValueRanks.MOST_VALUES) {
      int size = (int) Math.min(ValueRanks.MOST_VALUES, count - start);
      sortBoxed(entries + start * ENTRY, size, key);
    }
    mergeSort(entries, count, key, ValueRanks.MOST_VALUES);
  }

  /// Sorts by comparing all keys from `key` on, given sorted pieces of `firstWidth` entries.
  private void mergeSort(long entries, int count, int key, int firstWidth) {
    for (long width = firstWidth; width < count; width *= 2) {
      for (long start = 0; start + width < count; start += 2 * width) {
        merge(entries + start * ENTRY, width, Math.min(2 * width, count - start), key);
      }
    }
  }

  private void merge(long entries, long middle, long end, int key) {
    Mem.copy(entries, scratch, middle * ENTRY);
    long right = middle;
    for (long left = 0, to = 0; left < middle; to++) {
      step();
      if (right < end && order.compareFrom(key, row(entries, right), row(scratch, left)) < 0) {
        setRow(entries, to, row(entries, right++));
      } else {
        setRow(entries, to, row(scratch, left++));
      }
    }
  }
}
