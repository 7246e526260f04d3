package io.pagewise.server.session;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.scan.ScanProgress;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.server.format.Column;
import io.pagewise.server.temporary.Temporaries;
import io.pagewise.source.file.Progress;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One client's conversation. One thread drives it; others may only look, [#cancel] or
/// [#terminate].
///
/// A front door calls [#prepare], [#bind] and [#execute] for each statement, [#fail] after any
/// error, and [#sync] when it is about to wait for the client again.
public final class Session implements AutoCloseable {
  /// What `pg_stat_activity` shows of the latest statement.
  record Activity(boolean running, String text, long started, long changed) {}

  private final SessionContext context;
  private final Client client;
  private final Portals portals = new Portals();
  private final Transaction transaction;
  private final Commands commands;
  private final SessionWorkshop workshop;
  private final Temporaries temporaries;
  private final Map<String, Prepared> statements = new ConcurrentHashMap<>();
  private final long connected = Timeline.of(Instant.now());
  private volatile Activity activity = new Activity(false, "", connected, connected);
  private volatile @Nullable QueryContext watched;
  private volatile boolean listed = true;

  Session(SessionContext context, Client client) {
    this.context = context;
    this.client = client;
    workshop = new SessionWorkshop(this);
    temporaries = new Temporaries(workshop);
    transaction =
        new Transaction(
            context,
            portals,
            () -> statements.values().forEach(Prepared::unbind),
            this::releaseUnused);
    commands = new Commands(this);
  }

  /// Takes a string from the client, which starts the statement's clock.
  public List<Statement> parse(String sql) {
    begin(sql);
    return context.instance().parse(sql);
  }

  /// @param statement null for an empty string
  /// @param parameterTypes OIDs, with 0 for a type that is to be inferred
  public Prepared prepare(String sql, @Nullable Statement statement, List<Integer> parameterTypes) {
    enter(statement);
    return stoppably(() -> new Prepared(sql, statement, parameterTypes, false, this));
  }

  /// Keeps a statement under a name. The empty name's is replaced.
  public void keep(String name, Prepared prepared) {
    if (!name.isEmpty() && statements.containsKey(name)) {
      throw new PagewiseException(
          SqlState.DUPLICATE_PREPARED_STATEMENT,
          "prepared statement \"" + name + "\" already exists");
    }
    statements.put(name, prepared);
  }

  public Prepared statement(String name) {
    Prepared prepared = statements.get(name);
    if (prepared == null) {
      throw new PagewiseException(
          SqlState.INVALID_SQL_STATEMENT_NAME,
          (name.isEmpty() ? "unnamed prepared statement" : "prepared statement \"" + name + "\"")
              + " does not exist");
    }
    return prepared;
  }

  public void forget(String name) {
    statements.remove(name);
  }

  /// Makes a portal.
  ///
  /// @param parameters reads the values, once the transaction that `'now'` means is open
  /// @param formats the protocol's format codes for the result
  public Portal bind(
      String name, Prepared prepared, Supplier<List<@Nullable Object>> parameters, int[] formats) {
    begin(prepared.text());
    enter(prepared.statement());
    var portal =
        new Portal(prepared, stoppably(parameters), formats, false, context.statementStart());
    int width =
        formats.length > 1
            ? commands.columns(prepared).map(List::size).orElse(formats.length)
            : formats.length;
    if (width != formats.length) {
      throw new PagewiseException(
          SqlState.PROTOCOL_VIOLATION,
          "bind message has "
              + formats.length
              + " result formats but query has "
              + width
              + " columns");
    }
    portals.add(name, portal);
    return portal;
  }

  /// The columns of a statement's result, if it has one.
  public Optional<List<Column>> describe(Prepared prepared) {
    enter(null);
    Optional<List<Column>> columns = stoppably(() -> commands.columns(prepared));
    if (columns.isPresent() && transaction.status() == Transaction.Status.FAILED) {
      throw aborted();
    }
    return columns;
  }

  /// Runs a portal until it has yielded `limit` rows. Returns the command's tag, or is empty if the
  /// limit came first.
  public Optional<String> execute(Portal portal, long limit, ResultSink sink) {
    if (!activity.running()) {
      begin(portal.prepared().text());
    }
    enter(portal.prepared().statement());
    try {
      return stoppably(() -> commands.run(portal, limit, sink));
    } catch (RuntimeException | Error e) {
      portal.close();
      throw e;
    } finally {
      watched = null;
    }
  }

