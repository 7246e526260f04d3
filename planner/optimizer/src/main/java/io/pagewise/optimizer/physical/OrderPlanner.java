package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.cost.Profile;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.relational.PgFilter;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgStep;
import io.pagewise.optimizer.relational.Renumbering;
import io.pagewise.optimizer.relational.Step;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.collation.Collation;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Plans the steps that need or make an order.
final class OrderPlanner {
  private static final double GUESSED_LIMIT = 1_000;
  private static final double FEWEST_HASHED = 20_000;

  private final Planning planning;
  private final PhysicalPlanner planner;

  OrderPlanner(Planning planning, PhysicalPlanner planner) {
    this.planning = planning;
    this.planner = planner;
  }

  /// One stream in the order of `keys`. Workers sort their own rows, and a `Gather` merges them.
  Planned sorted(PgRel rel, List<SortKey> keys, BitSet needed, Demand demand) {
    Demand wanted = (demand.order().isEmpty() ? demand : Demand.ALL).inOrder(keys);
    return sort(rel, read(rel, needed, wanted), wanted);
  }

  /// The rows for a sort, which may come in its order already.
  private Planned read(PgRel rel, BitSet needed, Demand wanted) {
    BitSet read = Columns.union(needed, Renumbering.inputs(wanted.order()));
    Planned input = planner.build(rel, read, wanted.takingAnyOrder());
    return !isSorted(input, wanted.order()) && input.columns().size() > read.cardinality()
        ? input.select(Columns.list(read))
        : input;
  }

  private static boolean isSorted(Planned input, List<SortKey> keys) {
    return input.isSortedBy(input.restate(keys));
  }

  private Planned sort(PgRel rel, Planned input, Demand wanted) {
    if (isSorted(input, wanted.order())) {
      return planner.gather(input);
    }
    List<SortKey> order = input.restate(wanted.order());
    double work = input.work() + Costs.sort(planner.rows(rel), wanted.rows());
    var sort = new PlanNode.Sort(input.node(), order, null);
    return planner.gather(new Planned(sort, input.columns(), work, order, input.serial()));
  }

  /// Whether to bring equal keys together by hashing. Fewer rows are sorted as quickly.
  private boolean shouldHash(PgRel rel, Planned input, List<SortKey> keys) {
    return !isSorted(input, keys)
        && planner.rows(rel) * Costs.TUPLE
            >= Math.min(planning.settings().parallelFrom(), FEWEST_HASHED * Costs.TUPLE);
  }

  /// Groups by the first `count` of the keys, and sorts each group by the others.
  private Planned groupSort(PgRel rel, Planned input, List<SortKey> keys, int count) {
    List<SortKey> all = input.restate(keys);
    List<SortKey> groupKeys =
        Terms.map(
            all.subList(0, count),
            key ->
                new SortKey(
                    key.column(),
                    false,
                    false,
                    planning.catalog().types().collations().forGrouping(key.collation())));
    double work = planner.rows(rel) * Costs.GROUP_SORT;
    PlanNode rows = planner.gather(input.then(input.node(), work)).node();
    return Planned.shared(
        new PlanNode.GroupSort(rows, groupKeys, all.subList(count, all.size())),
        input.columns(),
        work);
  }

  /// DISTINCT ON. If it is much to sort, each group's first row is found by hashing, and only those
  /// rows are sorted.
  Planned unique(PgRel rel, Step.Unique unique, BitSet needed, Demand demand) {
    BitSet read = Columns.union(needed, Renumbering.inputs(unique.keys()));
    int count = unique.keys().size();
    if (!(rel instanceof PgStep step
        && step.step() instanceof Step.Sort(List<SortKey> keys)
        && keys.size() >= count
        && Renumbering.inputs(keys.subList(0, count)).equals(Renumbering.inputs(unique.keys())))) {
      return firstOfEach(planner.build(rel, read, Demand.ALL), unique);
    }
    Demand wanted = Demand.ALL.inOrder(keys);
    Demand enough = demand.order().isEmpty() ? demand.times(rowsInGroup(rel, unique)) : wanted;
    Planned input = read(step.input(), read, enough.inOrder(keys));
    if (!shouldHash(rel, input, keys)) {
      return firstOfEach(sort(rel, input, wanted), unique);
    }
    Planned firsts = firstOfEach(groupSort(rel, input, keys, count), unique);
    return demand.anyOrder() ? firsts : sort(rel, firsts, wanted);
  }

  private double rowsInGroup(PgRel rel, Step.Unique unique) {
    Profile profile = planning.estimates().profile(rel);
    List<Expr> columns = Terms.columns(rel.types());
    double rows = profile.rows();
    for (SortKey key : unique.keys()) {
      rows /= Math.max(1, profile.distinct(columns.get(key.column())));
    }
    return Math.max(1, rows);
  }

  private static Planned firstOfEach(Planned input, Step.Unique unique) {
    return input.then(new PlanNode.Unique(input.node(), input.restate(unique.keys())), 0);
  }

