package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanNode.Phase;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An aggregation of a few boxed rows. Groups come in the order of their first rows.
public final class RowGrouping {
  private final List<AggregateCall> calls;
  private final List<BoxedCall> boxed;
  private final Codec[] codecs;
  private final int[] collations;

  public RowGrouping(PlanNode.Aggregate node, QueryContext context) {
    List<TypeRef> types = node.input().types();
    calls = node.calls();
    boxed = calls.stream().map(call -> BoxedCall.of(Term.raw(call, types), context)).toList();
    codecs = new Codec[node.keys()];
    collations = new int[node.keys()];
    Arrays.setAll(codecs, key -> context.types().codec(types.get(key).oid()));
    Arrays.setAll(
        collations, key -> context.types().collations().forGrouping(types.get(key).collation()));
  }

  public static boolean serves(PlanNode.Aggregate node) {
    return (node.phase() == Phase.SINGLE || node.phase() == Phase.SORTED)
        && node.calls().stream().allMatch(call -> call.direct().isEmpty());
  }

  public List<@Nullable Object[]> apply(List<@Nullable Object[]> rows) {
    List<@Nullable Object[]> results = new ArrayList<>();
    if (codecs.length == 0) {
      results.add(finish(rows));
      return results;
    }
    Map<Key, List<@Nullable Object[]>> groups = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      groups.computeIfAbsent(new Key(row), _ -> new ArrayList<>()).add(row);
    }
    for (List<@Nullable Object[]> group : groups.values()) {
      results.add(finish(group));
    }
    return results;
  }

  private @Nullable Object[] finish(List<@Nullable Object[]> group) {
    @Nullable Object[] result = new Object[codecs.length + calls.size()];
    for (int key = 0; key < codecs.length; key++) {
      result[key] = group.getFirst()[key];
    }
    for (int i = 0; i < calls.size(); i++) {
      result[codecs.length + i] = aggregate(boxed.get(i), calls.get(i).filter(), group);
    }
    return result;
  }

  private static @Nullable Object aggregate(
      BoxedCall call, int filter, List<@Nullable Object[]> group) {
    Accumulator accumulator = call.factory().get();
    @Nullable Object[] values = new Object[call.columns().length];
    for (@Nullable Object[] row : group) {
      if (filter < 0 || Boolean.TRUE.equals(row[filter])) {
        for (int i = 0; i < values.length; i++) {
          values[i] = row[call.columns()[i]];
        }
        accumulator.add(values);
      }
    }
    return accumulator.result();
  }

  /// The leading columns of a row.
  private final class Key {
    private final @Nullable Object[] row;

    Key(@Nullable Object[] row) {
      this.row = row;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Key that)) {
        return false;
      }
      for (int key = 0; key < codecs.length; key++) {
        Object left = row[key];
        Object right = that.row[key];
        boolean same =
            left == null || right == null
                ? left == null && right == null
                : codecs[key].equal(left, right, collations[key]);
        if (!same) {
          return false;
        }
      }
      return true;
    }

    @Override
    public int hashCode() {
      long hash = 0;
      for (int key = 0; key < codecs.length; key++) {
        Object value = row[key];
        hash = 31 * hash + (value == null ? 0 : codecs[key].hash(value, collations[key]));
      }
      return Long.hashCode(hash);
    }
  }
}
