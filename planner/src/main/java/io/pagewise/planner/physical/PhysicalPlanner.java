package io.pagewise.planner.physical;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.expr.Exprs;
import io.pagewise.executor.plan.PlanNode;
import io.pagewise.executor.plan.SortKey;
import io.pagewise.planner.context.Planning;
import io.pagewise.planner.cost.Costs;
import io.pagewise.planner.path.Demand;
import io.pagewise.planner.path.TableAccesses;
import io.pagewise.planner.relational.Calls;
import io.pagewise.planner.relational.PgFilter;
import io.pagewise.planner.relational.PgJoin;
import io.pagewise.planner.relational.PgLateral;
import io.pagewise.planner.relational.PgLeaf;
import io.pagewise.planner.relational.PgMultiJoin;
import io.pagewise.planner.relational.PgProject;
import io.pagewise.planner.relational.PgRel;
import io.pagewise.planner.relational.PgScan;
import io.pagewise.planner.relational.PgStep;
import io.pagewise.planner.relational.PgUnion;
import io.pagewise.planner.relational.Rels;
import io.pagewise.planner.relational.Step;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// Walks the logical plan from the top, telling each node which columns and order are wanted.
public final class PhysicalPlanner {
  private static final double LARGE_WORK = 20_000_000;

  private final Planning planning;
  private final IdentityHashMap<PlanNode, Double> expectedRows = new IdentityHashMap<>();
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
    Fragment all = build(rel, Columns.first(rel.width()), Demand.ALL);
    return gather(all.select(Columns.range(0, rel.width()))).node();
  }

  /// The estimates for the nodes that stand for a logical one.
  public IdentityHashMap<PlanNode, Double> expectedRows() {
    return expectedRows;
  }

  /// A fragment with at least the `needed` columns. It need not meet the demand's order.
  Fragment build(PgRel rel, BitSet needed, Demand demand) {
    planning.session().checkCancelled();
    Fragment fragment =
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

  boolean isWorthSharing(Fragment fragment) {
    return !fragment.serial()
        && partitions.currentSlice() == null
        && fragment.work() >= planning.settings().parallelFrom();
  }

  /// The same rows as one stream, made by many workers if that pays.
  Fragment gather(Fragment fragment) {
    PlanNode node =
        isWorthSharing(fragment)
            ? new PlanNode.Gather(fragment.node(), fragment.order())
            : fragment.node();
    return new Fragment(node, fragment.columns(), 0, fragment.order(), true);
  }

  /// For a reader whose result shows the order of its input. SQL promises none, but PostgreSQL
  /// reads all but large tables in their stored order, and queries come to rely on that.
  Fragment inStoredOrderIfSmall(Fragment fragment) {
    return fragment.work() < LARGE_WORK
        ? new Fragment(fragment.node(), fragment.columns(), 0, fragment.order(), true)
        : fragment;
  }

  private static Fragment leaf(PgLeaf leaf) {
    boolean serial =
        leaf.origin().filter(origin -> !Rels.anyNode(origin, PhysicalPlanner::isSort)).isEmpty();
    return new Fragment(
        leaf.plan(),
        Columns.range(0, leaf.width()),
        serial ? 0 : leaf.rows() * Costs.TUPLE,
        List.of(),
        serial);
  }

  private static boolean isSort(PgRel rel) {
    return rel instanceof PgStep step && step.step() instanceof Step.Sort;
  }

  private Fragment filter(PgFilter filter, BitSet needed, Demand demand) {
    PgRel source = filter.input();
    List<Expr> conditions =
        TableAccesses.inTestingOrder(
            filter.conditions(),
            planning.estimates().profile(source),
            planning.estimates().selectivity());
    Demand more = demand.times(rows(source) / rows(filter));
    Fragment input = build(source, Columns.union(needed, Terms.inputs(conditions)), more);
    return filter(input, conditions, rows(source));
  }

  Fragment filter(Fragment input, List<Expr> conditions, double inputRows) {
    if (conditions.isEmpty()) {
      return input;
    }
    Expr condition = input.restate(Exprs.and(conditions));
    return input.then(
        new PlanNode.Filter(input.node(), condition),
        inputRows * Terms.cost(condition) * Costs.OPERATOR);
  }

  private Fragment project(PgProject project, BitSet needed, Demand demand) {
    List<Integer> columns = Columns.list(needed);
    List<Expr> outputs = Terms.map(columns, project.outputs()::get);
    Fragment input = build(project.input(), Terms.inputs(outputs), below(project, demand));
    double rows = Math.min(rows(project), demand.order().isEmpty() ? demand.rows() : rows(project));
    return input.project(Terms.map(outputs, input::restate), columns, rows);
  }

  private static Demand below(PgProject project, Demand demand) {
    IntUnaryOperator source =
        column -> project.outputs().get(column) instanceof Expr.Input input ? input.index() : -1;
    List<SortKey> order = Calls.renumber(demand.order(), source);
    return order.stream().anyMatch(key -> key.column() < 0) ? Demand.ALL : demand.inOrder(order);
  }

  private Fragment union(PgUnion union, BitSet needed, Demand demand) {
    List<Integer> columns = Columns.list(needed);
    Demand each = demand.order().isEmpty() ? demand : Demand.ALL;
    List<Fragment> inputs =
        Terms.map(union.branches(), branch -> build(branch, needed, each).select(columns));
    // A sorted branch keeps its order, so then each branch gathers by itself.
    boolean sorted = inputs.stream().anyMatch(input -> !input.order().isEmpty());
    List<PlanNode> nodes = Terms.map(inputs, input -> (sorted ? gather(input) : input).node());
    double work = sorted ? 0 : inputs.stream().mapToDouble(Fragment::work).sum();
    var append = new PlanNode.Append(nodes, Terms.map(columns, union.types()::get));
    return new Fragment(append, columns, work, List.of(), work == 0);
  }

  private Fragment step(PgStep rel, BitSet needed, Demand demand) {
    return switch (rel.step()) {
      case Step.Aggregate aggregate ->
          partitions.aggregate(
              rel, aggregate.keys(), () -> aggregates.build(rel, aggregate, needed));
      case Step.Sort sort -> orders.sorted(rel.input(), sort.keys(), needed, demand);
      case Step.Unique unique -> orders.unique(rel.input(), unique, needed);
      case Step.Limit limit -> orders.limit(rel.input(), limit, needed);
      case Step.Window window -> orders.window(rel.input(), window, needed);
      case Step.ProjectSet set -> projectSet(rel, set, needed);
      case Step.Expand expand -> expand(rel, expand, needed);
    };
  }

  private Fragment projectSet(PgStep rel, Step.ProjectSet set, BitSet needed) {
    int width = rel.input().width();
    BitSet read = Columns.union(needed.get(0, width), Terms.inputs(set.calls()));
    Fragment input = build(rel.input(), read, Demand.ALL);
    List<TypeRef> types = set.types(input.node().types());
    List<Expr> calls = Terms.map(set.calls(), input::restate);
    return input.appending(
        new PlanNode.ProjectSet(input.node(), calls, set.ordinality(), types),
        Columns.range(width, rel.width()),
        rows(rel) * Costs.TUPLE);
  }

  private Fragment expand(PgStep rel, Step.Expand expand, BitSet needed) {
    List<Integer> columns = Columns.list(needed);
    List<List<Expr>> variants = Terms.map(expand.variants(), all -> Terms.map(columns, all::get));
    var read = new BitSet();
    variants.forEach(variant -> read.or(Terms.inputs(variant)));
    Fragment input = build(rel.input(), read, Demand.ALL);
    var node =
        new PlanNode.Expand(
            input.node(),
            Terms.map(variants, variant -> Terms.map(variant, input::restate)),
            Terms.map(columns, rel.types()::get));
    return new Fragment(node, columns, input.work(), List.of(), input.serial());
  }
}
