package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.optimizer.scalar.Terms;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.RelNode;

/// A plan node whose inputs have been explored, and to which ways of running it are added.
final class Explored {
  private final Alternatives ways;
  private final List<PlanNode> replaced;
  private final List<Alternatives> subplans;
  private final Function<Alternatives, RelNode> forEachTask;
  private final boolean travels;

  /// @param inputs the nodes below it that are planned apart
  /// @param forEachTask gives all rows of a subquery to each task
  Explored(
      Alternatives ways,
      List<PlanNode> inputs,
      List<Alternatives> subplans,
      Function<Alternatives, RelNode> forEachTask,
      boolean travels) {
    this.ways = ways;
    this.replaced = Terms.concat(inputs, Terms.map(subplans, Alternatives::node));
    this.subplans = subplans;
    this.forEachTask = forEachTask;
    this.travels = travels;
  }

  Alternatives ways() {
    return ways;
  }

  void addOnCoordinator(double cost, List<Alternatives> inputs) {
    ways.add(
        RelDistributions.SINGLETON,
        cost,
        Terms.map(Terms.concat(inputs, subplans), input -> input.on(RelDistributions.SINGLETON)),
        this::rebuilt);
  }

  /// Does nothing if executors cannot run the node.
  void addSpread(RelDistribution result, double cost, List<RelNode> inputs) {
    addSpread(result, cost, inputs, UnaryOperator.identity());
  }

  /// @param change is applied to the plan of each input
  void addSpread(
      RelDistribution result, double cost, List<RelNode> inputs, UnaryOperator<PlanNode> change) {
    if (travels) {
      int count = inputs.size();
      ways.addSpread(
          result,
          cost,
          Terms.concat(inputs, Terms.map(subplans, forEachTask)),
          chosen ->
              rebuilt(
                  Terms.concat(
                      Terms.map(chosen.subList(0, count), change),
                      chosen.subList(count, chosen.size()))));
    }
  }

  /// Adds a way for each in which the first input is spread, as the node takes its rows one by one.
  ///
  /// @param others the further inputs
  /// @param output where a column of that input is in the result, or -1
  void addFollowing(
      Alternatives input, List<RelNode> others, double cost, IntUnaryOperator output) {
    for (RelDistribution spread : input.spreads()) {
      RelDistribution result = moved(spread, output);
      if (spread.getKeys().isEmpty() || !result.getKeys().isEmpty()) {
        addSpread(result, cost, Terms.concat(List.of(input.on(spread)), others));
      }
    }
  }

  /// The same partitions, named by the columns of the result if it still has all their keys.
  static RelDistribution moved(RelDistribution spread, IntUnaryOperator output) {
    List<Integer> keys = Terms.map(spread.getKeys(), output::applyAsInt);
    return keys.isEmpty() || keys.contains(-1)
        ? RelDistributions.RANDOM_DISTRIBUTED
        : RelDistributions.hash(keys);
  }

  @SuppressWarnings("ReferenceEquality")
  private PlanNode rebuilt(List<PlanNode> chosen) {
    var replacements = new IdentityHashMap<PlanNode, PlanNode>();
    for (int i = 0; i < replaced.size(); i++) {
      replacements.put(replaced.get(i), chosen.get(i));
    }
    PlanNode node = PlanParts.replace(ways.node(), replacements);
    return node instanceof PlanNode.Gather(Exchange gathered, _)
            && gathered.kind() == Exchange.Kind.GATHER
        ? gathered
        : node;
  }
}
