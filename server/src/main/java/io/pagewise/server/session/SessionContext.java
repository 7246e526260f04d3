package io.pagewise.server.session;

import io.pagewise.engine.runtime.PlanRunner;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.server.format.Dialect;
import io.pagewise.server.setting.ClientEncoding;
import io.pagewise.server.setting.KnownSettings;
import io.pagewise.server.setting.Setting;
import io.pagewise.server.setting.SettingValues;
import io.pagewise.server.temporary.TemporarySchema;
import io.pagewise.source.file.Waits;
import io.pagewise.sql.bind.context.TemporaryRelations;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.TextEncoding;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a session's statements can see and set: its login, settings, role and search path.
///
/// The session's thread changes it, and so may a worker that runs `set_config`. Any thread reads
/// it.
public final class SessionContext implements SessionState, TemporaryRelations, Waits.Waiter {
  /// All that binding and planning depend on, apart from the statement.
  ///
  /// @param served the position of the served point
  record Scope(
      int role, boolean readsEverything, String settings, long served, TemporarySchema temporary) {}

  /// The settings in force, and those that a commit would keep. SET LOCAL changes only the first.
  ///
  /// @param database as it is at the point of `pagewise.as_of`
  record State(
      SettingValues current,
      SettingValues lasting,
      Snapshot point,
      ServedDatabase database,
      Scope scope,
      List<Integer> searchPath,
      List<Integer> writtenPath) {}

  /// The settings that last for one transaction, each of which has a `default_` one.
  static final List<String> TRANSACTION_MODES =
      List.of("transaction_isolation", "transaction_read_only", "transaction_deferrable");

  public static final String AS_OF = "pagewise.as_of";

  private static final int READ_ALL_SETTINGS = 3374;
  private static final int MAX_QUEUED_WARNINGS = 1000;

  private final Instance instance;
  private final Login login;
  private final int processId;
  private final ClientWatch clientWatch;
  private final Viewpoint viewpoint;
  private final SettingValues defaults;
  private final LargeObjects largeObjects = new LargeObjects();
  private final BlockingQueue<PagewiseException> warnings =
      new LinkedBlockingQueue<>(MAX_QUEUED_WARNINGS);
  private volatile Identity identity;
  private volatile State state;
  private volatile @Nullable Dialect dialect;
  private volatile @Nullable PagewiseException cancellation;
  private volatile long transactionStart = Timeline.of(Instant.now());
  private volatile long statementStart = transactionStart;

  SessionContext(
      Instance instance, Login login, int processId, Client client, Viewpoint viewpoint) {
    this.viewpoint = viewpoint;
    this.instance = instance;
    this.login = login;
    this.processId = processId;
    clientWatch = new ClientWatch(client);
    identity = Identity.logIn(viewpoint.served(), login);
    String asOf =
        login.settings().entrySet().stream()
            .filter(entry -> entry.getKey().equalsIgnoreCase(AS_OF))
            .map(Map.Entry::getValue)
            .reduce("", (_, last) -> last);
    ServedDatabase database =
        instance.database(pointOf(asOf, identity.loginRole()), login.database());
    SettingValues values =
        instance
            .defaults()
            .forSession(
                database.catalog(),
                identity.loginRole(),
                text -> warnings.offer(new PagewiseException(SqlState.WARNING, text)));
    for (var entry : login.settings().entrySet()) {
      values = values.with(settable(entry.getKey(), identity.loginRole()), entry.getValue());
    }
    defaults =
        identity.settle(
            withTransactionDefaults(values.with("session_authorization", identity.loginName())));
    state = state(defaults, defaults, TemporarySchema.EMPTY);
  }

  /// Sets a value as it was written, or with null, the session's default.
  synchronized void set(String name, @Nullable String written, boolean local) {
    Setting setting = settable(name, role());
    String value = written != null ? written : defaults.find(name).orElse("");
    SettingValues current = changed(state.current(), setting, value);
    if (local || TRANSACTION_MODES.contains(setting.key())) {
      restore(state(current, state.lasting()));
    } else {
      restore(
          state(
              current,
              withTransactionDefaults(
                  state.current() == state.lasting()
                      ? current
                      : changed(state.lasting(), setting, value))));
    }
  }

  private SettingValues changed(SettingValues values, Setting setting, String value) {
    SettingValues changed = values.with(setting, value);
    return switch (setting.key()) {
      case "session_authorization" -> identity.settle(changed.with("role", "none"));
      case "role" -> identity.settle(changed);
      default -> changed;
    };
  }

