package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.cost.Profile;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.path.TableAccesses;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.relational.Renumbering;
import io.pagewise.optimizer.scalar.Equality;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Chooses how to read a table.
final class ScanPlanner {
  /// An access path, with the cost of any sort that it leaves to its reader.
  record Choice(AccessPath path, double cost) {}

  private final Planning planning;
  private final PhysicalPlanner planner;
  private final PartitionPlanner partitions;

  ScanPlanner(Planning planning, PhysicalPlanner planner, PartitionPlanner partitions) {
    this.planning = planning;
    this.planner = planner;
    this.partitions = partitions;
  }

  /// A subquery for each row is left to a filter above the scan, so that it sees the fewest rows.
  static boolean runsInScan(Expr condition) {
    return !Terms.hasRowSubplan(condition);
  }

  Planned build(PgScan scan, BitSet needed, Demand demand) {
    var own = new ArrayList<Expr>();
    var later = new ArrayList<Expr>();
    scan.conditions().forEach(test -> (runsInScan(test) ? own : later).add(test));
    List<SortKey> alike = Renumbering.renumber(demand.order(), column -> equalColumn(column, own));
    List<Integer> columns =
        Columns.list(
            Columns.union(Columns.union(needed, Terms.inputs(later)), Renumbering.inputs(alike)));
    Demand enough = later.isEmpty() ? demand : demand.times(2);
    List<SortKey> wanted = Renumbering.renumber(demand.order(), columns::indexOf);
    AccessPath path = best(scan, own, columns, enough.inOrder(wanted));
    if (!path.ordered() && !alike.equals(demand.order())) {
      AccessPath other =
          best(scan, own, columns, enough.inOrder(Renumbering.renumber(alike, columns::indexOf)));
      path = other.ordered() ? other : path;
    }
    List<SortKey> order = path.ordered() ? wanted : List.of();
    // Under a LIMIT, workers would each read ahead in vain.
    boolean serial = !path.divisible() || (!order.isEmpty() && Double.isFinite(demand.rows()));
    var fragment = new Planned(path.plan(), columns, path.cost(), order, serial);
    double rows = planner.rows(scan);
    planner.expect(path.plan(), rows);
    return planner.filter(order.isEmpty() ? fragment : planner.gather(fragment), later, rows);
  }

  /// Another column that the conditions make sort just as this one does, or else this one.
  private static int equalColumn(int column, List<Expr> conditions) {
    for (Expr condition : conditions) {
      Equality equal = Equality.across(condition, column, column + 1).orElse(null);
      if (equal != null
          && equal.plainColumn(equal.right()) == column
          && equal.plainColumn(equal.left()) >= 0) {
        return equal.plainColumn(equal.left());
      }
    }
    return column;
  }

  /// @param demand its order is by positions in `columns`
  AccessPath best(PgScan scan, List<Expr> conditions, List<Integer> columns, Demand demand) {
    TableAccess access = access(scan, conditions, columns);
    Choice whole = inOnePlan(scan, access, columns, demand);
    List<TableAccess> groups =
        conditions.isEmpty() && !isFirstRows(demand) ? List.of() : planning.paths().groups(access);
    if (groups.isEmpty()) {
      return whole.path();
    }
    Choice apart = groupByGroup(scan, groups, columns, demand);
    return (apart.cost() < whole.cost() ? apart : whole).path();
  }

  private static boolean isFirstRows(Demand demand) {
    return !demand.order().isEmpty() && Double.isFinite(demand.rows());
  }

  private Choice inOnePlan(PgScan scan, TableAccess access, List<Integer> columns, Demand demand) {
    Choice whole = choose(scan, access, demand);
    if (access.heaps().size() < 2 || !isFirstRows(demand)) {
      return whole;
    }
    return new OrderedPartitions(planning, this)
        .path(scan, access, columns, demand)
        .filter(path -> path.cost() < whole.cost())
        .map(path -> new Choice(path, path.cost()))
        .orElse(whole);
  }

  /// Each group is read in its own way. One that has the order gives only its first rows.
  private Choice groupByGroup(
      PgScan scan, List<TableAccess> groups, List<Integer> columns, Demand demand) {
    boolean limited = isFirstRows(demand) && demand.exact();
    Demand ofEach = limited || demand.order().isEmpty() ? demand : Demand.ALL;
    var plans = new ArrayList<PlanNode>();
    double rows = planner.rows(scan);
    double work = 0;
    double cost = ofEach.equals(demand) ? 0 : Costs.sort(rows, demand.rows());
    boolean divisible = true;
    boolean indexed = false;
    for (TableAccess group : groups) {
      Choice choice = inOnePlan(scan, group, columns, ofEach);
      PlanNode plan = choice.path().plan();
      planner.expect(plan, rows * group.part());
      boolean cut = limited && choice.path().ordered();
      plans.add(
          cut
              ? new PlanNode.Limit(
                  plan, null, Terms.bigint((long) Math.ceil(demand.rows())), List.of())
              : plan);
      work += choice.path().cost();
      cost += choice.cost();
      divisible &= !cut && choice.path().divisible();
      indexed |= !(plan instanceof SeqScan plain && plain.search() == null);
    }
    var append = new PlanNode.Append(plans, plans.getFirst().types());
    return new Choice(
        new AccessPath(append, work, false, divisible), indexed ? cost : Double.POSITIVE_INFINITY);
  }

  TableAccess access(PgScan scan, List<Expr> conditions, List<Integer> columns) {
    TableAccess access = TableAccesses.of(scan, conditions, columns, planning.estimates());
    return access.with(
        access.heaps(), planning.partitions().pruning(scan, partitions.currentSlice()));
  }

  Choice choose(PgScan scan, TableAccess access, Demand demand) {
    Profile profile = planning.estimates().profile(scan);
    boolean sorts = !demand.order().isEmpty();
    double sort = sorts ? Costs.sort(profile.rows() * access.part(), demand.rows()) : 0;
    double share = sorts ? 1 : Math.min(1, demand.rows() / profile.rows() / access.part());
    var sequential =
        new AccessPath(access.seqScan(null), profile.cost() * access.part() * share, false, true);
    double penalty = planning.settings().seqScan() ? 0 : Costs.DISABLED;
    var best = new Choice(sequential, sequential.cost() + sort + penalty);
    for (AccessPath path : planning.paths().scans(access, demand)) {
      double cost = path.cost() + (path.ordered() ? 0 : sort);
      best = cost < best.cost() ? new Choice(path, cost) : best;
    }
    return best;
  }
}
