package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.runtime.ScopedSession;
import io.pagewise.pages.Snapshot;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.value.ArrayValue;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Functions about the connection and the server.
public final class SessionFunctions {
  private static final int SIGNAL_BACKEND_ROLE = 4200;

  private SessionFunctions() {}

  static SessionContext session(CallContext call) {
    return (SessionContext) call.query().session();
  }

  /// The scope of the `SECURITY DEFINER` function that a call lies in.
  private static Optional<FunctionScope> definer(CallContext call) {
    return scope(call).filter(FunctionScope::definer);
  }

  private static Optional<FunctionScope> scope(CallContext call) {
    return call.session() instanceof ScopedSession inside
        ? Optional.of(inside.scope())
        : Optional.empty();
  }

  @Builtin("show_config_by_name")
  public static String currentSetting(CallContext call, String name) {
    return call.session().setting(name).orElseGet(() -> session(call).values().get(name));
  }

  @Builtin("show_config_by_name_missing_ok")
  public static @Nullable String currentSettingOrNull(
      CallContext call, String name, boolean missingOk) {
    return missingOk ? call.session().setting(name).orElse(null) : currentSetting(call, name);
  }

  @Builtin("set_config_by_name")
  public static String setConfig(
      CallContext call, @Nullable String name, @Nullable String value, @Nullable Boolean local) {
    if (name == null) {
      throw new PagewiseException(SqlState.NULL_VALUE_NOT_ALLOWED, "SET requires parameter name");
    }
    if (definer(call).isPresent()
        && (name.equalsIgnoreCase("role") || name.equalsIgnoreCase("session_authorization"))) {
      throw new PagewiseException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "cannot set parameter \"" + name + "\" within security-definer function");
    }
    if (scope(call).isPresent() && name.equalsIgnoreCase("search_path")) {
      throw PagewiseException.unsupported(
          "changing search_path in a function that is SECURITY DEFINER or has a SET clause");
    }
    session(call).set(name, value, local != null && local);
    return currentSetting(call, name);
  }

  @Builtin("pgsql_version")
  public static String version(CallContext call) {
    return "PostgreSQL %s on %s-%s, Java %d, 64-bit"
        .formatted(
            currentSetting(call, "server_version"),
            System.getProperty("os.arch"),
            System.getProperty("os.name").toLowerCase(Locale.ROOT),
            Runtime.version().feature());
  }

  @Builtin("current_user")
  public static String currentUser(CallContext call) {
    Identity identity = session(call).identity();
    return definer(call)
        .flatMap(scope -> identity.roles().name(scope.role()))
        .orElseGet(() -> identity.currentName(session(call).values()));
  }

  @Builtin("session_user")
  public static String sessionUser(CallContext call) {
    return currentSetting(call, "session_authorization");
  }

  @Builtin("current_database")
  public static String currentDatabase(CallContext call) {
    return call.catalog().system().database().name();
  }

  @Builtin("current_schema")
  public static @Nullable String currentSchema(CallContext call) {
    return schemaNames(call, false).stream().findFirst().orElse(null);
  }

  @Builtin("current_schemas")
  public static ArrayValue currentSchemas(CallContext call, boolean implicit) {
    return ArrayValue.of(Oids.NAME, schemaNames(call, implicit));
  }

  private static List<String> schemaNames(CallContext call, boolean implicit) {
    List<Integer> path =
        implicit
            ? call.session().searchPath()
            : scope(call).map(FunctionScope::schemas).orElse(session(call).state().writtenPath());
    return path.stream()
        .map(oid -> ObjectKind.SCHEMA.find(call.catalog().system(), oid).orElseThrow().name())
        .toList();
  }

  @Builtin("current_query")
  public static @Nullable String currentQuery(CallContext call) {
    return session(call)
        .instance()
        .session(backendPid(call))
        .map(own -> own.activity().text())
        .orElse(null);
  }

  @Builtin("pg_client_encoding")
  public static String clientEncoding(CallContext call) {
    return currentSetting(call, "client_encoding");
  }

  @Builtin("getdatabaseencoding")
  public static String databaseEncoding(CallContext call) {
    return call.types().encoding().name();
  }

  @Builtin("pg_backend_pid")
  public static int backendPid(CallContext call) {
    return session(call).processId();
  }

  @Builtin({"pg_postmaster_start_time", "pg_conf_load_time"})
  public static long startTime(CallContext call) {
    return session(call).instance().startTime();
  }

  /// Unless the archive is followed, any replay has finished before the first query.
  @Builtin("pg_is_in_recovery")
  public static boolean inRecovery(CallContext call) {
    return session(call).instance().history().isFollowed();
  }

  @Builtin("pg_last_wal_replay_lsn")
  public static @Nullable Long replayPosition(CallContext call) {
    Snapshot point = session(call).point();
    return point.recovered().isEmpty() ? null : (Long) point.end();
  }

  @Builtin("pg_last_xact_replay_timestamp")
  public static @Nullable Long replayTime(CallContext call) {
    return session(call)
        .point()
        .recovered()
        .map(replay -> Timeline.of(replay.current().time()))
        .orElse(null);
  }

  /// Nothing is locked, so nobody blocks.
  @Builtin({"pg_blocking_pids", "pg_safe_snapshot_blocking_pids"})
  public static ArrayValue blockingProcesses(int processId) {
    return ArrayValue.empty(Oids.INT4);
  }

  /// Connection pools call it on every reset. No advisory lock is ever held.
  @Builtin("pg_advisory_unlock_all")
  public static long unlockAll() {
    return 0;
  }

  @Builtin("inet_client_addr")
  public static @Nullable Object clientAddress(CallContext call) {
    return inet(call, session(call).login().peer());
  }

  @Builtin("inet_server_addr")
  public static @Nullable Object serverAddress(CallContext call) {
    return inet(call, session(call).login().local());
  }

  @Builtin("inet_client_port")
  public static @Nullable Long clientPort(CallContext call) {
    return port(session(call).login().peer());
  }

  @Builtin("inet_server_port")
  public static @Nullable Long serverPort(CallContext call) {
    return port(session(call).login().local());
  }

  static @Nullable Object inet(CallContext call, @Nullable InetSocketAddress address) {
    return address == null
        ? null
        : call.codec(Oids.INET)
            .fromText(
                address.getAddress().getHostAddress().replaceFirst("%.*", ""), -1, call.settings());
  }

  static @Nullable Long port(@Nullable InetSocketAddress address) {
    return address == null ? null : (Long) (long) address.getPort();
  }

  @Builtin("pg_cancel_backend")
  public static boolean cancelBackend(CallContext call, int processId) {
    return signal(call, processId, target -> target.cancel("user request"));
  }

  @Builtin("pg_terminate_backend")
  public static boolean terminateBackend(CallContext call, int processId, long timeout) {
    return signal(call, processId, Session::terminate);
  }

  private static boolean signal(CallContext call, int processId, Consumer<Session> action) {
    SessionContext own = session(call);
    Optional<Session> target = own.instance().session(processId);
    if (target.isEmpty()) {
      own.warn(
          new PagewiseException(
              SqlState.WARNING, "PID " + processId + " is not a PostgreSQL backend process"));
      return false;
    }
    var roles = own.identity().roles();
    int owner = target.get().context().identity().loginRole();
    int role = call.session().role();
    if (!roles.isSuperuser(role)
        && (roles.isSuperuser(owner)
            || !(roles.inherits(role, owner) || roles.inherits(role, SIGNAL_BACKEND_ROLE)))) {
      throw new PagewiseException(
          SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to signal process " + processId);
    }
    action.accept(target.get());
    return true;
  }
}
