package io.pagewise.optimizer.order;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.cost.JoinGraph;
import io.pagewise.optimizer.cost.Profile;
import io.pagewise.optimizer.equivalence.EquivalenceClass;
import io.pagewise.optimizer.path.AccessPath;
import io.pagewise.optimizer.path.AccessPaths;
import io.pagewise.optimizer.path.Demand;
import io.pagewise.optimizer.path.IndexLookup;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.path.TableAccesses;
import io.pagewise.optimizer.relational.Correlation;
import io.pagewise.optimizer.relational.PgJoin;
import io.pagewise.optimizer.relational.PgMultiJoin;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.scalar.Equality;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Prices the ways to join two trees.
final class JoinMethods {

  private final PgMultiJoin join;
  private final JoinGraph graph;
  private final Planning planning;
  private final long inner;

  /// For each member, those that it has a hashable condition with.
  private final long[] keyed;

  /// For each member, its look-ups by the set of classes that supply keys.
  private final List<Map<Long, Optional<IndexLookup>>> lookups = new ArrayList<>();

  private final Map<Search, Double> searches = new HashMap<>();

  private record Search(int member, List<Expr> tests) {}

  JoinMethods(PgMultiJoin join, JoinGraph graph, Planning planning) {
    this.join = join;
    this.graph = graph;
    this.planning = planning;
    this.inner = join.innerMembers();
    this.keyed = new long[graph.size()];
    for (int m = 0; m < keyed.length; m++) {
      lookups.add(new HashMap<>());
      keyed[m] = keyedWith(m);
    }
  }

  JoinTree leaf(int member) {
    Profile profile = graph.member(member);
    double cost = profile.cost();
    double emitCost = 0;
    if (join.input(member) instanceof PgScan scan) {
      emitCost = planning.estimates().emitCost(scan);
      cost += planning.settings().seqScan() ? 0 : Costs.DISABLED;
      if (!scan.conditions().isEmpty()) {
        TableAccess access = access(scan);
        double sequential = cost;
        cost = cheapestScan(access, sequential);
        List<TableAccess> groups = planning.paths().groups(access);
        if (!groups.isEmpty()) {
          cost =
              Math.min(
                  cost,
                  groups.stream().mapToDouble(group -> cheapestScan(group, sequential)).sum());
        }
      }
    }
    return new JoinTree.Leaf(member, profile.rows(), cost, emitCost);
  }

  private double cheapestScan(TableAccess access, double sequential) {
    return planning.paths().scans(access, Demand.ALL).stream()
        .mapToDouble(AccessPath::cost)
        .reduce(sequential * access.part(), Math::min);
  }

  /// The cheapest join of the two, unless `rival` is cheaper still.
  JoinTree cheapest(JoinTree left, JoinTree right, double rows, @Nullable JoinTree rival) {
    planning.session().checkCancelled();
    int first = Long.numberOfTrailingZeros(right.members());
    boolean dependent = (right.members() & inner) == 0;
    JoinKind kind = dependent ? join.members().get(first).kind() : JoinKind.INNER;
    double cost = left.cost() + right.cost();
    PgJoin.Method method = PgJoin.Method.HASH_RIGHT;
    if (!hasKeys(left.members(), right.members())) {
      cost += Costs.nestedLoop(left.rows(), right.rows(), rows);
      double bySearch =
          right instanceof JoinTree.Leaf
              ? left.cost() + left.rows() * (Costs.RESCAN + searchCost(first, left.members()))
              : cost;
      if (bySearch < cost) {
        method = PgJoin.Method.SEARCH;
        cost = bySearch;
      }
    } else {
      boolean dropsUnmatched = kind == JoinKind.INNER || kind == JoinKind.SEMI;
      double passing = dropsUnmatched ? Math.min(left.rows(), rows) : left.rows();
      double own = hashJoin(left, passing, right, rows);
      if (dependent) {
        double matching = Math.min(right.rows(), 4 * Math.max(rows, left.rows()));
        double swapped = hashJoin(right, matching, left, rows);
        method = swapped < own ? PgJoin.Method.HASH_LEFT : method;
        own = Math.min(own, swapped);
      }
      cost += own;
      IndexLookup lookup = right instanceof JoinTree.Leaf ? lookup(first, left.members()) : null;
      double byIndex = lookup == null ? cost : left.cost() + lookup.cost(left.rows());
      if (byIndex < cost) {
        method = PgJoin.Method.INDEX;
        cost = byIndex;
      }
    }
    return rival != null && rival.cost() <= cost
        ? rival
        : new JoinTree.Pair(left, right, method, left.members() | right.members(), rows, cost);
  }

