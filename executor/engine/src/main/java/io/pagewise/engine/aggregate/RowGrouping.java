package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.hash.BoxedKey;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanNode.Phase;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An aggregation of a few boxed rows. Groups come in the order of their first rows.
public final class RowGrouping {
  private final List<AggregateCall> calls;
  private final List<BoxedCall> boxed;
  private final List<BoxedKey.Equality> keys = new ArrayList<>();

  public RowGrouping(PlanNode.Aggregate node, QueryContext context) {
    List<TypeRef> types = node.input().types();
    calls = node.calls();
    boxed = calls.stream().map(call -> BoxedCall.of(Term.raw(call, types), context)).toList();
    for (TypeRef key : types.subList(0, node.keys())) {
      int collation = context.types().collations().forGrouping(key.collation());
      keys.add(new BoxedKey.Equality(context.types().codec(key.oid()), collation));
    }
  }

  public static boolean serves(PlanNode.Aggregate node) {
    return (node.phase() == Phase.SINGLE || node.phase() == Phase.SORTED)
        && node.calls().stream().allMatch(call -> call.direct().isEmpty());
  }

  public List<@Nullable Object[]> apply(List<@Nullable Object[]> rows) {
    List<@Nullable Object[]> results = new ArrayList<>();
    if (keys.isEmpty()) {
      results.add(finish(rows));
      return results;
    }
    Map<BoxedKey, List<@Nullable Object[]>> groups = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      groups.computeIfAbsent(new BoxedKey(row, keys), _ -> new ArrayList<>()).add(row);
    }
    for (List<@Nullable Object[]> group : groups.values()) {
      results.add(finish(group));
    }
    return results;
  }

  private @Nullable Object[] finish(List<@Nullable Object[]> group) {
    @Nullable Object[] result = new Object[keys.size() + calls.size()];
    for (int key = 0; key < keys.size(); key++) {
      result[key] = group.getFirst()[key];
    }
    for (int i = 0; i < calls.size(); i++) {
      result[keys.size() + i] = aggregate(boxed.get(i), calls.get(i).filter(), group);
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
}
