package io.pagewise.optimizer.exchange;

import io.pagewise.engine.aggregate.Aggregates;
import io.pagewise.engine.exchange.Partitioner;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanNode.Aggregate;
import io.pagewise.engine.plan.PlanNode.Phase;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.exchange.Alternatives.Reading;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.*;

/// The ways to run on executors what needs all rows of a group in one place: aggregates, windows
/// and DISTINCT ON.
record SpreadGroups(Explorer explorer, ClusterCosts costs, NodeEstimates estimates, Types types) {
  /// Groups are often overestimated, and to aggregate before an exchange costs little if they are
  /// not.
  private static final double LEAST_REDUCTION = 4;

  Alternatives explore(Aggregate node, Reading reading) {
    Reading below =
        new Reading(
            reading.parallel() && Aggregates.takesAnyOrder(node),
            node.phase() == Phase.SORTED,
            List.of());
    Alternatives input = explorer.explore(node.input(), below);
    double work = estimates.work(node, input.rows());
    double groups = estimates.rows(node);
    double rows =
        node.phase() == Phase.PARTIAL
            ? Math.min(input.rows() / LEAST_REDUCTION, groups * costs.tasks())
            : groups;
    Explored aggregate = explorer.onCoordinator(node, reading, List.of(input), rows, work);
    if (node.phase() == Phase.PARTIAL) {
      aggregate.addFollowing(input, List.of(), costs.spread(work), keysOf(node));
    } else if (node.phase() != Phase.SORTED && input.isUnordered()) {
      Optional<Aggregates.DistinctValues> distinct =
          input.spreads().isEmpty() ? Optional.empty() : Aggregates.distinctValues(node, types);
      addWholeGroups(
          aggregate, input, range(node.keys()), distinct.isEmpty(), costs.spread(work, groups));
      distinct.ifPresent(values -> addDistinct(aggregate.ways(), node, input, values));
    }
    return aggregate.ways();
  }

  private static IntUnaryOperator keysOf(Aggregate node) {
    return column -> column < node.keys() ? column : -1;
  }

  private static List<Integer> range(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /// @param keys columns that are in the same place in the input and the result
  /// @param exchange whether to move rows that are not divided by some of the keys already
  private static void addWholeGroups(
      Explored operator, Alternatives input, List<Integer> keys, boolean exchange, double cost) {
    for (RelDistribution spread : input.spreads()) {
      if (!spread.getKeys().isEmpty() && keys.containsAll(spread.getKeys())) {
        operator.addSpread(spread, cost, List.of(input.on(spread)));
      }
    }
    if (exchange && !keys.isEmpty()) {
      operator.addSpread(RelDistributions.hash(keys), cost, List.of(input.partitionedBy(keys)));
    }
  }

  /// Divides the work by the distinct values too, so that few groups or a large one still spread.
  private void addDistinct(
      Alternatives whole, Aggregate node, Alternatives input, Aggregates.DistinctValues shape) {
    int keys = node.keys();
    List<TypeRef> raw = node.rowTypes();
    List<AggregateCall> plain =
        Terms.map(
            node.calls(),
            call -> call.distinct() ? call.over(call.arguments(), call.filter()) : call);
    var values =
        new Aggregate(node.input(), Phase.DISTINCT_VALUES, keys, node.calls(), shape.types());
    var partial =
        new Aggregate(
            values,
            Phase.DISTINCT_PARTIAL,
            keys,
            node.calls(),
            Aggregates.partialTypes(keys, plain, raw, types),
            raw);
    var last = new Aggregate(partial, Phase.FINAL, keys, plain, node.types(), raw);
    estimates.expect(last, whole.rows());

    double distinct = Math.max(whole.rows(), input.rows() / LEAST_REDUCTION);
    Explored first = explorer.operator(values, Reading.PARALLEL, List.of(input), distinct);
    first.addFollowing(
        input, List.of(), costs.spread(Costs.aggregate(input.rows(), distinct)), _ -> -1);
    if (first.ways().spreads().isEmpty()) {
      return;
    }
    Explored second =
        explorer.operator(
            partial,
            Reading.PARALLEL,
            List.of(first.ways()),
            Math.min(distinct, whole.rows() * costs.tasks()));
    second.addSpread(
        RelDistributions.RANDOM_DISTRIBUTED,
        costs.spread(Costs.aggregate(distinct, distinct)),
        List.of(first.ways().partitionedBy(range(shape.keys()))));
    double work = estimates.work(last, second.ways().rows());
    Explored third =
        explorer.onCoordinator(last, whole.reading(), List.of(second.ways()), whole.rows(), work);
    addWholeGroups(third, second.ways(), range(keys), true, costs.spread(work, whole.rows()));

    Alternatives result = third.ways();
    whole.add(
        RelDistributions.SINGLETON,
        0,
        List.of(result.on(RelDistributions.SINGLETON)),
        List::getFirst);
    result
        .spreads()
        .forEach(spread -> whole.addSpread(spread, 0, List.of(result.on(spread)), List::getFirst));
  }

  /// A window or a `Unique`, and the sort below it, between which no exchange may stand.
  Alternatives explore(PlanNode node, PlanNode.GroupSort sort, Reading reading) {
    Alternatives input = explorer.explore(sort.input(), Reading.SERIAL);
    double work = estimates.work(sort, input.rows()) + estimates.work(node, input.rows());
    Explored operator =
        explorer.onCoordinator(node, reading, List.of(input), estimates.rows(node), work);
    List<TypeRef> columns = sort.types();
    List<Integer> keys =
        sort.keys().stream()
            .filter(
                key ->
                    Partitioner.agree(
                        columns.get(key.column()),
                        columns.get(key.column()),
                        key.collation(),
                        types))
            .map(SortKey::column)
            .distinct()
            .toList();
    if (input.isUnordered()) {
      addWholeGroups(operator, input, keys, true, costs.spread(work));
    }
    return operator.ways();
  }
}
