package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.path.AccessPaths;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.IndexLookup;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.relational.Correlation;
import io.pagewise.optimizer.relational.PgFilter;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgLateral;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.scalar.Equality;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Oids;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Plans hash, index and lateral joins.
final class JoinPlanner {
  /// One input of a join, and the position of each of its key columns.
  private record Side(Planned fragment, int firstColumn, List<Integer> keys) {
    /// The join's logical column at each position.
    List<Integer> columns() {
      return Terms.map(fragment.columns(), column -> column < 0 ? -1 : column + firstColumn);
    }
  }

  /// A join's conditions, sorted by how they are tested.
  private record Conditions(List<Equality> keys, List<Expr> residual) {}

  private final Planning planning;
  private final PhysicalPlanner planner;

  private final ScanPlanner scans;

  JoinPlanner(Planning planning, PhysicalPlanner planner, ScanPlanner scans) {
    this.scans = scans;
    this.planning = planning;
    this.planner = planner;
  }

  Planned build(PgJoin join, BitSet needed, Demand demand) {
    PgRel leftRel = join.input(0);
    PgRel rightRel = join.input(1);
    int split = leftRel.width();
    var conditions = new Conditions(new ArrayList<>(), new ArrayList<>());
    for (Expr test : join.conditions()) {
      Equality.across(test, split, join.width())
          .ifPresentOrElse(conditions.keys()::add, () -> conditions.residual().add(test));
    }
    if (needed.length() <= split && keepsEachLeftRowOnce(join, conditions.keys())) {
      return planner.build(leftRel, needed, demand);
    }
    boolean leftIsSmaller = planner.rows(leftRel) < planner.rows(rightRel);
    PgJoin.Method method =
        join.choice()
            .map(PgJoin.Choice::method)
            .orElse(leftIsSmaller ? PgJoin.Method.HASH_LEFT : PgJoin.Method.HASH_RIGHT);
    BitSet read = Columns.union(needed, Terms.inputs(conditions.residual()));
    Demand ofLeft =
        method == PgJoin.Method.HASH_LEFT || !demand.order().isEmpty()
            ? demand.forAllRows()
            : demand.times(planner.rows(leftRel) / planner.rows(join));
    Side left = side(leftRel, 0, read, Terms.map(conditions.keys(), Equality::left), ofLeft);
    Planned byIndex =
        method == PgJoin.Method.INDEX ? indexJoin(join, left, conditions, read, needed) : null;
    if (byIndex != null) {
      return byIndex;
    }
    Side right =
        side(
            rightRel,
            split,
            read,
            Terms.map(conditions.keys(), Equality::right),
            demand.forAllRows());
    return method == PgJoin.Method.HASH_LEFT
        ? hashJoin(join, mirrored(join.kind()), right, left, conditions, needed)
        : hashJoin(join, join.kind(), left, right, conditions, needed);
  }

  /// Such a join can be left out if nothing reads its right side, as often happens behind a view.
  private boolean keepsEachLeftRowOnce(PgJoin join, List<Equality> keys) {
    var columns = new BitSet();
    for (Equality key : keys) {
      int column = key.plainColumn(key.right());
      if (column >= 0) {
        columns.set(column - join.input(0).width());
      }
    }
    return join.kind() == JoinKind.LEFT
        && planning.estimates().profile(join.input(1)).isUnique(columns);
  }

  private static JoinKind mirrored(JoinKind kind) {
    return switch (kind) {
      case LEFT -> JoinKind.RIGHT;
      case SEMI -> JoinKind.RIGHT_SEMI;
      case ANTI -> JoinKind.RIGHT_ANTI;
      default -> kind;
    };
  }

  private Side side(PgRel rel, int firstColumn, BitSet read, List<Expr> joinKeys, Demand demand) {
    List<Expr> keys = Terms.map(joinKeys, key -> asKey(Terms.shift(key, -firstColumn)));
    BitSet own = read.get(firstColumn, firstColumn + rel.width());
    Planned input = planner.build(rel, Columns.union(own, Terms.inputs(keys)), demand);
    // A column that only a computed key reads need not be kept beside that key.
    List<Expr> plainKeys = keys.stream().filter(Expr.Input.class::isInstance).toList();
    List<Integer> kept = Columns.list(Columns.union(own, Terms.inputs(plainKeys)));
    boolean computes = plainKeys.size() < keys.size();
    var columns = new ArrayList<>(computes ? kept : input.columns());
    List<Expr> all = Terms.columns(input.node().types());
    List<Expr> outputs =
        computes ? Terms.map(kept, column -> all.get(input.position(column))) : all;
    var positions = new ArrayList<Integer>();
    for (Expr key : keys) {
      if (key instanceof Expr.Input column) {
        positions.add(columns.indexOf(column.index()));
      } else {
        positions.add(outputs.size());
        outputs.add(input.restate(key));
        columns.add(-1);
      }
    }
    return new Side(input.project(outputs, columns, planner.rows(rel)), firstColumn, positions);
  }

  /// `varchar` hashes as `text` does, so it needs no column of its own.
  private static Expr asKey(Expr key) {
    Expr bare = Exprs.unlabelled(key);
    boolean alike =
        bare.type().oid() == key.type().oid()
            || (bare.type().oid() == Oids.VARCHAR && key.type().oid() == Oids.TEXT);
    return alike ? bare : key;
  }

