package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.TableAccesses;
import io.pagewise.optimizer.relational.PgFilter;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgLateral;
import io.pagewise.optimizer.relational.PgLeaf;
import io.pagewise.optimizer.relational.PgMultiJoin;
import io.pagewise.optimizer.relational.PgProject;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.relational.PgUnion;
import io.pagewise.optimizer.relational.Rels;
import io.pagewise.optimizer.relational.Renumbering;
import io.pagewise.optimizer.relational.Step;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.TypeRef;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// Walks the logical plan from the top, telling each node which columns and order are wanted.
public final class PhysicalPlanner {
  private static final double LARGE_WORK = 20_000_000;

  private final Planning planning;
  private final IdentityHashMap<PlanNode, Double> expectedRows = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, String> definerBodies = new IdentityHashMap<>(2);
  private final PartitionPlanner partitions;
  private final ScanPlanner scans;
  private final JoinPlanner joins;
  private final AggregatePlanner aggregates;
  private final OrderPlanner orders;

  public PhysicalPlanner(Planning planning) {
    this.planning = planning;
    this.partitions = new PartitionPlanner(planning, this);
    this.scans = new ScanPlanner(planning, this, partitions);
    this.joins = new JoinPlanner(planning, this, scans);
    this.aggregates = new AggregatePlanner(planning, this, scans);
    this.orders = new OrderPlanner(planning, this);
  }

  /// The plan that emits all columns of an optimized tree as one stream.
  public PlanNode plan(PgRel rel) {
    Planned all = build(rel, Columns.first(rel.width()), Demand.ALL);
    return gather(all.select(Columns.range(0, rel.width()))).node();
  }

  /// The estimates for the nodes that stand for a logical one.
  public IdentityHashMap<PlanNode, Double> expectedRows() {
    return expectedRows;
  }

  /// The top nodes of the bodies of `SECURITY DEFINER` functions, with the functions' names.
  public IdentityHashMap<PlanNode, String> definerBodies() {
    return definerBodies;
  }

  /// A fragment with at least the `needed` columns. It need not meet the demand's order.
  Planned build(PgRel rel, BitSet needed, Demand demand) {
    planning.session().checkCancelled();
    Planned fragment =
        switch (rel) {
          case PgScan scan -> scans.build(scan, needed, demand);
          case PgLeaf leaf -> leaf(leaf);
          case PgFilter filter -> filter(filter, needed, demand);
          case PgProject project -> project(project, needed, demand);
          case PgUnion union -> union(union, needed, demand);
          case PgJoin join when join.isRowByRow() -> joins.rowByRow(join, needed, demand);
          case PgJoin join -> partitions.join(join, () -> joins.build(join, needed, demand));
          case PgLateral lateral -> joins.build(lateral, needed, Demand.ALL);
          case PgStep step -> step(step, needed, demand);
          case PgMultiJoin _ -> throw new IllegalStateException("the join order is still open");
        };
    expect(fragment.node(), rows(rel));
    return fragment;
  }

  double rows(PgRel rel) {
    return planning.estimates().getRowCount(rel);
  }

  void expect(PlanNode node, double rows) {
    expectedRows.putIfAbsent(node, rows);
  }

  boolean isWorthSharing(Planned fragment) {
    return !fragment.serial()
        && partitions.currentSlice() == null
        && fragment.work() >= planning.settings().parallelFrom();
  }

  /// The same rows as one stream, made by many workers if that pays.
  Planned gather(Planned fragment) {
    PlanNode node =
        isWorthSharing(fragment)
            ? new PlanNode.Gather(fragment.node(), fragment.order())
            : fragment.node();
    return new Planned(node, fragment.columns(), 0, fragment.order(), true);
  }

  /// For a reader whose result shows the order of its input. SQL promises none, but PostgreSQL
  /// reads all but large tables in their stored order, and queries come to rely on that.
  Planned inStoredOrderIfSmall(Planned fragment) {
    return fragment.work() < LARGE_WORK
        ? new Planned(fragment.node(), fragment.columns(), 0, fragment.order(), true)
        : fragment;
  }

  private static Planned leaf(PgLeaf leaf) {
    boolean serial =
        leaf.origin().filter(origin -> !Rels.anyNode(origin, PhysicalPlanner::isSort)).isEmpty();
    return new Planned(
        leaf.plan(),
        Columns.range(0, leaf.width()),
        serial ? 0 : leaf.rows() * Costs.TUPLE,
        List.of(),
        serial);
  }

  private static boolean isSort(PgRel rel) {
    return rel instanceof PgStep step && step.step() instanceof Step.Sort;
  }

