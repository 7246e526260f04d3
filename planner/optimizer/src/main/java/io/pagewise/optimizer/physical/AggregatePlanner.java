package io.pagewise.optimizer.physical;

import io.pagewise.engine.aggregate.Aggregates;
import io.pagewise.engine.function.AggregateFunction.Reduction;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.relational.PgProject;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.relational.Renumbering;
import io.pagewise.optimizer.relational.Step;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Plans aggregation: in one phase, in two around a `Gather`, or from the start or end of an index.
final class AggregatePlanner {
  private final Planning planning;
  private final PhysicalPlanner planner;
  private final ScanPlanner scans;

  AggregatePlanner(Planning planning, PhysicalPlanner planner, ScanPlanner scans) {
    this.planning = planning;
    this.planner = planner;
    this.scans = scans;
  }

  Planned build(PgStep rel, Step.Aggregate aggregate, BitSet needed, Demand demand) {
    int keys = aggregate.keys();
    List<Integer> columns = Columns.list(Columns.union(Columns.first(keys), needed));
    List<AggregateCall> kept =
        Terms.map(columns.subList(keys, columns.size()), c -> aggregate.calls().get(c - keys));
    PlanNode fromIndexes = keys == 0 ? extremes(rel.input(), kept) : null;
    if (fromIndexes != null) {
      return new Planned(fromIndexes, columns, 0, List.of(), true);
    }
    BitSet read = Columns.first(keys);
    kept.forEach(call -> read.or(Renumbering.inputs(call)));
    Planned sorted = firstGroups(rel, keys, read, demand);
    if (sorted != null) {
      List<AggregateCall> calls =
          Terms.map(kept, call -> Renumbering.renumber(call, sorted::position));
      List<TypeRef> types = new Step.Aggregate(keys, calls).types(sorted.node().types());
      var node = new PlanNode.Aggregate(sorted.node(), PlanNode.Phase.SORTED, keys, calls, types);
      return new Planned(node, columns, 0, sorted.order(), true);
    }
    boolean showsOrder =
        kept.stream()
            .anyMatch(
                call ->
                    Renumbering.showsInputOrder(call.routine(), call.definition())
                        && call.order().isEmpty()
                        && !call.distinct());
    Planned built =
        planner.build(rel.input(), read, showsOrder ? Demand.ALL : Demand.ALL_IN_ANY_ORDER);
    boolean keysLead =
        built.columns().size() >= keys
            && built.columns().subList(0, keys).equals(Columns.range(0, keys));
    Planned input = keysLead ? built : built.select(Columns.list(read));
    List<AggregateCall> calls =
        Terms.map(kept, call -> Renumbering.renumber(call, input::position));
    double groups = planner.rows(rel);
    Planned loaded = input.then(input.node(), Costs.aggregate(planner.rows(rel.input()), groups));
    PlanNode node =
        aggregate(showsOrder ? planner.inStoredOrderIfSmall(loaded) : loaded, keys, calls, groups);
    return new Planned(node, columns, groups * Costs.TUPLE, List.of(), keys == 0);
  }

  /// A table's rows in an order of the keys, if few groups are wanted and an index gives theirs.
  private @Nullable Planned firstGroups(PgStep rel, int keys, BitSet read, Demand demand) {
    PgRel input = rel.input();
    List<TypeRef> types = input.types();
    if (keys == 0
        || demand.rows() >= planner.rows(rel)
        || !((input instanceof PgProject ? input.input() : input) instanceof PgScan)
        || !demand.order().stream()
            .allMatch(
                key ->
                    key.column() < keys
                        && key.collation() == types.get(key.column()).collation())) {
      return null;
    }
    var order = new ArrayList<>(demand.order());
    boolean descending = !order.isEmpty() && order.getLast().descending();
    BitSet ordered = Renumbering.inputs(order);
    for (int key = ordered.nextClearBit(0); key < keys; key = ordered.nextClearBit(key + 1)) {
      order.add(new SortKey(key, descending, descending, types.get(key).collation()));
    }
    Planned built =
        planner.build(
            input, read, demand.inOrder(order).times(planner.rows(input) / planner.rows(rel)));
    return built.isSortedBy(built.restate(order))
        ? planner.gather(built).select(Columns.list(read))
        : null;
  }

