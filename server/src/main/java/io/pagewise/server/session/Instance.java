package io.pagewise.server.session;

import io.pagewise.engine.Engine;
import io.pagewise.engine.EngineOptions;
import io.pagewise.engine.runtime.Delegate;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.optimizer.Plan;
import io.pagewise.optimizer.Planner;
import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.SourceOptions;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.access.Roles;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.SharedBudget;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.system.DatabaseRow;
import io.pagewise.types.system.RoleRow;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// One open data directory, the engine that queries it, and its sessions.
public final class Instance implements AutoCloseable {
  /// Parsing, binding and planning recurse as deep as a statement nests.
  public static final long STACK_BYTES = 64L << 20;

  private static final long MOST_PARSED_BYTES = 32L << 20;

  /// A syntax tree grows with its text, and takes this much for one as dense as `a,a,a`.
  private static final int TREE_BYTES_PER_CHARACTER = 64;

  private final History history;

  private final Engine engine;

  private final SourceDefaults defaults;
  private final long startTime = Timeline.of(Instant.now());
  private final Map<Integer, Session> sessions = new ConcurrentHashMap<>();
  private final AtomicInteger lastProcessId = new AtomicInteger();
  private final BoundedCache<String, List<Statement>> parsed =
      new BoundedCache<>(
          BoundedCache.heapShare(32, MOST_PARSED_BYTES),
          (sql, _) -> (long) TREE_BYTES_PER_CHARACTER * sql.length());
  private final SharedBudget<ServedDatabase.Key, CompiledQuery> queryBudget =
      ServedDatabase.newBudget();
  private final ExecutorService producers =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("pagewise-query-", 1).daemon().stackSize(STACK_BYTES).factory());
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().name("pagewise-timer").daemon().factory());

  private volatile @Nullable Cluster cluster;

  /// @param facts values of fixed settings that the front door knows, such as `port`
  public Instance(SourceOptions source, EngineOptions options, Map<String, String> facts) {
    history = History.open(source);
    try {
      var _ = history.latest();
      defaults = new SourceDefaults(history, facts);
      engine = new Engine(options, history.quota());
    } catch (RuntimeException e) {
      history.close();
      throw e;
    }

    timer.setRemoveOnCancelPolicy(true);
    var _ =
        timer.scheduleWithFixedDelay(
            this::sweep, ClientWatch.SWEEP_MILLIS, ClientWatch.SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void sweep() {
    try {
      for (Session session : sessions.values()) {
        if (session.busy()) {
          session.context().clientWatch().remind();
        }
      }
    } catch (OutOfMemoryError _) {
      // One statement may fill the heap for a moment, and a task that throws never runs again.
    }
  }

  /// Opens a session, which the calling thread then owns.
  public Session connect(Login login, Client client) {
    var viewpoint = new Viewpoint(history);
    try {
      var session =
          new Session(
              new SessionContext(this, login, lastProcessId.incrementAndGet(), client, viewpoint),
              client);
      sessions.put(session.context().processId(), session);
      return session;
    } finally {
      viewpoint.end(false);
    }
  }

  /// Has executor nodes help with queries. Call it before the first session, and close the cluster
  /// before this instance.
  ///
  /// @param count how many there are at present
  public void useExecutors(IntSupplier count, Delegate exchanges) {
    cluster = new Cluster(count, exchanges);
  }

  private record Cluster(IntSupplier executors, Delegate exchanges) {}

  /// The plan as it should run now: with exchanges, if executors gain it something.
  Plan divide(Plan plan, SessionState session) {
    Cluster nodes = cluster;
    int executors = nodes == null ? 0 : nodes.executors().getAsInt();
    return executors == 0 ? plan : Planner.divide(plan, executors, session);
  }

  public QueryContext newQuery(
      Catalog catalog, SessionState session, List<@Nullable Object> parameters) {
    QueryContext query = engine.newQuery(catalog, session, parameters);
    Cluster nodes = cluster;
    if (nodes != null) {
      query.delegateTo(nodes.exchanges());
    }
    return query;
  }

  /// The point that a transaction gets if it begins now.
  public Snapshot snapshot() {
    return history.latest();
  }

  public History history() {
    return history;
  }

  public Engine engine() {
    return engine;
  }

  /// What start-up should tell the user about the source's settings.
  public List<String> remarks() {
    return defaults.remarks();
  }

  /// The name of the role that made the cluster.
  public String superuser() {
    return superuser(snapshot());
  }

  public static String superuser(Snapshot snapshot) {
    return RoleRow.find(snapshot.sharedTables(), Roles.BOOTSTRAP_SUPERUSER).orElseThrow().name();
  }

  /// The databases that are no templates, by name.
  public List<String> userDatabases() {
    return userDatabases(snapshot());
  }

  public static List<String> userDatabases(Snapshot snapshot) {
    return DatabaseRow.all(snapshot.sharedTables()).stream()
        .filter(row -> !row.isTemplate())
        .map(DatabaseRow::name)
        .sorted()
        .toList();
  }

  public Collection<Session> sessions() {
    return sessions.values().stream().filter(Session::isListed).toList();
  }

  public Optional<Session> session(int processId) {
    return Optional.ofNullable(sessions.get(processId));
  }

  void forget(Session session) {
    sessions.remove(session.context().processId());
  }

  /// It is kept in its catalog, so its plans serve that snapshot alone and go with it.
  ServedDatabase database(Snapshot snapshot, String name) {
    return snapshot
        .catalog(name)
        .cached(
            ServedDatabase.class,
            catalog ->
                new ServedDatabase(
                    catalog, plannedWorkers(), engine.options().cacheBytes(), queryBudget));
  }

  /// With executors, plans are parallel however few threads this process has.
  private int plannedWorkers() {
    int threads = engine.options().threads();
    return cluster == null ? threads : Math.max(2, threads);
  }

  List<Statement> parse(String sql) {
    return parsed.get(sql, Parser::parse);
  }

  SourceDefaults defaults() {
    return defaults;
  }

  long startTime() {
    return startTime;
  }

  ExecutorService producers() {
    return producers;
  }

  Future<?> schedule(Runnable action, long milliseconds) {
    return timer.schedule(action, milliseconds, TimeUnit.MILLISECONDS);
  }

  /// Close the sessions first. This waits for their queries, which read mapped files, to stop.
  @Override
  public void close() {
    timer.shutdownNow();
    producers.close();
    try {
      engine.close();
    } finally {
      history.close();
    }
  }
}
