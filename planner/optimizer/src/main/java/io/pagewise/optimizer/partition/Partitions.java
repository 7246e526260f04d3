package io.pagewise.optimizer.partition;

import io.pagewise.engine.partition.Pruner;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.cost.Statistics;
import io.pagewise.optimizer.relational.PgScan;
import io.pagewise.optimizer.scalar.DerivedCalls;
import io.pagewise.optimizer.scalar.Folder;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.stored.StoredTrees;
import io.pagewise.types.system.RelationKind;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// What one statement knows about the partitions of the tables that it scans.
public final class Partitions {
  private final Catalog catalog;
  private final SessionState session;
  private final Statistics statistics;
  private final boolean prunes;
  private final IdentityHashMap<PgScan, List<Integer>> heaps = new IdentityHashMap<>();

  public Partitions(Catalog catalog, SessionState session, Statistics statistics, boolean prunes) {
    this.catalog = catalog;
    this.session = session;
    this.statistics = statistics;
    this.prunes = prunes;
  }

  public Optional<PartitionScheme> scheme(PgScan scan) {
    Catalog home = scan.table().in(catalog);
    Relation table = home.relation(scan.table().relation());
    if (table.kind() != RelationKind.PARTITIONED_TABLE || scan.table().only()) {
      return Optional.empty();
    }
    return Optional.of(
        home.cached(PartitionSchemes.class, PartitionSchemes::new)
            .of(
                table,
                (tree, column) -> readKeys(home, tree, column),
                () -> Exprs.inputs(condition(scan)),
                session::checkCancelled));
  }

  /// The heaps that the scan's constants do not rule out. Partitions come in their bounds' order.
  public List<Integer> heaps(PgScan scan) {
    return heaps.computeIfAbsent(
        scan,
        _ ->
            scheme(scan)
                .map(
                    scheme ->
                        Pruner.heaps(scheme, condition(scan), scan.table().in(catalog).types()))
                .orElseGet(
                    () ->
                        statistics
                            .at(scan.table())
                            .of(scan.table().relation(), scan.table().only())
                            .heaps()));
  }

  /// What the executor needs to prune further, or null if there is no chance of that.
  public @Nullable Pruning pruning(PgScan scan, Pruning.@Nullable Slice slice) {
    PartitionScheme scheme = scheme(scan).orElse(null);
    boolean possible = scheme != null && prunes && heaps(scan).size() > 1;
    return possible || slice != null ? new Pruning(scheme, condition(scan), slice, false) : null;
  }

  /// The scan's conditions over attribute numbers. System columns are never partition keys.
  private Expr condition(PgScan scan) {
    return Exprs.renumber(
        Exprs.and(prunes ? scan.conditions() : List.of()),
        column -> Math.max(0, scan.attributes().get(column)));
  }

  /// Key expressions are folded as the conditions that they must match are.
  private List<Expr> readKeys(Catalog home, String tree, IntFunction<Expr> column) {
    var trees = new StoredTrees(home, new Binder(home, session).resolver());
    var folder = new Folder(home, session, new DerivedCalls(home.system()), null);
    return Terms.map(trees.expressions(tree, column), folder::fold);
  }
}