  private PlanNode aggregate(Planned input, int keys, List<AggregateCall> calls, double groups) {
    Types catalog = planning.catalog().types();
    List<TypeRef> inputTypes = input.node().types();
    List<TypeRef> types = new Step.Aggregate(keys, calls).types(inputTypes);
    if (!planner.isWorthSharing(input)
        || !calls.stream().allMatch(call -> Aggregates.splittable(call, inputTypes, catalog))) {
      return new PlanNode.Aggregate(
          planner.gather(input).node(), PlanNode.Phase.SINGLE, keys, calls, types);
    }
    List<TypeRef> states = Aggregates.partialTypes(keys, calls, inputTypes, catalog);
    var partial = new PlanNode.Aggregate(input.node(), PlanNode.Phase.PARTIAL, keys, calls, states);
    planner.expect(partial, groups);
    return new PlanNode.Aggregate(
        new PlanNode.Gather(partial, List.of()),
        PlanNode.Phase.FINAL,
        keys,
        calls,
        types,
        inputTypes);
  }

  /// `min` and `max` of a table's columns, each from the first row of an ordered scan.
  private @Nullable PlanNode extremes(PgRel input, List<AggregateCall> calls) {
    List<Expr> values =
        input instanceof PgProject project ? project.outputs() : Terms.columns(input.types());
    if (!((input instanceof PgProject ? input.input() : input) instanceof PgScan scan)
        || calls.isEmpty()
        || !calls.stream().allMatch(AggregatePlanner::isExtreme)
        || !scan.conditions().stream().allMatch(ScanPlanner::runsInScan)) {
      return null;
    }
    PlanNode result = null;
    double cost = 0;
    for (AggregateCall call : calls) {
      Expr value = values.get(call.arguments().getFirst());
      int column = Terms.column(value);
      AccessPath path = column < 0 ? null : firstRow(scan, column, value, call);
      if (path == null) {
        return null;
      }
      cost += path.cost();
      PlanNode first = new PlanNode.Limit(path.plan(), null, Terms.bigint(1), List.of());
      if (!(value instanceof Expr.Input)) {
        first = new PlanNode.Project(first, List.of(Exprs.renumber(value, _ -> 0)));
      }
      List<AggregateCall> only = List.of(Renumbering.renumber(call, _ -> 0));
      var one = new PlanNode.Aggregate(first, PlanNode.Phase.SINGLE, 0, only, List.of(call.type()));
      result = result == null ? one : sideBySide(result, one);
    }
    boolean pays =
        cost < planning.estimates().profile(scan).cost() || !planning.settings().seqScan();
    return pays ? result : null;
  }

  private static boolean isExtreme(AggregateCall call) {
    return call.filter() < 0 && Descriptor.of(call.routine()).reduction().isExtreme();
  }

  private @Nullable AccessPath firstRow(PgScan scan, int column, Expr value, AggregateCall call) {
    int stored = scan.types().get(column).oid();
    if (stored != value.type().oid()
        && !(stored == Oids.VARCHAR && value.type().oid() == Oids.TEXT)) {
      return null;
    }
    Expr present = new Expr.IsNull(Exprs.unlabelled(value), true, false);
    PgScan withValues = scan.where(List.of(present));
    boolean descending = Descriptor.of(call.routine()).reduction() == Reduction.GREATEST;
    // With NULLs ruled out, an index serves whichever end it keeps them at.
    for (boolean nullsFirst : List.of(descending, !descending)) {
      var first =
          new Demand(List.of(new SortKey(0, descending, nullsFirst, call.collation())), 1, true);
      AccessPath path = scans.best(withValues, withValues.conditions(), List.of(column), first);
      if (path.ordered()) {
        return path;
      }
    }
    return null;
  }

  private static PlanNode sideBySide(PlanNode left, PlanNode right) {
    List<TypeRef> types = Terms.concat(left.types(), right.types());
    return new PlanNode.HashJoin(
        JoinKind.INNER, left, right, List.of(), null, Columns.range(0, types.size()), types);
  }
}