  /// The cost of reading a member's first rows in the order of an index; infinite if none has it.
  double orderedScanCost(int member, Demand demand) {
    List<AccessPath> paths =
        join.input(member) instanceof PgScan scan
            ? planning.paths().scans(access(scan), demand)
            : List.of();
    return paths.stream()
        .filter(AccessPath::ordered)
        .mapToDouble(AccessPath::cost)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /// The join that keeps the order of `left`, or null if the member has no index for it.
  @Nullable JoinTree rowByRow(JoinTree left, int member) {
    IndexLookup lookup = lookup(member, left.members());
    if (lookup == null) {
      return null;
    }
    var right = new JoinTree.Leaf(member, graph.member(member).rows(), 0, 0);
    return new JoinTree.Pair(
        left,
        right,
        PgJoin.Method.ROW_BY_ROW,
        left.members() | right.members(),
        graph.rows(left.members(), left.rows(), right.members(), right.rows()),
        left.cost() + left.rows() * (Costs.RESCAN + lookup.cost(1)));
  }

  /// The cost of finding one outer row's matches by an index; infinite if none serves.
  private double searchCost(int member, long outer) {
    if (!(join.input(member) instanceof PgScan scan)) {
      return Double.POSITIVE_INFINITY;
    }
    List<Expr> tests =
        (join.members().get(member).isInner()
                ? graph.conditions().stream()
                    .filter(condition -> graph.appliesAt(condition, outer, 1L << member))
                    .map(JoinGraph.Condition::test)
                : join.members().get(member).on().stream())
            .filter(Terms::isRepeatable)
            .toList();
    return tests.isEmpty()
        ? Double.POSITIVE_INFINITY
        : searches.computeIfAbsent(new Search(member, tests), search -> priceSearch(scan, search));
  }

  private double priceSearch(PgScan scan, Search search) {
    Correlation outer = Correlation.blank();
    int start = join.start(search.member());
    List<Expr> tests =
        Terms.map(
            search.tests(),
            test -> outer.inside(test, start, start + scan.width(), planning.ids()::nextSlot));
    return cheapestScan(access(scan.where(tests)), Double.POSITIVE_INFINITY);
  }

  /// A scan does not decode the rows that the build side's keys rule out.
  private static double hashJoin(JoinTree probe, double passing, JoinTree build, double rows) {
    double saved =
        probe instanceof JoinTree.Leaf leaf ? (leaf.rows() - passing) * leaf.emitCost() : 0;
    return Costs.hashJoin(probe.rows(), passing, build.rows(), rows) - saved;
  }

  private boolean hasKeys(long left, long right) {
    long candidates = (right & inner) == 0 ? right : right & inner;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      if ((keyed[Long.numberOfTrailingZeros(rest)] & left) != 0) {
        return true;
      }
    }
    return false;
  }

  private long keyedWith(int member) {
    long self = 1L << member;
    long others = 0;
    for (EquivalenceClass equal : graph.classes()) {
      others |= (equal.relations() & self) != 0 ? equal.relations() : 0;
    }
    for (JoinGraph.Condition condition : graph.conditions()) {
      if (condition.hashable() && (condition.members() & self & inner) != 0) {
        others |= condition.members();
      }
    }
    for (Equality key : ownKeys(member)) {
      others |= join.membersOf(key.left());
    }
    return others & ~self;
  }

  private List<Equality> ownKeys(int member) {
    var keys = new ArrayList<Equality>();
    for (Expr test : join.members().get(member).on()) {
      Equality.across(test, join.start(member), join.end(member)).ifPresent(keys::add);
    }
    return keys;
  }

  private @Nullable IndexLookup lookup(int member, long outer) {
    long classes = 0;
    for (int c = 0; c < Math.min(Long.SIZE, graph.classes().size()); c++) {
      classes |= graph.classes().get(c).spans(outer, 1L << member) ? 1L << c : 0;
    }
    Optional<IndexLookup> known = lookups.get(member).get(classes);
    if (known == null) {
      known = findLookup(member, outer);
      lookups.get(member).put(classes, known);
    }
    return known.orElse(null);
  }

  private Optional<IndexLookup> findLookup(int member, long outer) {
    if (!(join.input(member) instanceof PgScan scan)) {
      return Optional.empty();
    }
    List<Equality> equalities = ownKeys(member);
    for (EquivalenceClass equal : graph.classes()) {
      if (equal.spans(outer, 1L << member)) {
        Expr left = equal.within(outer).getFirst().value();
        Expr right = equal.within(1L << member).getFirst().value();
        equalities.add(new Equality(left, right, false, equal.collation()));
      }
    }
    var keys = new ArrayList<AccessPaths.LookupKey>();
    for (Equality key : equalities) {
      int column = Terms.column(key.right());
      if (column >= 0 && !key.nullsMatch()) {
        keys.add(
            new AccessPaths.LookupKey(
                column - join.start(member),
                key.right().type(),
                key.left().type(),
                key.collation()));
      }
    }
    return keys.isEmpty() ? Optional.empty() : planning.paths().lookup(access(scan), keys);
  }

  private TableAccess access(PgScan scan) {
    List<Integer> all = IntStream.range(0, scan.width()).boxed().toList();
    return TableAccesses.of(scan, scan.conditions(), all, planning.estimates());
  }
}
