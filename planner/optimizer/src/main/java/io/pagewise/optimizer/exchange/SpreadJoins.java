package io.pagewise.optimizer.exchange;

import io.pagewise.engine.exchange.Partitioner;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.optimizer.exchange.Alternatives.Reading;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.RelNode;

/// The ways to run a hash join on executors: each with the whole right side, or in partitions.
record SpreadJoins(Explorer explorer, ClusterCosts costs, NodeEstimates estimates, Types types) {
  Alternatives explore(PlanNode.HashJoin node, Reading reading) {
    Alternatives left = explorer.explore(node.left(), reading.inOrder(List.of()));
    Alternatives right = explorer.explore(node.right(), Reading.PARALLEL);
    double work = estimates.work(node);
    Explored join =
        explorer.onCoordinator(node, reading, List.of(left, right), estimates.rows(node), work);
    if (node.kind().takesLeftRowsSingly() && !left.spreads().isEmpty()) {
      join.addFollowing(
          left,
          List.of(explorer.everywhere(right, true)),
          costs.spread(work) + costs.wholeTable(right.rows(), node.right().types()),
          ofLeft(node));
    }
    if (left.isUnordered() && !(reading.stopsEarly() && left.spreads().isEmpty())) {
      for (List<PlanNode.JoinKey> keys : partitionKeys(node, left, right)) {
        addPartitioned(join, node, keys, left, right, costs.spread(work));
      }
    }
    return join.ways();
  }

  /// All keys that can serve, and those by which a side is divided already.
  private Set<List<PlanNode.JoinKey>> partitionKeys(
      PlanNode.HashJoin node, Alternatives left, Alternatives right) {
    var usable = new ArrayList<PlanNode.JoinKey>();
    for (PlanNode.JoinKey key : node.keys()) {
      if (usable.stream()
              .noneMatch(other -> other.left() == key.left() || other.right() == key.right())
          && Partitioner.agree(
              node.left().types().get(key.left()),
              node.right().types().get(key.right()),
              key.collation(),
              types)) {
        usable.add(key);
      }
    }
    var choices = new LinkedHashSet<List<PlanNode.JoinKey>>();
    choices.add(usable);
    left.spreads().forEach(spread -> choices.add(matching(usable, spread, PlanNode.JoinKey::left)));
    right
        .spreads()
        .forEach(spread -> choices.add(matching(usable, spread, PlanNode.JoinKey::right)));
    choices.remove(List.<PlanNode.JoinKey>of());
    return choices;
  }

  private static List<PlanNode.JoinKey> matching(
      List<PlanNode.JoinKey> keys,
      RelDistribution spread,
      Function<PlanNode.JoinKey, Integer> column) {
    List<PlanNode.JoinKey> found =
        keys.stream().filter(key -> spread.getKeys().contains(column.apply(key))).toList();
    return found.size() == spread.getKeys().size() ? found : List.of();
  }

  private static void addPartitioned(
      Explored join,
      PlanNode.HashJoin node,
      List<PlanNode.JoinKey> keys,
      Alternatives left,
      Alternatives right,
      double cost) {
    List<Integer> leftKeys = Terms.map(keys, PlanNode.JoinKey::left);
    List<Integer> rightKeys = Terms.map(keys, PlanNode.JoinKey::right);
    List<RelNode> inputs = List.of(left.partitionedBy(leftKeys), right.partitionedBy(rightKeys));
    if (node.kind() == JoinKind.FULL) {
      boolean nullsMatch = keys.stream().anyMatch(PlanNode.JoinKey::nullsMatch);
      join.addSpread(
          RelDistributions.RANDOM_DISTRIBUTED,
          cost,
          inputs,
          input -> nullsMatch ? input : scatteringNulls(input));
      return;
    }
    // An outer join puts NULLs for one side's keys into every partition.
    if (node.kind().takesLeftRowsSingly()) {
      join.addSpread(Explored.moved(RelDistributions.hash(leftKeys), ofLeft(node)), cost, inputs);
    }
    if (node.kind().takesRightRowsSingly()) {
      int shift = node.kind().emitsLeft() ? node.left().types().size() : 0;
      join.addSpread(
          Explored.moved(
              RelDistributions.hash(rightKeys), column -> node.outputs().indexOf(column + shift)),
          cost,
          inputs);
    }
  }

  private static IntUnaryOperator ofLeft(PlanNode.HashJoin node) {
    return node.outputs()::indexOf;
  }

  /// No side of a full join can be split, so its most common hot key is spread as it is written.
  private static PlanNode scatteringNulls(PlanNode input) {
    return input instanceof Exchange exchange
        ? new Exchange(
            exchange.input(),
            Exchange.Kind.HASH_NOT_NULL,
            exchange.keys(),
            exchange.order(),
            exchange.fromCoordinator(),
            exchange.expectedBytes())
        : input;
  }
}
