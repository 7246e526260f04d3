package io.pagewise.optimizer;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.context.PlannerSettings;
import io.pagewise.optimizer.context.Planning;
import io.pagewise.optimizer.cost.Estimates;
import io.pagewise.optimizer.cost.Statistics;
import io.pagewise.optimizer.equivalence.CachedMemberIndex;
import io.pagewise.optimizer.equivalence.MemberIndex;
import io.pagewise.optimizer.exchange.ExchangePlanner;
import io.pagewise.optimizer.index.IndexPaths;
import io.pagewise.optimizer.partition.Partitions;
import io.pagewise.optimizer.physical.PhysicalPlanner;
import io.pagewise.optimizer.relational.PgRel;
import io.pagewise.optimizer.rule.Optimizer;
import io.pagewise.optimizer.scalar.DerivedCalls;
import io.pagewise.optimizer.scalar.Folder;
import io.pagewise.optimizer.translate.Translator;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.stored.StoredTrees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.jspecify.annotations.Nullable;

/// Plans the queries of one database. Safe for use by many threads.
public final class Planner {
  private static final RexBuilder REX_BUILDER =
      new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT));

  private final Catalog catalog;
  private final int threads;
  private final long cacheBytes;
  private final Supplier<MemberIndex> memberIndexes;
  private final Statistics statistics;
  private final DerivedCalls operators;

  /// @param threads how many workers a query may get, on all nodes together
  /// @param cacheBytes the size of the column cache; 0 if no later query would gain from it
  public Planner(Catalog catalog, int threads, long cacheBytes) {
    this(catalog, threads, cacheBytes, CachedMemberIndex::new);
  }

  /// For scans that always read pages.
  public Planner(Catalog catalog, int threads) {
    this(catalog, threads, 0);
  }

  /// @param memberIndexes how equivalence classes find their members
  public Planner(
      Catalog catalog, int threads, long cacheBytes, Supplier<MemberIndex> memberIndexes) {
    this.cacheBytes = cacheBytes;
    this.catalog = catalog;
    this.threads = threads;
    this.memberIndexes = memberIndexes;
    this.statistics = catalog.cached(Statistics.class, Statistics::new);
    this.operators = new DerivedCalls(catalog.system());
  }

  /// Loads Calcite, which takes a while. A spare thread may call it while the files are opened.
  public static void warmUp() {
    Optimizer.warmUp(newCluster());
  }

  /// @param parameterValues null for a plan that serves any values
  public Plan plan(
      BoundQuery query, SessionState session, @Nullable List<@Nullable Object> parameterValues) {
    long start = System.nanoTime();
    Planning planning = begin(query, session, parameterValues);
    var physical = new PhysicalPlanner(planning);
    Function<PgRel, PlanNode> finish = rel -> physical.plan(Optimizer.optimize(rel, planning));
    PlanNode root = finish.apply(Translator.translate(query.query(), planning, finish));
    return new Plan(
        root,
        physical.expectedRows(),
        physical.definerBodies(),
        !planning.folder().usedExecutionState(),
        catalog,
        System.nanoTime() - start);
  }

  /// The plan with exchanges, where a cluster's executors gain it something. It serves for one
  /// execution.
  public static Plan divide(Plan plan, int executors, SessionState session) {
    var expectedRows = new IdentityHashMap<PlanNode, Double>();
    var definerBodies = new IdentityHashMap<PlanNode, String>();
    plan.expectedRows().forEach(expectedRows::put);
    plan.definerBodies().forEach(definerBodies::put);
    PlanNode root =
        new ExchangePlanner(expectedRows, definerBodies)
            .divide(plan.root(), executors, plan.catalog(), session, REX_BUILDER);
    return new Plan(root, expectedRows, definerBodies, false, plan.catalog(), plan.planningNanos());
  }

  private Planning begin(
      BoundQuery query, SessionState session, @Nullable List<@Nullable Object> parameterValues) {
    PlannerSettings settings = PlannerSettings.of(session, threads);
    var folder = new Folder(catalog, session, operators, parameterValues);
    var partitions = new Partitions(catalog, session, statistics, settings.pruning());
    var estimates =
        new Estimates(
            statistics, cacheBytes, catalog.types(), folder, memberIndexes, partitions::heaps);
    RelOptCluster cluster = newCluster();
    cluster.setMetadataQuerySupplier(() -> estimates);
    Ids ids = query.ids();
    var paths =
        new IndexPaths(
            session,
            folder,
            home -> new StoredTrees(home, new Binder(home, session).resolver(ids)));
    return new Planning(
        catalog, session, settings, ids, operators, folder, estimates, partitions, paths, cluster);
  }

  private static RelOptCluster newCluster() {
    return RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX_BUILDER);
  }
}