  /// Runs one step of a statement, which a cancel request or the timeout ends.
  private <T> T stoppably(Supplier<T> step) {
    long timeout = context.values().number("statement_timeout");
    Future<?> alarm =
        timeout == 0
            ? null
            : context.instance().schedule(() -> cancel("statement timeout"), timeout);
    try {
      return Stoppable.onBehalfOf(context, step);
    } finally {
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
  }

  /// Runs one statement of a query string to its end, and returns its tag.
  ///
  /// @param several whether the string has other statements, which makes it a block of sorts
  public String run(String sql, Statement statement, boolean several, ResultSink sink) {
    Prepared prepared = prepare(sql, statement, List.of());
    if (!prepared.parameterTypes().isEmpty()) {
      throw new PagewiseException(SqlState.UNDEFINED_PARAMETER, "there is no parameter $1");
    }
    commands.setImplicitBlock(several);
    try {
      return execute(
              new Portal(prepared, List.of(), new int[0], false, context.statementStart()),
              Long.MAX_VALUE,
              sink)
          .orElseThrow();
    } finally {
      commands.setImplicitBlock(false);
    }
  }

  /// Runs a statement about a temporary table, and refuses any other write.
  String write(Statement.Write write, Portal portal, ResultSink sink) {
    return temporaries.run(write, workshop.input(portal, sink));
  }

  Temporaries temporaries() {
    return temporaries;
  }

  private void releaseUnused() {
    if (portals.isEmpty()) {
      temporaries.sweep();
    }
  }

  public void fail() {
    transaction.fail();
  }

  /// Commits an implicit transaction, and goes idle.
  public void sync() {
    transaction.finishImplicit();
    if (activity.running()) {
      activity =
          new Activity(false, activity.text(), activity.started(), Timeline.of(Instant.now()));
    }
  }

  /// Cancels the running statement, if there is one, "due to" the given cause.
  public void cancel(String cause) {
    stop(new PagewiseException(SqlState.QUERY_CANCELED, "canceling statement due to " + cause));
  }

  /// Cancels the running statement and ends the connection.
  public void terminate() {
    PagewiseException reason = shutdownError();
    client.disconnect(reason);
    stop(reason);
  }

  public static PagewiseException shutdownError() {
    return new PagewiseException(
        SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command");
  }

  private void stop(PagewiseException reason) {
    context.setCancellation(reason);
    QueryContext running = watched;
    if (running != null) {
      running.cancel(reason);
    }
  }

  private void begin(String text) {
    if (!activity.running()) {
      context.setCancellation(null);
    }
    context.beginStatement();
    activity = new Activity(true, text, context.statementStart(), context.statementStart());
  }

  private void enter(@Nullable Statement statement) {
    boolean endsFailure =
        statement == null
            || statement instanceof Statement.Commit
            || statement instanceof Statement.Rollback
            || statement instanceof Statement.RollbackTo;
    if (transaction.status() == Transaction.Status.FAILED && !endsFailure) {
      throw aborted();
    }
    try {
      transaction.enter();
    } catch (PagewiseException e) {
      // Its role, its right to the past or its database is gone at the newest point.
      client.disconnect(e);
      throw e;
    }
  }

  private static PagewiseException aborted() {
    return new PagewiseException(
        SqlState.IN_FAILED_SQL_TRANSACTION,
        "current transaction is aborted, commands ignored until end of transaction block");
  }

  public QueryContext newQuery(Catalog catalog, List<@Nullable Object> parameters) {
    context.checkCancelled();
    context.instance().history().checkUnchanged();
    QueryContext query = context.instance().newQuery(catalog, context, parameters);
    watch(query);
    return query;
  }

  /// Makes a query the one that a cancel request stops.
  void watch(QueryContext query) {
    watched = query;
    PagewiseException reason = context.cancellation();
    if (reason != null) {
      query.cancel(reason);
    }
  }

  /// Tells how far the scans of the running query have come.
  public void reportProgress(Progress progress) {
    QueryContext running = watched;
    if (running != null) {
      ScanProgress scans = ScanProgress.of(running);
      progress.update("Scanning", scans.bytesDone(), scans.bytesTotal());
    }
  }

  /// Whether a statement has run in the last stretch of time.
  public boolean workedWithin(Duration time) {
    Activity latest = activity;
    return latest.running()
        || (latest.changed() != connected
            && latest.changed() > Timeline.of(Instant.now().minus(time)));
  }

  /// Hides a session that serves no client from views and metrics.
  public void unlist() {
    listed = false;
  }

  boolean isListed() {
    return listed;
  }

  public boolean busy() {
    return activity.running();
  }

  public SessionContext context() {
    return context;
  }

  public Transaction transaction() {
    return transaction;
  }

  public Portals portals() {
    return portals;
  }

  Client client() {
    return client;
  }

  Map<String, Prepared> statements() {
    return statements;
  }

  Activity activity() {
    return activity;
  }

  long connected() {
    return connected;
  }

  @Override
  public void close() {
    portals.closeSince(0);
    temporaries.close();
    context.endTransaction(false);
    context.instance().forget(this);
  }
}
