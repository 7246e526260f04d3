package io.pagewise.optimizer.path;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.optimizer.cost.Estimates;
import io.pagewise.optimizer.cost.Profile;
import io.pagewise.optimizer.cost.Selectivity;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;

/// Turns a logical scan into the request that access paths answer.
public final class TableAccesses {
  private record Ranked(Expr condition, double rank) {}

  private TableAccesses() {}

  /// @param outputs the scan's columns to emit, in order
  public static TableAccess of(
      PgScan scan, List<Expr> conditions, List<Integer> outputs, Estimates estimates) {
    Profile whole = estimates.unfiltered(scan);
    var columns = new ArrayList<>(outputs);
    BitSet tested = Terms.inputs(conditions);
    outputs.forEach(tested::clear);
    tested.stream().forEach(columns::add);
    return new TableAccess(
        estimates.handle(scan),
        estimates.table(scan),
        scan.table().alias(),
        estimates.heaps(scan),
        Terms.map(columns, scan.attributes()::get),
        Terms.map(columns, scan.types()::get),
        Terms.map(
            inTestingOrder(conditions, whole, estimates.selectivity()),
            condition -> Exprs.renumber(condition, columns::indexOf)),
        outputs.size(),
        new Profile(whole.rows(), 0, Terms.map(columns, whole.columns()::get), List.of()),
        estimates.selectivity(),
        null,
        1);
  }

  /// Cheap and selective conditions first. Those that can raise an error come last and as written,
  /// so that `b <> 0 AND a / b > 1` stays safe; subqueries come after even those.
  public static List<Expr> inTestingOrder(
      List<Expr> conditions, Profile input, Selectivity selectivity) {
    if (conditions.size() < 2) {
      return conditions;
    }
    var byColumns = new HashMap<BitSet, List<Expr>>();
    for (Expr condition : conditions) {
      byColumns.computeIfAbsent(Exprs.inputs(condition), _ -> new ArrayList<>()).add(condition);
    }
    // Tests of one column are ranked together, as the two ends of a range are selective only so.
    var fractions = new HashMap<BitSet, Double>();
    byColumns.forEach((columns, tests) -> fractions.put(columns, selectivity.of(tests, input)));
    var ranked = new ArrayList<Ranked>();
    for (Expr condition : conditions) {
      double dropped = 1.001 - fractions.getOrDefault(Exprs.inputs(condition), 1.0);
      double rank = Terms.cost(condition) / dropped;
      if (Terms.mayFail(condition)) {
        rank = Terms.hasSubplan(condition) ? Double.POSITIVE_INFINITY : Double.MAX_VALUE;
      }
      ranked.add(new Ranked(condition, rank));
    }
    ranked.sort(Comparator.comparingDouble(Ranked::rank));
    return Terms.map(ranked, Ranked::condition);
  }
}
