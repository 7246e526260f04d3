package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PartitionBounds;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.scalar.Terms;
import java.util.List;
import java.util.Optional;

/// Finds the first rows of a partitioned table in some order without reading all of it.
///
/// If the order is that of the partitions, they are read one after another until there are enough.
/// Otherwise each gives its own first rows by an index, and the reader sorts those.
final class OrderedPartitions {
  private final Planning planning;
  private final ScanPlanner scans;

  OrderedPartitions(Planning planning, ScanPlanner scans) {
    this.planning = planning;
    this.scans = scans;
  }

  /// @param demand for a limited number of rows, in an order of positions in `columns`
  Optional<AccessPath> path(PgScan scan, TableAccess whole, List<Integer> columns, Demand demand) {
    List<Integer> heaps = whole.heaps();
    SortKey first = demand.order().getFirst();
    boolean inSequence = followsBounds(scan, columns.get(first.column()), first, heaps);
    var slice = new Pruning.Slice(planning.ids().nextSlot(), heaps.size(), List.of());
    TableAccess access =
        whole.with(
            inSequence && first.descending() ? heaps.reversed() : heaps,
            new Pruning(null, Exprs.TRUE, slice, whole.isGroup()));
    ScanPlanner.Choice each = scans.choose(scan, access, demand);
    Expr count = Terms.bigint((long) Math.ceil(demand.rows()));
    if (inSequence) {
      double rowsEach = planning.estimates().getRowCount(scan) * whole.part() / heaps.size();
      double share = Math.min(1, (1 + demand.rows() / rowsEach) / heaps.size());
      PlanNode plan = each.path().plan();
      PlanNode sorted =
          each.path().ordered()
              ? plan
              : new PlanNode.Sort(plan, demand.order(), demand.exact() ? count : null);
      double cost = each.path().ordered() ? each.cost() : each.cost() * share;
      return Optional.of(
          new AccessPath(
              new PartitionWise(sorted, slice.slot(), heaps.size(), true), cost, true, false));
    }
    if (!each.path().ordered() || !demand.exact()) {
      return Optional.empty();
    }
    PlanNode firstRows = new PlanNode.Limit(each.path().plan(), null, count, List.of());
    return Optional.of(
        new AccessPath(
            new PartitionWise(firstRows, slice.slot(), heaps.size(), false),
            each.cost() * heaps.size(),
            false,
            true));
  }

  /// Whether the heaps are ranges of the column, and no two of them share a value of it.
  private boolean followsBounds(PgScan scan, int column, SortKey first, List<Integer> heaps) {
    PartitionScheme scheme = planning.partitions().scheme(scan).orElse(null);
    if (scheme == null
        || scheme.nested()
        || scheme.keys().size() > 1
        || !(scheme.bounds() instanceof PartitionBounds.Ranges ranges)) {
      return false;
    }
    PartitionScheme.Key key = scheme.keys().getFirst();
    boolean readsDefault =
        ranges.defaultPartition() >= 0 && heaps.getLast().equals(scheme.heaps().getLast());
    return !readsDefault
        && PartitionPlanner.columnOf(key, scan) == column
        && key.collation() == first.collation();
  }
}
