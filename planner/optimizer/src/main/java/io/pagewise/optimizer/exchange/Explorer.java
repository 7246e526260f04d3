package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.exchange.Alternatives.Reading;
import io.pagewise.optimizer.relational.Renumbering;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Types;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.*;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.RelNode;

/// Walks a plan for one process, and gives each node its [Alternatives]. The coordinator can always
/// run it. Rows leave the coordinator only where that plan promises no order, or merges by one.
final class Explorer {
  private final RelOptCluster cluster;
  private final ClusterCosts costs;
  private final NodeEstimates estimates;
  private final SessionState session;
  private final SpreadJoins joins;
  private final SpreadGroups groups;
  private final IdentityHashMap<PlanNode, Integer> subplanUses = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, Alternatives> computedOnce = new IdentityHashMap<>();

  Explorer(
      PlanNode root,
      RelOptCluster cluster,
      ClusterCosts costs,
      NodeEstimates estimates,
      Types types,
      SessionState session) {
    this.cluster = cluster;
    this.costs = costs;
    this.estimates = estimates;
    this.session = session;
    this.joins = new SpreadJoins(this, costs, estimates, types);
    this.groups = new SpreadGroups(this, costs, estimates, types);
    PlanParts.visit(
        root,
        part -> {
          if (part instanceof Expr.Subplan subplan) {
            subplanUses.merge(subplan.plan(), 1, Integer::sum);
          }
          return true;
        });
  }

  Alternatives explore(PlanNode node, Reading reading) {
    session.checkCancelled();
    return switch (node) {
      case SeqScan _, IndexScan _, PartitionWise _ -> scan(node, reading);
      case PlanNode.Filter _, PlanNode.ProjectSet _, PlanNode.Lateral _ ->
          rowByRow(node, reading, column -> column, reading.order());
      case PlanNode.Project project -> project(project, reading);
      case PlanNode.Expand _ -> rowByRow(node, reading, _ -> -1, List.of());
      case IndexJoin join -> rowByRow(node, reading, join.outputs()::indexOf, List.of());
      case PlanNode.Gather gather -> gather(gather, reading);
      case PlanNode.Sort sort -> sort(sort, reading);
      case PlanNode.Limit limit -> limit(limit, reading);
      case PlanNode.Append append -> append(append, reading);
      case PlanNode.HashJoin join -> joins.explore(join, reading);
      case PlanNode.Aggregate aggregate -> groups.explore(aggregate, reading);
      case PlanNode.Window(PlanNode.GroupSort sort, _, _, _, _) ->
          groups.explore(node, sort, reading);
      case PlanNode.Unique(PlanNode.GroupSort sort, _) -> groups.explore(node, sort, reading);
      case PlanNode.Shared shared ->
          central(node, reading, List.of(once(shared.input(), Reading.SERIAL)));
      case PlanNode.Window _, PlanNode.Unique _, PlanNode.GroupSort _, PlanNode.RecursiveUnion _ ->
          central(
              node,
              reading,
              List.of(
                  explore(
                      node.inputs().getFirst(),
                      new Reading(false, reading.stopsEarly(), List.of()))));
      case ChangeScan _, HeldScan _, PlanNode.Values _, PlanNode.WorkTable _ ->
          central(node, reading, List.of());
      case Exchange _ -> throw new IllegalArgumentException("the plan is divided already");
    };
  }

  private Alternatives once(PlanNode plan, Reading reading) {
    Alternatives known = computedOnce.get(plan);
    if (known == null) {
      known = explore(plan, reading);
      computedOnce.put(plan, known);
    }
    return known;
  }

  /// A node for which no way is known yet.
  Explored operator(PlanNode node, Reading reading, List<Alternatives> inputs, double rows) {
    List<PlanNode> below = Terms.map(inputs, Alternatives::node);
    var facts = new NodeFacts(node, below, plan -> subplanUses.getOrDefault(plan, 0) == 1);
    List<Alternatives> subplans =
        Terms.map(
            facts.subplans(),
            subplan ->
                once(
                    subplan.plan(),
                    new Reading(false, subplan.kind() == Expr.SubqueryKind.EXISTS, List.of())));
    // Above a Gather, volatile functions are called by one thread, in the order of the rows.
    boolean travels = facts.travels() && (reading.parallel() || !facts.isVolatile());
    return new Explored(
        new Alternatives(cluster, costs, node, reading, rows),
        below,
        subplans,
        subplan ->
            everywhere(
                subplan, !subplan.reading().stopsEarly() && !NodeFacts.mayFail(subplan.node())),
        travels);
  }

  /// The same, with the way in which the coordinator runs it.
  Explored onCoordinator(
      PlanNode node, Reading reading, List<Alternatives> inputs, double rows, double work) {
    Explored operator = operator(node, reading, inputs, rows);
    operator.addOnCoordinator(costs.onCoordinator(work, false), inputs);
    return operator;
  }