  Planned limit(PgRel rel, Step.Limit limit, BitSet needed) {
    long read = limit.rowsRead();
    boolean bounded = read >= 0;
    Demand demand =
        bounded
            ? new Demand(List.of(), (double) read, limit.ties().isEmpty())
            : unknown(limit.count());
    Planned input =
        planner.gather(
            planner.build(rel, Columns.union(needed, Renumbering.inputs(limit.ties())), demand));
    Expr bound = bounded ? Terms.bigint(read) : limit.offset() == null ? limit.count() : null;
    PlanNode node =
        bound != null && limit.ties().isEmpty() && !Exprs.isVolatile(bound)
            ? keepingOnly(input.node(), bound)
            : input.node();
    return input.then(
        new PlanNode.Limit(node, limit.offset(), limit.count(), input.restate(limit.ties())), 0);
  }

  /// A count that is computed or a parameter is taken for a page of results.
  private static Demand unknown(@Nullable Expr count) {
    return count == null || count instanceof Expr.Constant
        ? Demand.ALL
        : new Demand(List.of(), GUESSED_LIMIT, false);
  }

  /// Tells the sort that feeds a limit how few rows it must keep.
  private PlanNode keepingOnly(PlanNode node, Expr count) {
    return switch (node) {
      case PlanNode.Sort sort when sort.limit() == null ->
          new PlanNode.Sort(
              new TopRowBounds(planning, planner).input(sort, count), sort.keys(), count);
      case PlanNode.Gather gather when !gather.order().isEmpty() ->
          new PlanNode.Gather(keepingOnly(gather.input(), count), gather.order());
      case PlanNode.Project project ->
          new PlanNode.Project(keepingOnly(project.input(), count), project.outputs());
      default -> node;
    };
  }

  Planned window(PgRel rel, Step.Window window, BitSet needed, Demand demand) {
    int width = rel.width();
    BitSet read = needed.get(0, width);
    List<Integer> results = Columns.list(needed.get(width, Integer.MAX_VALUE));
    List<PlanNode.WindowCall> kept = Terms.map(results, window.calls()::get);
    kept.forEach(call -> read.or(Renumbering.inputs(call.call())));
    if (kept.isEmpty()) {
      return planner.build(rel, read, Demand.ALL);
    }
    List<SortKey> partition = Terms.map(window.partition(), this::forGrouping);
    Planned input = windowInput(rel, keysOf(window), partition.size(), read, demand);
    List<PlanNode.WindowCall> calls =
        Terms.map(
            kept,
            call ->
                new PlanNode.WindowCall(
                    Renumbering.renumber(call.call(), input::position), call.frame()));
    var node =
        new PlanNode.Window(
            input.node(),
            input.restate(partition),
            input.restate(window.order()),
            calls,
            Terms.concat(input.node().types(), Terms.map(calls, call -> call.call().type())));
    return input.appending(node, Terms.map(results, result -> width + result), 0);
  }

  /// The order that a window leaves its rows in, unless any will do.
  List<SortKey> keysOf(Step.Window window) {
    return Terms.concat(Terms.map(window.partition(), this::forGrouping), window.order());
  }

  private Planned windowInput(
      PgRel rel, List<SortKey> keys, int partitionKeys, BitSet read, Demand demand) {
    if (keys.isEmpty()) {
      return planner.gather(planner.inStoredOrderIfSmall(planner.build(rel, read, Demand.ALL)));
    }
    Demand wanted = Demand.ALL.inOrder(keys);
    Planned input = read(rel, read, wanted);
    boolean savesASort =
        !demand.order().isEmpty() && Collections.indexOfSubList(keys, demand.order()) == 0;
    return partitionKeys > 0 && demand.anyOrder() && !savesASort && shouldHash(rel, input, keys)
        ? groupSort(rel, input, keys, partitionKeys)
        : sort(rel, input, wanted);
  }

  /// A filter on the results of a window, whose rows users see in the window's order. Only those
  /// that pass are put into it.
  Planned filteredWindow(PgFilter filter, Step.Window window, BitSet needed) {
    Demand wanted = Demand.ALL.inOrder(keysOf(window));
    BitSet read = Columns.union(needed, Renumbering.inputs(wanted.order()));
    return sort(filter, planner.build(filter, read, Demand.ALL_IN_ANY_ORDER), wanted);
  }

  /// Any order brings equal keys together, so bytes stand in for a locale that the host lacks. One
  /// that it has is kept, since rows then come out as they do in PostgreSQL.
  private SortKey forGrouping(SortKey key) {
    if (key.collation() == 0) {
      return key;
    }
    Collation collation = planning.catalog().types().collations().get(key.collation());
    return collation.deterministic() && !collation.trusted() && !collation.unconfirmed()
        ? new SortKey(key.column(), key.descending(), key.nullsFirst(), Oids.C_COLLATION)
        : key;
  }
}
