package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Plans;
import io.pagewise.engine.exchange.Portability;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/// What a coordinator must know of the plan below an exchange.
final class Stage {
  private final Exchange output;
  private final List<PlanNode> nodes;
  private final List<Exchange> inputs;
  private final List<PlanNode> scans = new ArrayList<>();
  private final Set<Exchange> divisible = Collections.newSetFromMap(new IdentityHashMap<>());
  private final boolean repeats;
  private final boolean builds;

  Stage(Exchange output) {
    this.output = output;
    // The coordinator runs its own stage as it runs any plan, and never loses those rows.
    List<Record> parts = output.fromCoordinator() ? List.of() : Plans.parts(output);
    nodes = parts.stream().filter(PlanNode.class::isInstance).map(PlanNode.class::cast).toList();
    inputs = parts.stream().filter(Exchange.class::isInstance).map(Exchange.class::cast).toList();
    repeats = parts.stream().allMatch(Portability::repeats);
    builds =
        parts.stream()
            .anyMatch(part -> part instanceof PlanNode.HashJoin || part instanceof Expr.Subplan);
    if (!output.fromCoordinator()) {
      findScans(output.input());
      findDivisible(output.input());
    }
  }

  private void findScans(PlanNode node) {
    switch (node) {
      case SeqScan _, IndexScan _, PartitionWise _ -> scans.add(node);
      case Exchange _ -> {}
      case PlanNode.Append append -> append.inputs().forEach(this::findScans);
      default -> findScans(node.inputs().getFirst());
    }
  }

  private void findDivisible(PlanNode node) {
    switch (node) {
      case Exchange exchange when exchange.kind().partitions() -> divisible.add(exchange);
      case PlanNode.HashJoin join -> {
        if (join.kind().takesLeftRowsSingly()) {
          findDivisible(join.left());
        }
        if (join.kind().takesRightRowsSingly()) {
          findDivisible(join.right());
        }
      }
      case PlanNode.Aggregate aggregate
          when aggregate.phase() == PlanNode.Phase.PARTIAL
              || aggregate.phase() == PlanNode.Phase.DISTINCT_VALUES ->
          findDivisible(aggregate.input());
      case PlanNode.Gather _,
          PlanNode.Filter _,
          PlanNode.Project _,
          PlanNode.ProjectSet _,
          PlanNode.Expand _,
          IndexJoin _,
          PlanNode.Lateral _,
          PlanNode.Sort _,
          PlanNode.Limit _ ->
          findDivisible(node.inputs().getFirst());
      default -> {}
    }
  }

  Exchange output() {
    return output;
  }

  /// Those that its tasks report figures for, in the order of [Plans#nodes].
  List<PlanNode> nodes() {
    return nodes;
  }

  List<Exchange> inputs() {
    return inputs;
  }

  /// The scans that its tasks share among them.
  List<PlanNode> scans() {
    return scans;
  }

  boolean isPartitioned() {
    return inputs.stream().anyMatch(input -> input.kind().partitions());
  }

  /// Whether a partition of an input may be read in pieces, by tasks that each read all of that
  /// partition of the other inputs.
  boolean mayDivide(Exchange input) {
    return scans.isEmpty() && divisible.contains(input);
  }

  /// Whether a task gives the same rows whenever it runs on the same input.
  boolean repeats() {
    return repeats;
  }

  /// Whether each task must first compute something whole, as a hash join does.
  boolean builds() {
    return builds;
  }
}