  /// RESET ALL, which leaves the role as it is.
  synchronized void resetAll() {
    SettingValues values = defaults;
    for (String kept : List.of("session_authorization", "role", "is_superuser")) {
      values = values.with(kept, values().get(kept));
    }
    restore(state(values, values));
  }

  synchronized void discardAll() {
    restore(state(defaults, defaults, TemporarySchema.EMPTY));
  }

  private Setting settable(String name, int role) {
    Setting setting = KnownSettings.require(name);
    if (setting.context().equals("superuser")) {
      if (!identity.roles().isSuperuser(role)) {
        throw new PagewiseException(
            SqlState.INSUFFICIENT_PRIVILEGE,
            "permission denied to set parameter \"" + setting.name() + "\"");
      }
    } else if (!setting.context().equals("user")) {
      throw new PagewiseException(
          SqlState.CANT_CHANGE_RUNTIME_PARAM,
          "parameter \"" + setting.name() + "\" cannot be changed");
    }
    return setting;
  }

  private static SettingValues withTransactionDefaults(SettingValues values) {
    SettingValues result = values;
    for (String mode : TRANSACTION_MODES) {
      result = result.with(mode, values.get("default_" + mode));
    }
    return result;
  }

  synchronized void setTemporary(TemporarySchema schema) {
    if (schema != scope().temporary()) {
      state = state(state.current(), state.lasting(), schema);
    }
  }

  @Override
  public Optional<Definition> temporary(String name) {
    return scope().temporary().find(name);
  }

  private State state(SettingValues current, SettingValues lasting) {
    return state(current, lasting, scope().temporary());
  }

  private State state(SettingValues current, SettingValues lasting, TemporarySchema temporary) {
    int role = identity.current(current);
    boolean readsEverything = identity.readsEverything(current);
    Snapshot point = pointOf(current.get(AS_OF), role);
    ServedDatabase database = instance.database(point, login.database());
    List<Integer> written = identity.schemas(current, database.catalog());
    var path = new ArrayList<>(written);
    if (!path.contains(Oids.PG_CATALOG)) {
      path.addFirst(Oids.PG_CATALOG);
    }
    return new State(
        current,
        lasting,
        point,
        database,
        new Scope(role, readsEverything, current.planKey(), served().position(), temporary),
        List.copyOf(path),
        written);
  }

  private Snapshot pointOf(String asOf, int role) {
    HistoryPoint point =
        asOf.equals("latest") ? new HistoryPoint.Latest() : HistoryPoint.parse(asOf);
    if (point instanceof HistoryPoint.Latest) {
      return served();
    }
    identity.roles().checkMayReadPast(role, "leave the served point with " + AS_OF);
    return visit(point);
  }

  State state() {
    return state;
  }

  synchronized void restore(State saved) {
    state = saved;
    dialect = null;
  }

  /// Takes up the newest served point. Returns whether the session's database is another than it
  /// was.
  synchronized boolean beginTransaction() {
    transactionStart = statementStart;
    dialect = null;
    State before = state;
    boolean moved = viewpoint.begin();
    identity = moved ? identity.at(served()) : identity;
    // An earlier backup may have been closed while the session was idle.
    if (moved || before.point() != served()) {
      restore(state(before.current(), before.lasting()));
    }
    return state.database() != before.database();
  }

  /// @param stillReading whether a cursor outlives the transaction
  void endTransaction(boolean stillReading) {
    largeObjects.closeAll();
    viewpoint.end(stillReading);
  }

  /// Ends the life of local settings, and of the temporary rows that last for one transaction.
  void commit() {
    setTemporary(scope().temporary().committed());
    if (state.current() != state.lasting()) {
      restore(state(state.lasting(), state.lasting()));
    }
  }

  void beginStatement() {
    statementStart = Timeline.of(Instant.now());
  }

  public SettingValues values() {
    return state.current();
  }

  /// How values are written for the client, as things stand.
  public Dialect dialect() {
    Dialect known = dialect;
    return known != null ? known : makeDialect();
  }

  private synchronized Dialect makeDialect() {
    SettingValues values = values();
    var settings = TypeSettings.of(values::get, searchPath(), transactionStart, this::warn);
    var made =
        new Dialect(
            settings,
            catalog().types().encoding().charset(),
            clientCharset(),
            values.get("datestyle").startsWith("ISO"));
    dialect = made;
    return made;
  }

