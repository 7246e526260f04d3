package io.pagewise.engine.sort;

import static io.pagewise.engine.sort.RadixSort.ENTRY;

import io.pagewise.engine.vector.Slots;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives sort entries a word for a key that only a comparator can order, such as collated text: the
/// rank of its value. Each distinct value is boxed and sorted once, however many rows have it.
final class ValueRanks {
  /// Boxed values take far more heap than their rows.
  static final int MOST_VALUES = 1 << 18;

  private static final int CASE_BIT = 0x20;

  private ValueRanks() {}

  /// A slot, equal to those that hold the same bytes.
  private record Stored(long slot, boolean isView) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Stored that
          && (isView ? Views.equal(slot, that.slot) : Mem.i64(slot) == Mem.i64(that.slot));
    }

    @Override
    public int hashCode() {
      return Long.hashCode(isView ? Views.hash(slot) : Mem.i64(slot));
    }
  }

  /// @param start the first characters of a text, which spare most comparisons a look at it
  private record Numbered(Object value, int number, long start) {}

  /// Ranks the values at `offset` in the entries' rows. Returns false if too many are distinct.
  static boolean load(
      long entries, int count, int offset, PgType type, Comparator<Object> order, Runnable step) {
    Map<Stored, Integer> numbers = new HashMap<>();
    for (int i = 0; i < count; i++) {
      step.run();
      var stored = new Stored(RowSorter.row(entries, i) + offset, type.kind() == ValueKind.BYTES);
      Mem.put64(entries + (long) i * ENTRY, numbers.computeIfAbsent(stored, _ -> numbers.size()));
      if (numbers.size() > MOST_VALUES) {
        return false;
      }
    }
    List<Numbered> values = new ArrayList<>(numbers.size());
    for (int i = 0; values.size() < numbers.size(); i++) {
      // In the rows' order, which the sort exploits if they are nearly sorted.
      if (Mem.i64(entries + (long) i * ENTRY) == values.size()) {
        Object value = Slots.box(type, RowSorter.row(entries, i) + offset);
        values.add(
            new Numbered(value, values.size(), value instanceof String text ? start(text) : 0));
      }
    }
    int[] ranks = ranks(values, order, step);
    for (int i = 0; i < count; i++) {
      long entry = entries + (long) i * ENTRY;
      Mem.put64(entry, ranks[(int) Mem.i64(entry)]);
    }
    return true;
  }

  /// By number. Values that tie, though their bytes differ, share a rank.
  private static int[] ranks(List<Numbered> values, Comparator<Object> order, Runnable step) {
    Comparator<Numbered> byValue =
        (left, right) -> {
          step.run();
          return order.compare(left.value(), right.value());
        };
    if (values.getFirst().value() instanceof String) {
      // A cheap order that is near most collations leaves them a fraction of the comparisons.
      values.sort(
          (left, right) ->
              left.start() != right.start()
                  ? Long.compareUnsigned(left.start(), right.start())
                  : roughOrder((String) left.value(), (String) right.value()));
    }
    values.sort(byValue);
    int[] ranks = new int[values.size()];
    for (int i = 1, rank = 0; i < ranks.length; i++) {
      rank += byValue.compare(values.get(i - 1), values.get(i)) == 0 ? 0 : 1;
      ranks[values.get(i).number()] = rank;
    }
    return ranks;
  }

  private static long start(String text) {
    long start = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      start =
          start << Byte.SIZE | (i < text.length() ? Math.min(text.charAt(i) | CASE_BIT, 0xFF) : 0);
    }
    return start;
  }

  private static int roughOrder(String left, String right) {
    int common = Math.min(left.length(), right.length());
    for (int i = 0; i < common; i++) {
      int difference = (left.charAt(i) | CASE_BIT) - (right.charAt(i) | CASE_BIT);
      if (difference != 0) {
        return difference;
      }
    }
    return left.length() - right.length();
  }
}