  private Planned filter(PgFilter filter, BitSet needed, Demand demand) {
    PgRel source = filter.input();
    if (!demand.anyOrder()
        && source instanceof PgStep step
        && step.step() instanceof Step.Window window
        && !window.partition().isEmpty()
        && rows(source) * Costs.GROUP_SORT >= LARGE_WORK) {
      return orders.filteredWindow(filter, window, needed);
    }
    List<Expr> conditions =
        TableAccesses.inTestingOrder(
            filter.conditions(),
            planning.estimates().profile(source),
            planning.estimates().selectivity());
    Demand more = demand.times(rows(source) / rows(filter));
    Planned input = build(source, Columns.union(needed, Terms.inputs(conditions)), more);
    return filter(input, conditions, rows(source));
  }

  Planned filter(Planned input, List<Expr> conditions, double inputRows) {
    if (conditions.isEmpty()) {
      return input;
    }
    Expr condition = input.restate(Exprs.and(conditions));
    return input.then(
        new PlanNode.Filter(input.node(), condition),
        inputRows * Terms.cost(condition) * Costs.OPERATOR);
  }

  private Planned project(PgProject project, BitSet needed, Demand demand) {
    List<Integer> columns = Columns.list(needed);
    List<Expr> outputs = Terms.map(columns, project.outputs()::get);
    Planned input = build(project.input(), Terms.inputs(outputs), below(project, demand));
    double rows = Math.min(rows(project), demand.order().isEmpty() ? demand.rows() : rows(project));
    return input.project(Terms.map(outputs, input::restate), columns, rows);
  }

  private static Demand below(PgProject project, Demand demand) {
    IntUnaryOperator source =
        column -> project.outputs().get(column) instanceof Expr.Input input ? input.index() : -1;
    List<SortKey> order = Renumbering.renumber(demand.order(), source);
    return order.stream().anyMatch(key -> key.column() < 0)
        ? demand.forAllRows()
        : demand.inOrder(order);
  }

  private Planned union(PgUnion union, BitSet needed, Demand demand) {
    List<Integer> columns = Columns.list(needed);
    Demand each = demand.order().isEmpty() ? demand : Demand.ALL;
    List<Planned> inputs =
        Terms.map(union.branches(), branch -> build(branch, needed, each).select(columns));
    // A sorted branch keeps its order, so then each branch gathers by itself.
    boolean sorted = inputs.stream().anyMatch(input -> !input.order().isEmpty());
    List<PlanNode> nodes = Terms.map(inputs, input -> (sorted ? gather(input) : input).node());
    double work = sorted ? 0 : inputs.stream().mapToDouble(Planned::work).sum();
    var append = new PlanNode.Append(nodes, Terms.map(columns, union.types()::get));
    return new Planned(append, columns, work, List.of(), work == 0);
  }

  private Planned step(PgStep rel, BitSet needed, Demand demand) {
    return switch (rel.step()) {
      case Step.Aggregate aggregate ->
          partitions.aggregate(
              rel, aggregate.keys(), () -> aggregates.build(rel, aggregate, needed, demand));
      case Step.Sort sort -> orders.sorted(rel.input(), sort.keys(), needed, demand);
      case Step.Unique unique -> orders.unique(rel.input(), unique, needed, demand);
      case Step.Limit limit -> orders.limit(rel.input(), limit, needed);
      case Step.Window window -> orders.window(rel.input(), window, needed, demand);
      case Step.ProjectSet set -> projectSet(rel, set, needed);
      case Step.Expand expand -> expand(rel, expand, needed);
      case Step.Barrier _ -> build(rel.input(), needed, demand);
      case Step.DefinerBody body -> definerBody(rel.input(), body.function(), needed);
    };
  }

  /// A limit without bounds ends the body: no node merges with it, and no join's keys pass it.
  private Planned definerBody(PgRel rel, String function, BitSet needed) {
    Planned body = orders.limit(rel, new Step.Limit(null, null, List.of()), needed);
    definerBodies.put(body.node(), function);
    return body;
  }

  private Planned projectSet(PgStep rel, Step.ProjectSet set, BitSet needed) {
    int width = rel.input().width();
    BitSet read = Columns.union(needed.get(0, width), Terms.inputs(set.calls()));
    Planned input = build(rel.input(), read, Demand.ALL);
    List<TypeRef> types = set.types(input.node().types());
    List<Expr> calls = Terms.map(set.calls(), input::restate);
    return input.appending(
        new PlanNode.ProjectSet(input.node(), calls, set.ordinality(), types),
        Columns.range(width, rel.width()),
        rows(rel) * Costs.TUPLE);
  }

  private Planned expand(PgStep rel, Step.Expand expand, BitSet needed) {
    List<Integer> columns = Columns.list(needed);
    List<List<Expr>> variants = Terms.map(expand.variants(), all -> Terms.map(columns, all::get));
    var read = new BitSet();
    variants.forEach(variant -> read.or(Terms.inputs(variant)));
    Planned input = build(rel.input(), read, Demand.ALL);
    var node =
        new PlanNode.Expand(
            input.node(),
            Terms.map(variants, variant -> Terms.map(variant, input::restate)),
            Terms.map(columns, rel.types()::get));
    return new Planned(node, columns, input.work(), List.of(), input.serial());
  }
}