  /// Where either side is SQL_ASCII, bytes pass as they are stored.
  public Charset clientCharset() {
    TextEncoding stored = catalog().types().encoding();
    ClientEncoding client = ClientEncoding.valueOf(values().get("client_encoding"));
    return stored.isSqlAscii() || client == ClientEncoding.SQL_ASCII
        ? stored.charset()
        : client.charset();
  }

  /// The warnings that the client has not been sent.
  public List<PagewiseException> takeWarnings() {
    var taken = new ArrayList<PagewiseException>();
    if (!warnings.isEmpty()) {
      warnings.drainTo(taken);
    }
    return taken;
  }

  /// Whether a warning has the lesser level NOTICE.
  public static boolean isNotice(PagewiseException warning) {
    return warning.state() == SqlState.SUCCESSFUL_COMPLETION
        || warning.state() == SqlState.NAME_TOO_LONG;
  }

  public int processId() {
    return processId;
  }

  /// Threads that may help the session's own, up to [#threads] in all.
  public ExecutorService helpers() {
    return instance.producers();
  }

  public int threads() {
    return instance.engine().options().threads();
  }

  public Catalog catalog() {
    return database().catalog();
  }

  Instance instance() {
    return instance;
  }

  Viewpoint viewpoint() {
    return viewpoint;
  }

  LargeObjects largeObjects() {
    return largeObjects;
  }

  Login login() {
    return login;
  }

  ServedDatabase database() {
    return state.database();
  }

  /// The point that its queries read.
  Snapshot point() {
    return state.point();
  }

  Identity identity() {
    return identity;
  }

  Scope scope() {
    return state.scope();
  }

  SettingValues defaults() {
    return defaults;
  }

  /// Why the current statement must stop, if it must. Binding and planning hold no core, so there
  /// is none to give up.
  @Override
  public void idle(Runnable wait) {
    wait.run();
  }

  @Override
  public @Nullable PagewiseException cancellation() {
    return cancellation;
  }

  void setCancellation(@Nullable PagewiseException reason) {
    cancellation = reason;
  }

  @Override
  public void attend() {
    if (clientWatch.findsClientGone()) {
      instance.session(processId).ifPresent(session -> session.cancel("a lost connection"));
    }
  }

  ClientWatch clientWatch() {
    return clientWatch;
  }

  @Override
  public void checkCancelled() {
    attend();
    PagewiseException reason = cancellation;
    if (reason != null) {
      throw reason;
    }
  }

  long transactionStart() {
    return transactionStart;
  }

  @Override
  public int role() {
    return scope().role();
  }

  @Override
  public boolean readsEverything() {
    return scope().readsEverything();
  }

  @Override
  public Optional<String> setting(String name) {
    if (KnownSettings.find(name).filter(Setting::hidden).isPresent() && !readsAllSettings()) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to examine \"" + name + "\"")
          .withHint("That takes the privileges of pg_read_all_settings.");
    }
    return values().find(name);
  }

  private boolean readsAllSettings() {
    return readsEverything() || identity.roles().inherits(role(), READ_ALL_SETTINGS);
  }

  List<Setting> listedSettings() {
    return KnownSettings.listed(catalog().types().majorVersion(), readsAllSettings());
  }

  @Override
  public List<Integer> searchPath() {
    return state.searchPath();
  }

  @Override
  public List<String> schemaNames() {
    List<String> names =
        Identifiers.split(values().get("search_path"), ',').stream()
            .map(name -> name.equals("$user") ? identity.currentName(values()) : name)
            .toList();
    return names.contains("pg_catalog")
        ? names
        : Stream.concat(Stream.of("pg_catalog"), names.stream()).toList();
  }

  @Override
  public Snapshot served() {
    return viewpoint.served();
  }

  @Override
  public Snapshot visit(HistoryPoint point) {
    return viewpoint.visit(point);
  }

  @Override
  public Optional<SystemTables> authority() {
    return point() == served() ? Optional.empty() : Optional.of(identity.system());
  }

  @Override
  public PlanRunner planRunner() {
    return instance.engine();
  }

  @Override
  public TypeSettings typeSettings() {
    return dialect().settings();
  }

  @Override
  public long statementStart() {
    return statementStart;
  }

  @Override
  public void warn(PagewiseException warning) {
    String least = values().get("client_min_messages");
    if (!least.equals("error") && !(isNotice(warning) && least.equals("warning"))) {
      warnings.offer(warning);
    }
  }
}
