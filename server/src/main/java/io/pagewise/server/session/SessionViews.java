package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.server.setting.Setting;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions behind `pg_settings`, `pg_stat_activity`, `pg_cursors`, `pg_prepared_statements`
/// and `pg_locks`. Their columns differ among versions, so rows are filled by the names in
/// `pg_proc`.
public final class SessionViews {
  private static final int READ_ALL_STATS_ROLE = 3375;

  private SessionViews() {}

  @Builtin("show_all_settings")
  public static Iterator<@Nullable Object> settings(CallContext call) {
    SessionContext session = SessionFunctions.session(call);
    return OutputRows.of(
        call,
        session.listedSettings().stream()
            .map(setting -> setting(setting, session, call.session())));
  }

  private static Map<String, @Nullable Object> setting(
      Setting setting, SessionContext session, SessionState inForce) {
    String value = inForce.setting(setting.name()).orElseThrow();
    String reset = session.defaults().get(setting.name());
    var row = new HashMap<String, @Nullable Object>();
    row.put("name", setting.name());
    row.put("setting", setting.plain(value));
    row.put("unit", setting.unit());
    row.put("category", setting.category());
    row.put("short_desc", setting.description());
    row.put("context", setting.context());
    row.put("vartype", setting.type());
    row.put(
        "source",
        !value.equals(reset)
            ? "session"
            : value.equals(setting.initial()) ? "default" : "configuration file");
    if (setting.numeric()) {
      row.put("min_val", setting.limits().get(0));
      row.put("max_val", setting.limits().get(1));
    } else if (setting.type().equals("enum")) {
      row.put("enumvals", ArrayValue.of(Oids.TEXT, setting.limits()));
    }
    row.put("boot_val", setting.plain(setting.initial()));
    row.put("reset_val", setting.plain(reset));
    row.put("pending_restart", false);
    return row;
  }

  @Builtin("pg_stat_get_activity")
  public static Iterator<@Nullable Object> activity(CallContext call, @Nullable Long processId) {
    Stream<Session> sessions = SessionFunctions.session(call).instance().sessions().stream();
    return OutputRows.of(
        call,
        sessions
            .filter(each -> processId == null || processId == each.context().processId())
            .map(each -> activity(call, each)));
  }

  private static Map<String, @Nullable Object> activity(CallContext call, Session session) {
    SessionContext other = session.context();
    var row = new HashMap<String, @Nullable Object>();
    row.put("datid", Integer.toUnsignedLong(other.catalog().database().oid()));
    row.put("pid", (long) other.processId());
    row.put("usesysid", Integer.toUnsignedLong(other.identity().loginRole()));
    row.put("application_name", other.values().get("application_name"));
    if (!maySee(call, other)) {
      row.put("query", "<insufficient privilege>");
      return row;
    }
    Session.Activity activity = session.activity();
    Transaction.Status status = session.transaction().status();
    row.put(
        "state",
        activity.running()
            ? "active"
            : switch (status) {
              case IDLE, IMPLICIT -> "idle";
              case BLOCK -> "idle in transaction";
              case FAILED -> "idle in transaction (aborted)";
            });
    // The text may come from a database whose encoding has characters that this one's lacks.
    Charset stored = call.types().encoding().charset();
    row.put("query", new String(activity.text().getBytes(stored), stored));
    row.put(
        "xact_start", status == Transaction.Status.IDLE ? null : (Long) other.transactionStart());
    row.put("query_start", activity.started());
    row.put("backend_start", session.connected());
    row.put("state_change", activity.changed());
    row.put("client_addr", SessionFunctions.inet(call, other.login().peer()));
    row.put("client_port", SessionFunctions.port(other.login().peer()));
    row.put("backend_type", "client backend");
    row.put("ssl", other.login().encrypted());
    row.put("gss_auth", false);
    row.put("gss_enc", false);
    row.put("gss_delegation", false);
    return row;
  }

  private static boolean maySee(CallContext call, SessionContext other) {
    SessionState own = call.session();
    var roles = SessionFunctions.session(call).identity().roles();
    return own.readsEverything()
        || roles.inherits(own.role(), READ_ALL_STATS_ROLE)
        || roles.inherits(own.role(), other.identity().loginRole());
  }

  @Builtin("pg_cursor")
  public static Iterator<@Nullable Object> cursors(CallContext call) {
    var rows = new ArrayList<Map<String, ?>>();
    own(call)
        .portals()
        .forEach(
            (name, portal) -> {
              if (!name.isEmpty()) {
                rows.add(
                    Map.of(
                        "name",
                        name,
                        "statement",
                        portal.prepared().text(),
                        "is_holdable",
                        portal.held(),
                        "is_binary",
                        portal.binary(0),
                        "is_scrollable",
                        false,
                        "creation_time",
                        portal.created()));
              }
            });
    return OutputRows.of(call, rows.stream());
  }

  @Builtin("pg_prepared_statement")
  public static Iterator<@Nullable Object> preparedStatements(CallContext call) {
    return OutputRows.of(
        call,
        own(call).statements().entrySet().stream()
            .filter(entry -> !entry.getKey().isEmpty())
            .map(entry -> prepared(entry.getKey(), entry.getValue())));
  }

  private static Map<String, ?> prepared(String name, Prepared prepared) {
    return Map.of(
        "name",
        name,
        "statement",
        prepared.text(),
        "prepare_time",
        prepared.created(),
        "parameter_types",
        regtypes(prepared.parameterTypes()),
        "result_types",
        regtypes(prepared.resultTypes()),
        "from_sql",
        prepared.fromSql());
  }

  private static ArrayValue regtypes(List<Integer> oids) {
    return ArrayValue.of(Oids.REGTYPE, oids.stream().map(Integer::toUnsignedLong).toList());
  }

  /// The files do not change, so nothing takes a lock.
  @Builtin("pg_lock_status")
  public static Iterator<@Nullable Object> locks() {
    return Collections.emptyIterator();
  }

  private static Session own(CallContext call) {
    SessionContext context = SessionFunctions.session(call);
    return context
        .instance()
        .session(context.processId())
        .orElseThrow(() -> new PagewiseException(SqlState.QUERY_CANCELED, "the session has ended"));
  }
}
