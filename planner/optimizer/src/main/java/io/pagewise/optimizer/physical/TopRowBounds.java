package io.pagewise.optimizer.physical;

import io.pagewise.engine.plan.BlockSearch;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.TypeSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Lets the scan under a top-N drop most rows before it decodes their other columns. The Nth best
/// key among the table's first blocks is one that every row of the result must reach.
final class TopRowBounds {
  private static final double FEWEST_ROWS = 300_000;
  private static final int FEWEST_COLUMNS = 4;
  private static final long MOST_KEPT = 200;
  private static final int SAMPLED_BLOCKS = 128;

  private final Planning planning;
  private final PhysicalPlanner planner;

  TopRowBounds(Planning planning, PhysicalPlanner planner) {
    this.planning = planning;
    this.planner = planner;
  }

  /// The sort's input, with that test if it pays.
  PlanNode input(PlanNode.Sort sort, Expr count) {
    if (!(sort.input() instanceof SeqScan scan
        && count instanceof Expr.Constant(Long kept, _)
        && kept >= 1
        && kept <= MOST_KEPT
        && gains(scan))) {
      return sort.input();
    }
    SortKey key = sort.keys().getFirst();
    var column = new Expr.Input(key.column(), scan.types().get(key.column()));
    Optional<String> last = lastValue(column.type().oid(), key.descending());
    if (last.isEmpty()) {
      return scan;
    }
    Object loosest =
        planning
            .catalog()
            .types()
            .codec(column.type().oid())
            .fromText(last.get(), -1, TypeSettings.defaults());
    Expr bound =
        new Expr.Coalesce(
            List.of(
                nthOfSample(scan, column, key, kept), new Expr.Constant(loosest, column.type())),
            column.type());
    Expr reaches = planning.operators().call(key.descending() ? ">=" : "<=", column, bound);
    Expr test = new Expr.Or(List.of(reaches, new Expr.IsNull(column, false, false)));
    SeqScan bounded =
        with(scan, Exprs.and(Terms.concat(Exprs.conjuncts(scan.filter()), List.of(test))), null);
    planner.expectedRows().put(bounded, planner.expectedRows().get(scan));
    return bounded;
  }

  /// The sample is read once, so its conditions must not change between the scan's runs.
  private boolean gains(SeqScan scan) {
    Pruning pruning = scan.pruning();
    return scan.outputs() >= FEWEST_COLUMNS
        && planner.expectedRows().getOrDefault(scan, 0.0) >= FEWEST_ROWS
        && scan.search() == null
        && scan.heaps().size() <= SAMPLED_BLOCKS
        && (pruning == null || pruning.slice() == null)
        && Exprs.conjuncts(scan.filter()).stream()
            .noneMatch(
                term ->
                    Exprs.isVolatile(term)
                        || Exprs.contains(
                            term,
                            part -> part instanceof Expr.Variable || part instanceof Expr.Subplan));
  }

  private static Optional<String> lastValue(int type, boolean descending) {
    return Optional.ofNullable(
        switch (type) {
          case Oids.INT2 -> Long.toString(descending ? Short.MIN_VALUE : Short.MAX_VALUE);
          case Oids.INT4 -> Long.toString(descending ? Integer.MIN_VALUE : Integer.MAX_VALUE);
          case Oids.INT8 -> Long.toString(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
          case Oids.DATE, Oids.TIMESTAMP, Oids.TIMESTAMPTZ -> descending ? "-infinity" : "infinity";
          case Oids.NUMERIC, Oids.FLOAT4, Oids.FLOAT8 -> descending ? "-Infinity" : "NaN";
          default -> null;
        });
  }

  private static Expr nthOfSample(SeqScan scan, Expr.Input column, SortKey key, long kept) {
    var end =
        new Expr.Constant(
            (long) (SAMPLED_BLOCKS / scan.heaps().size()) << Short.SIZE, TypeRef.of(Oids.TID));
    SeqScan sample =
        with(
            scan,
            scan.filter(),
            new BlockSearch.ByTid(
                List.of(new IndexScan.Condition(0, IndexScan.Test.LESS, List.of(end)))));
    var best =
        new PlanNode.Sort(
            new PlanNode.Project(sample, List.of(column)),
            List.of(new SortKey(0, key.descending(), key.nullsFirst(), 0)),
            Terms.bigint(kept));
    var nth = new PlanNode.Limit(best, Terms.bigint(kept - 1), Terms.bigint(1), List.of());
    return new Expr.Subplan(
        Expr.SubqueryKind.SCALAR, nth, List.of(), List.of(), List.of(), null, column.type());
  }

  private static SeqScan with(SeqScan scan, @Nullable Expr filter, @Nullable BlockSearch search) {
    return new SeqScan(
        scan.table(),
        scan.alias(),
        scan.heaps(),
        scan.attributes(),
        scan.attributeTypes(),
        filter,
        scan.outputs(),
        scan.pruning(),
        search);
  }
}
