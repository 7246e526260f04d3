package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.AggregateFunction;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.AggregateDefinition;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// How a call of an aggregate runs, and whether it splits into partial and final phases.
public final class Aggregates {
  private Aggregates() {}

  /// @param inputTypes the types of all columns of the operator's input, which the call indexes
  public static Supplier<Accumulator> accumulators(
      AggregateCall call, List<TypeRef> inputTypes, QueryContext query) {
    AggregateDefinition definition = call.definition();
    if (definition != null) {
      return DefinedAggregate.factory(definition, query);
    }
    List<TypeRef> types = call.arguments().stream().map(inputTypes::get).toList();
    List<AggregateFunction.Order> order =
        call.order().stream()
            .map(
                key ->
                    new AggregateFunction.Order(
                        key.descending(), key.nullsFirst(), key.collation()))
            .toList();
    return Descriptor.of(call.routine())
        .aggregate()
        .accumulators(new CallContext(types, call.type(), call.collation(), query), order);
  }

  /// Whether the states of its accumulators can be merged.
  public static boolean mergeable(AggregateCall call) {
    return !call.distinct()
        && call.order().isEmpty()
        && Descriptor.of(call.routine()).is(Trait.MERGEABLE);
  }

  /// Whether the call can run in two phases. `inputTypes` are the columns of the first one's input.
  public static boolean splittable(AggregateCall call, List<TypeRef> inputTypes, Types types) {
    return mergeable(call)
        || (!call.distinct() && NativeAggregate.of(call, inputTypes, types).isPresent());
  }

  /// The columns that the partial phase emits for a splittable call.
  public static List<TypeRef> stateTypes(
      AggregateCall call, List<TypeRef> inputTypes, Types types) {
    return NativeAggregate.of(call, inputTypes, types)
        .map(
            kind ->
                switch (kind) {
                  case AVERAGE_EXACT -> List.of(TypeRef.NUMERIC, TypeRef.INT8);
                  case AVERAGE_FLOAT -> List.of(TypeRef.FLOAT8, TypeRef.INT8);
                  case COUNT, SUM_SMALL, SUM_EXACT, SUM_FLOAT, MIN, MAX -> List.of(call.type());
                })
        .orElse(List.of(TypeRef.BYTEA));
  }

  /// The rows between the phases of DISTINCT aggregates.
  ///
  /// @param keys how many leading columns hold the keys and the values
  public record DistinctValues(int keys, List<TypeRef> types) {}

  /// Empty if a node's calls cannot run in those phases, or need none.
  public static Optional<DistinctValues> distinctValues(PlanNode.Aggregate node, Types types) {
    return DistinctSplit.of(node.rowTypes(), node.keys(), node.calls(), types)
        .map(split -> new DistinctValues(split.innerKeys(), split.innerTypes()));
  }

  /// The columns that the partial phase emits: the keys, and the states of all calls.
  public static List<TypeRef> partialTypes(
      int keys, List<AggregateCall> calls, List<TypeRef> inputTypes, Types types) {
    var columns = new ArrayList<>(inputTypes.subList(0, keys));
    calls.forEach(call -> columns.addAll(stateTypes(call, inputTypes, types)));
    return columns;
  }

  /// Whether a node may be given its rows in any order, even where their reader asks for none.
  public static boolean takesAnyOrder(PlanNode.Aggregate node) {
    return node.phase() != PlanNode.Phase.SORTED
        && node.calls().stream()
            .allMatch(call -> call.distinct() || !call.order().isEmpty() || mergeable(call));
  }
}
