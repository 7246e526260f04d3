package io.pagewise.server.session;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.optimizer.Plan;
import io.pagewise.server.format.Column;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.types.cache.RetainedSize;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A bound query, with the plan that its executions share. Safe for use by many sessions.
final class CompiledQuery {
  /// How many plans are made for given parameters before one for all parameters is tried.
  private static final int CUSTOM_PLANS = 3;

  private static final int FEW_ENTRIES = 20_000;
  private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final ServedDatabase database;
  private final BoundQuery bound;
  private final long boundBytes;
  private final Consumer<CompiledQuery> onGrowth;
  private final List<Column> columns;
  private final Set<String> customShapes = ConcurrentHashMap.newKeySet();
  private final AtomicLong customPlans = new AtomicLong();
  private volatile @Nullable Plan shared;
  private volatile long sharedBytes;
  private volatile @Nullable Boolean quick;

  /// A query that no cache holds.
  CompiledQuery(ServedDatabase database, BoundQuery bound) {
    this(database, bound, _ -> {});
  }

  /// @param onGrowth told when [#bytes] has grown
  CompiledQuery(ServedDatabase database, BoundQuery bound, Consumer<CompiledQuery> onGrowth) {
    this.database = database;
    this.bound = bound;
    this.onGrowth = onGrowth;
    boundBytes = RetainedSize.of(bound);
    Types types = database.catalog().types();
    columns =
        bound.query().outputs().stream()
            .map(
                output ->
                    Column.of(
                        output.name(),
                        output.value().type(),
                        types,
                        output.table(),
                        output.attribute()))
            .toList();
  }

  ServedDatabase database() {
    return database;
  }

  BoundQuery bound() {
    return bound;
  }

  List<Column> columns() {
    return columns;
  }

  Plan plan(SessionContext session, List<@Nullable Object> parameters) {
    Plan plan = shared;
    if (plan != null) {
      return plan;
    }
    String mode = session.values().get("plan_cache_mode");
    if (parameters.isEmpty() || mode.equals("force_generic_plan")) {
      plan = database.planner().plan(bound, session, parameters.isEmpty() ? parameters : null);
      if (plan.reusable()) {
        share(plan);
      }
      return plan;
    }
    plan = database.planner().plan(bound, session, parameters);
    if (mode.equals("auto") && customPlans.get() < CUSTOM_PLANS) {
      customShapes.add(shape(plan.root()));
      if (customPlans.incrementAndGet() == CUSTOM_PLANS) {
        tryGenericPlan(session);
      }
    }
    return plan;
  }

  /// Planning can be skipped if knowing the parameters has never changed the plan's shape.
  private void tryGenericPlan(SessionContext session) {
    Plan generic = database.planner().plan(bound, session, null);
    if (generic.reusable() && customShapes.equals(Set.of(shape(generic.root())))) {
      share(generic);
    }
  }

  /// Planning folds constants, so a short text can have a huge plan. That one is made anew each
  /// time, since prepared statements would hold it even if the cache did not.
  private void share(Plan plan) {
    // The catalog keeps each table's scheme, which may list thousands of partitions.
    long planBytes = RetainedSize.of(plan, PartitionScheme.class);
    if (database.mayKeep(planBytes)) {
      sharedBytes = planBytes;
      shared = plan;
      onGrowth.accept(this);
    }
  }

  /// The heap that the bound query and its shared plan hold.
  long bytes() {
    return boundBytes + sharedBytes;
  }

  private static String shape(PlanNode node) {
    String inputs =
        node.inputs().stream().map(CompiledQuery::shape).collect(Collectors.joining(","));
    return node.getClass().getSimpleName() + "(" + inputs + ")";
  }

  /// Whether it is so short that handing it to another thread would show: by its last execution, or
  /// before the first, by its plan.
  boolean quick(Plan plan) {
    Boolean measured = quick;
    return measured != null ? measured : readsFewEntries(plan.root());
  }

  private static boolean readsFewEntries(PlanNode node) {
    return node instanceof IndexScan scan
        ? scan.expectedRows() <= FEW_ENTRIES
        : !node.inputs().isEmpty()
            && node.inputs().stream().allMatch(CompiledQuery::readsFewEntries);
  }

  void ranFor(long nanoseconds) {
    quick = nanoseconds < QUICK_NANOS;
  }
}