  private Planned hashJoin(
      PgJoin join, JoinKind kind, Side probe, Side build, Conditions conditions, BitSet needed) {
    List<Integer> both = Terms.concat(probe.columns(), build.columns());
    List<Integer> yielded =
        switch (kind) {
          case SEMI, ANTI -> probe.columns();
          case RIGHT_SEMI, RIGHT_ANTI -> build.columns();
          default -> both;
        };
    List<Integer> columns = Columns.list(needed);
    var node =
        new PlanNode.HashJoin(
            kind,
            probe.fragment().node(),
            build.fragment().node(),
            keys(conditions.keys(), probe.keys(), build.keys()),
            residual(conditions.residual(), both),
            Terms.map(columns, yielded::indexOf),
            Terms.map(columns, join.types()::get));
    double work = probe.fragment().work() + build.fragment().work() + ownCost(join);
    return Planned.shared(node, columns, work);
  }

  private double ownCost(PgJoin join) {
    double left = planner.rows(join.input(0));
    double right = planner.rows(join.input(1));
    return join.conditions().stream().anyMatch(test -> Equality.of(test).isPresent())
        ? Costs.hashJoin(Math.max(left, right), 0, Math.min(left, right), planner.rows(join))
        : Costs.nestedLoop(left, right, planner.rows(join));
  }

  private @Nullable Planned indexJoin(
      PgJoin join, Side outer, Conditions conditions, BitSet read, BitSet needed) {
    if (!(join.input(1) instanceof PgScan scan)
        || !scan.conditions().stream().allMatch(ScanPlanner::runsInScan)) {
      return null;
    }
    int split = join.input(0).width();
    List<Expr> innerKeys = Terms.map(conditions.keys(), Equality::right);
    List<Integer> inner =
        Columns.list(Columns.union(read, Terms.inputs(innerKeys)).get(split, join.width()));
    var lookupKeys = new ArrayList<AccessPaths.LookupKey>();
    for (Equality key : conditions.keys()) {
      int column = Terms.column(key.right());
      if (column < 0 || key.nullsMatch()) {
        return null;
      }
      lookupKeys.add(
          new AccessPaths.LookupKey(
              inner.indexOf(column - split),
              key.right().type(),
              key.left().type(),
              key.collation()));
    }
    TableAccess access = scans.access(scan, scan.conditions(), inner);
    IndexLookup lookup = planning.paths().lookup(access, lookupKeys).orElse(null);
    if (lookup == null) {
      return null;
    }
    List<Integer> both = Terms.concat(outer.columns(), Terms.map(inner, column -> column + split));
    List<Integer> columns = Columns.list(needed);
    PlanNode node =
        lookup.join(
            join.kind(),
            outer.fragment().node(),
            keys(
                conditions.keys(),
                outer.keys(),
                Terms.map(lookupKeys, AccessPaths.LookupKey::column)),
            residual(conditions.residual(), both),
            Terms.map(columns, both::indexOf),
            Terms.map(columns, join.types()::get));
    return Planned.shared(
        node, columns, outer.fragment().work() + lookup.cost(planner.rows(join.input(0))));
  }

  private static List<PlanNode.JoinKey> keys(
      List<Equality> equalities, List<Integer> left, List<Integer> right) {
    var keys = new ArrayList<PlanNode.JoinKey>();
    for (Equality key : equalities) {
      int i = keys.size();
      keys.add(new PlanNode.JoinKey(left.get(i), right.get(i), key.nullsMatch(), key.collation()));
    }
    return keys;
  }

  private static @Nullable Expr residual(List<Expr> tests, List<Integer> columns) {
    return tests.isEmpty() ? null : Exprs.renumber(Exprs.and(tests), columns::indexOf);
  }

  /// Runs as a lateral join whose right side is a scan for the left row's values.
  Planned rowByRow(PgJoin join, BitSet needed, Demand demand) {
    PgRel left = join.input(0);
    int split = left.width();
    Correlation correlation = Correlation.blank();
    var keys = new ArrayList<Expr>();
    var residual = new ArrayList<Expr>();
    for (Expr test : join.conditions()) {
      if ((join.isSearch() || Equality.across(test, split, join.width()).isPresent())
          && Terms.isRepeatable(test)) {
        keys.add(correlation.inside(test, split, join.width(), planning.ids()::nextSlot));
      } else {
        residual.add(test);
      }
    }
    PgRel right = join.input(1);
    PgScan scan =
        right instanceof PgFilter filter
            ? ((PgScan) filter.input()).where(filter.conditions())
            : (PgScan) right;
    return build(
        new PgLateral(join.kind(), left, scan.where(keys), correlation, residual),
        needed,
        join.isSearch() ? Demand.ALL : demand.times(planner.rows(left) / planner.rows(join)));
  }

  Planned build(PgLateral lateral, BitSet needed, Demand ofLeft) {
    int split = lateral.input(0).width();
    BitSet read = Columns.union(needed, Terms.inputs(lateral.expressions()));
    Side left = side(lateral.input(0), 0, read, List.of(), ofLeft);
    Side right = side(lateral.input(1), split, read, List.of(), Demand.ALL);
    List<Integer> both = Terms.concat(left.columns(), right.columns());
    Planned outer = left.fragment();
    PlanNode inner = planner.gather(right.fragment()).node();
    var node =
        new PlanNode.Lateral(
            lateral.kind(),
            outer.node(),
            inner,
            lateral.correlation().slots(),
            Terms.map(lateral.correlation().arguments(), outer::restate),
            residual(lateral.conditions(), both),
            Terms.concat(outer.node().types(), inner.types()));
    double work = planning.estimates().profile(lateral).cost();
    return new Planned(node, both, work, outer.order(), outer.serial());
  }
}
