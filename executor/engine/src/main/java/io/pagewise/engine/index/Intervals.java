package io.pagewise.engine.index;

import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.value.ArrayValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The values that a key column may have: some points, or one range, in the index's order.
///
/// @param points null for a range
/// @param low the range's first end, or null if it has none
record Intervals(@Nullable KeyValues points, @Nullable End low, @Nullable End high) {
  static final Intervals ALL = new Intervals(null, null, null);

  private static final KeyValues ONLY_NULL =
      new KeyValues(new long[1], new Object[] {KeyValues.NULL});

  /// One value, and whether it belongs to the range.
  record End(KeyValues value, boolean inclusive) {}

  static Intervals of(KeyValues points) {
    return new Intervals(points, null, null);
  }

  static Intervals of(IndexScan.Condition condition, KeyOrder order, QueryContext context) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Expr expr : condition.values()) {
      Object value = Interpreter.constant(expr, context);
      if (condition.test() == IndexScan.Test.IN_ARRAY && value instanceof ArrayValue array) {
        values.addAll(Arrays.asList(array.elements()));
      } else {
        values.add(value);
      }
    }
    KeyValues sorted = order.sorted(values);
    return switch (condition.test()) {
      case EQUAL, IN_ARRAY -> of(sorted);
      case IS_NULL -> of(ONLY_NULL);
      case SAME_BYTES -> throw new IllegalArgumentException("not an interval: " + condition);
      case IS_NOT_NULL -> notNull(order);
      case LESS -> beyond(new End(sorted, false), order.descending(), order);
      case LESS_OR_EQUAL -> beyond(new End(sorted, true), order.descending(), order);
      case GREATER -> beyond(new End(sorted, false), !order.descending(), order);
      case GREATER_OR_EQUAL -> beyond(new End(sorted, true), !order.descending(), order);
    };
  }

  /// What all the conditions on one column allow.
  static Intervals allOf(
      List<IndexScan.Condition> conditions, int column, KeyOrder order, QueryContext context) {
    Intervals all = ALL;
    for (IndexScan.Condition condition : conditions) {
      all = condition.column() == column ? all.and(of(condition, order, context), order) : all;
    }
    return all;
  }

  /// Whether it has a value from the first of some sorted ones to the last.
  boolean overlaps(KeyValues range, KeyOrder order) {
    int last = range.size() - 1;
    if (points == null) {
      return admits(low, 1, range, last, order) && admits(high, -1, range, 0, order);
    }
    int next = order.find(range.words[0], range.boxed[0], points);
    return next >= 0 || (~next < points.size() && order.compare(points, ~next, range, last) <= 0);
  }

  private static Intervals notNull(KeyOrder order) {
    return from(new End(ONLY_NULL, false), order.nullsFirst());
  }

  private static Intervals beyond(End end, boolean after, KeyOrder order) {
    return end.value().size() == 0 ? of(end.value()) : from(end, after).and(notNull(order), order);
  }

  private static Intervals from(End end, boolean after) {
    return after ? new Intervals(null, end, null) : new Intervals(null, null, end);
  }

  Intervals and(Intervals other, KeyOrder order) {
    if (other == ALL || this == ALL) {
      return other == ALL ? this : other;
    }
    if (points == null) {
      return other.points != null
          ? other.and(this, order)
          : new Intervals(
              null, tighter(low, other.low, 1, order), tighter(high, other.high, -1, order));
    }
    var kept = new KeyValues(points.size());
    int count = 0;
    for (int i = 0; i < points.size(); i++) {
      if (other.contains(points, i, order)) {
        kept.copy(count++, points, i);
      }
    }
    return of(new KeyValues(Arrays.copyOf(kept.words, count), Arrays.copyOf(kept.boxed, count)));
  }

  private static @Nullable End tighter(
      @Nullable End a, @Nullable End b, int inward, KeyOrder order) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return admits(b, inward, a.value(), 0, order) ? a : b;
  }

  private boolean contains(KeyValues values, int i, KeyOrder order) {
    return points != null
        ? order.find(values.words[i], values.boxed[i], points) >= 0
        : admits(low, 1, values, i, order) && admits(high, -1, values, i, order);
  }

  /// Whether a value lies on the `inward` side of an end: 1 for after it, -1 for before.
  static boolean admits(@Nullable End end, int inward, KeyValues values, int i, KeyOrder order) {
    if (end == null) {
      return true;
    }
    int place = inward * order.compare(values, i, end.value(), 0);
    return place > 0 || place == 0 && end.inclusive();
  }

  boolean isEmpty() {
    return points != null && points.size() == 0;
  }
}
