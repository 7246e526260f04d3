package io.pagewise.functions.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.AggregateFunction.Order;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.vector.Vector;
import io.pagewise.functions.datetime.IntervalFunctions;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Percentiles, the mode, and the rank of a hypothetical row. Its input arrives sorted.
final class OrderedSet implements StoredAccumulator {
  /// Makes the result of the sorted items and the direct arguments.
  private interface Finish {
    @Nullable Object apply(List<Object> items, @Nullable Object[] direct);
  }

  private final boolean keepsRows;
  private final Finish finish;
  private final List<Object> items;
  private @Nullable Object[] direct = {};
  private long bytes = 2L * Footprint.OBJECT;

  /// @param keepsRows whether items are whole rows, or else values that are not NULL
  private OrderedSet(boolean keepsRows, List<Object> items, Finish finish) {
    this.items = items;
    this.keepsRows = keepsRows;
    this.finish = finish;
  }

  static Supplier<Accumulator> factory(String name, List<Order> order, CallContext context) {
    Finish finish =
        switch (name) {
          case "mode" ->
              (values, _) -> mode(values, context.argumentCodec(0), order.getFirst().collation());
          case "percentile_disc" -> percentiles(context, OrderedSet::discrete);
          case "percentile_cont" -> percentiles(context, continuous(context));
          default -> hypothetical(name, rowOrder(order, context));
        };
    boolean keepsRows = !name.equals("mode") && !name.startsWith("percentile");
    PgType type = context.types().get(context.argumentType(0).oid());
    boolean words = !keepsRows && WordList.serves(type);
    return () -> new OrderedSet(keepsRows, words ? new WordList(type) : new ArrayList<>(), finish);
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    keep(keepsRows ? arguments.clone() : arguments[0]);
  }

  private void keep(@Nullable Object item) {
    if (item != null) {
      items.add(item);
      bytes += Footprint.of(item);
    }
  }

  @Override
  public void add(Vector[] arguments, int row) {
    if (keepsRows) {
      keep(Arrays.stream(arguments).map(column -> column.get(row)).toArray());
    } else if (!(items instanceof WordList words)) {
      keep(arguments[0].get(row));
    } else if (!arguments[0].isNull(row)) {
      words.addWord(arguments[0].getLong(row));
      bytes += 2 * Long.BYTES;
    }
  }

  @Override
  public void direct(@Nullable Object[] arguments) {
    direct = arguments.clone();
  }

  @Override
  public @Nullable Object result() {
    return finish.apply(items, direct);
  }

  @Override
  public long estimatedBytes() {
    return bytes;
  }

  private static @Nullable Object mode(List<Object> values, Codec codec, int collation) {
    Object best = null;
    int bestLength = 0;
    int start = 0;
    for (int i = 0; i < values.size(); i++) {
      start = codec.equal(values.get(start), values.get(i), collation) ? start : i;
      if (i - start + 1 > bestLength) {
        bestLength = i - start + 1;
        best = values.get(start);
      }
    }
    return best;
  }

  /// Applies `percentile` to one fraction, or to each in an array.
  private static Finish percentiles(
      CallContext context, BiFunction<List<Object>, Double, Object> percentile) {
    return (values, direct) -> {
      if (direct[0] instanceof Double fraction) {
        checkFraction(fraction, context);
        return values.isEmpty() ? null : percentile.apply(values, fraction);
      }
      if (!(direct[0] instanceof ArrayValue fractions) || values.isEmpty()) {
        return null;
      }
      @Nullable Object[] results = new Object[fractions.size()];
      for (int i = 0; i < results.length; i++) {
        if (fractions.elements()[i] instanceof Double fraction) {
          checkFraction(fraction, context);
          results[i] = percentile.apply(values, fraction);
        }
      }
      return new ArrayValue(
          context.types().get(context.resultType().oid()).elementType(),
          fractions.dimensions(),
          fractions.lowerBounds(),
          results);
    };
  }

  private static void checkFraction(double fraction, CallContext context) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new PagewiseException(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "percentile value %s is not between 0 and 1"
              .formatted(context.codec(Oids.FLOAT8).toText(fraction, context.settings())));
    }
  }

  private static Object discrete(List<Object> values, double fraction) {
    return values.get(Math.max(0, (int) Math.ceil(fraction * values.size()) - 1));
  }

  private static BiFunction<List<Object>, Double, Object> continuous(CallContext context) {
    boolean intervals = context.argumentCodec(0).kind() != ValueKind.DOUBLE;
    BinaryOperator<Object> add =
        intervals ? BuiltinAggregate::addIntervals : (a, b) -> (Double) a + (Double) b;
    BinaryOperator<Object> subtract =
        intervals
            ? (a, b) -> IntervalFunctions.subtract((Interval) a, (Interval) b)
            : (a, b) -> (Double) a - (Double) b;
    BinaryOperator<Object> scale =
        intervals
            ? (a, b) -> IntervalFunctions.multiply(context, (Interval) a, (Double) b)
            : (a, b) -> (Double) a * (Double) b;
    return (values, fraction) -> {
      double place = fraction * (values.size() - 1);
      int index = (int) place;
      Object below = values.get(index);
      return place == index
          ? below
          : add.apply(
              below, scale.apply(subtract.apply(values.get(index + 1), below), place - index));
    };
  }

  private static Finish hypothetical(String name, Comparator<Object> order) {
    return (rows, direct) -> {
      long before = rows.stream().filter(row -> order.compare(row, direct) < 0).count();
      return switch (name) {
        case "rank" -> before + 1;
        case "dense_rank" ->
            IntStream.range(0, (int) before)
                    .filter(i -> i == 0 || order.compare(rows.get(i - 1), rows.get(i)) != 0)
                    .count()
                + 1;
        case "percent_rank" -> before == 0 ? 0.0 : (double) before / rows.size();
        default ->
            (rows.stream().filter(row -> order.compare(row, direct) <= 0).count() + 1.0)
                / (rows.size() + 1);
      };
    };
  }

  private static Comparator<Object> rowOrder(List<Order> keys, CallContext context) {
    Comparator<Object> rows = (_, _) -> 0;
    for (int i = 0; i < keys.size(); i++) {
      int column = i;
      Order key = keys.get(i);
      Comparator<Object> ascending = context.argumentCodec(i).order(key.collation());
      Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
      Comparator<@Nullable Object> order =
          key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
      rows =
          rows.thenComparing(
              (a, b) -> order.compare(((Object[]) a)[column], ((Object[]) b)[column]));
    }
    return rows;
  }
}