  private Explored onCoordinator(PlanNode node, Reading reading, List<Alternatives> inputs) {
    return onCoordinator(node, reading, inputs, estimates.rows(node), estimates.work(node));
  }

  private Alternatives central(PlanNode node, Reading reading, List<Alternatives> inputs) {
    return onCoordinator(node, reading, inputs).ways();
  }

  /// See [Alternatives#everywhere].
  RelNode everywhere(Alternatives input, boolean exchange) {
    return input.everywhere(
        NodeFacts.repeats(input.node())
            ? OptionalDouble.of(costs.repeated(estimates.allWork(input.node())))
            : OptionalDouble.empty(),
        exchange);
  }

  private Alternatives scan(PlanNode node, Reading reading) {
    double work = node instanceof PartitionWise ? estimates.allWork(node) : estimates.work(node);
    Explored scan = operator(node, reading, List.of(), estimates.rows(node));
    scan.addOnCoordinator(costs.onCoordinator(work, true), List.of());
    if (reading.parallel() && (!reading.stopsEarly() || costs.forcesScans())) {
      scan.addSpread(RelDistributions.RANDOM_DISTRIBUTED, costs.spread(work), List.of());
    }
    return scan.ways();
  }

  private Alternatives project(PlanNode.Project node, Reading reading) {
    List<Integer> sources =
        Terms.map(
            node.outputs(), output -> output instanceof Expr.Input input ? input.index() : -1);
    return rowByRow(
        node, reading, sources::indexOf, Renumbering.renumber(reading.order(), sources::get));
  }

  /// @param order that of the node, by the columns of its input
  private Alternatives rowByRow(
      PlanNode node, Reading reading, IntUnaryOperator output, List<SortKey> order) {
    Alternatives input = explore(node.inputs().getFirst(), reading.inOrder(order));
    double rows = node instanceof PlanNode.Project ? input.rows() : estimates.rows(node);
    double work = estimates.work(node, input.rows());
    Explored operator = onCoordinator(node, reading, List.of(input), rows, work);
    operator.addFollowing(input, List.of(), costs.spread(work), output);
    return operator.ways();
  }

  private Alternatives gather(PlanNode.Gather node, Reading reading) {
    Alternatives input =
        explore(node.input(), new Reading(true, reading.stopsEarly(), node.order()));
    Reading own = new Reading(node.order().isEmpty(), reading.stopsEarly(), List.of());
    Explored gather = operator(node, own, List.of(input), input.rows());
    gather.addOnCoordinator(0, List.of(input));
    if (node.order().isEmpty()) {
      gather.addFollowing(input, List.of(), 0, column -> column);
    }
    return gather.ways();
  }

  private Alternatives sort(PlanNode.Sort node, Reading reading) {
    Alternatives input = explore(node.input(), reading.wholly());
    double kept = Math.min(input.rows(), NodeEstimates.count(node.limit()) * costs.tasks());
    double work = estimates.work(node, input.rows());
    Explored sort = onCoordinator(node, reading, List.of(input), kept, work);
    if (!reading.order().isEmpty()) {
      sort.addFollowing(input, List.of(), costs.spread(work), _ -> -1);
    }
    return sort.ways();
  }

  /// If any rows will do, no task need send more than the limit reads.
  private Alternatives limit(PlanNode.Limit node, Reading reading) {
    Alternatives input =
        explore(
            node.input(),
            new Reading(false, node.count() != null || reading.stopsEarly(), List.of()));
    Explored limit = onCoordinator(node, reading, List.of(input));
    double read =
        NodeEstimates.count(node.count())
            + (node.offset() == null ? 0 : NodeEstimates.count(node.offset()));
    if (read < input.rows() && node.ties().isEmpty() && !input.spreads().isEmpty()) {
      var first = new PlanNode.Limit(node.input(), null, Terms.bigint((long) read), List.of());
      Explored each =
          operator(
              first, Reading.SERIAL, List.of(input), Math.min(input.rows(), read * costs.tasks()));
      each.addFollowing(input, List.of(), 0, _ -> -1);
      limit.addOnCoordinator(costs.onCoordinator(0, false), List.of(each.ways()));
    }
    return limit.ways();
  }

  private Alternatives append(PlanNode.Append node, Reading reading) {
    List<Alternatives> inputs =
        Terms.map(node.inputs(), input -> explore(input, reading.inOrder(List.of())));
    Explored append = onCoordinator(node, reading, inputs);
    if (append.ways().isUnordered()
        && inputs.stream().anyMatch(input -> !input.spreads().isEmpty())) {
      append.addSpread(
          RelDistributions.RANDOM_DISTRIBUTED, 0, Terms.map(inputs, Alternatives::anywhere));
    }
    return append.ways();
  }
}
