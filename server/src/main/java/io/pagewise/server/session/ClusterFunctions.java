package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.pages.TransactionIds;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.XidSnapshot;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Functions about the source's cluster: its control file, transactions and replication.
public final class ClusterFunctions {
  private ClusterFunctions() {}

  private static TransactionIds ids(CallContext call) {
    return SessionFunctions.session(call).point().transactionIds();
  }

  @Builtin({"pg_control_system", "pg_control_checkpoint", "pg_control_recovery", "pg_control_init"})
  public static @Nullable Object control(CallContext call) {
    return OutputRows.of(call, Stream.of(SessionFunctions.session(call).point().controlData()))
        .next();
  }

  @Builtin("xid_age")
  public static int age(CallContext call, long xid) {
    return ids(call).age((int) xid);
  }

  @Builtin("mxid_age")
  public static int multixactAge(CallContext call, long multixact) {
    return ids(call).multixactAge((int) multixact);
  }

  /// The id that a server would give out first if it started from this point.
  @Builtin("pg_current_xact_id")
  public static long nextId(CallContext call) {
    return ids(call).next();
  }

  /// No transaction writes, so none is given an id. No WAL is streamed either.
  @Builtin({"pg_current_xact_id_if_assigned", "pg_last_wal_receive_lsn"})
  public static @Nullable Long none() {
    return null;
  }

  @Builtin("pg_xact_status")
  public static @Nullable String status(CallContext call, long xid) {
    return ids(call).status(xid).orElse(null);
  }

  @Builtin("pg_current_snapshot")
  public static XidSnapshot snapshot(CallContext call) {
    TransactionIds ids = ids(call);
    List<Long> open = ids.prepared().stream().map(each -> ids.widen(each.xid())).sorted().toList();
    return new XidSnapshot(open.isEmpty() ? ids.next() : open.getFirst(), ids.next(), open);
  }

  @Builtin("pg_snapshot_xmin")
  public static long earliestOpen(XidSnapshot snapshot) {
    return snapshot.xmin();
  }

  @Builtin("pg_snapshot_xmax")
  public static long firstUnseen(XidSnapshot snapshot) {
    return snapshot.xmax();
  }

  @Builtin("pg_snapshot_xip")
  public static Iterator<Long> open(XidSnapshot snapshot) {
    return snapshot.running().iterator();
  }

  @Builtin("pg_visible_in_snapshot")
  public static boolean isVisible(long xid, XidSnapshot snapshot) {
    return snapshot.sees(xid);
  }

  @Builtin("pg_export_snapshot")
  public static String export(CallContext call) {
    return SharedSnapshots.export(SessionFunctions.session(call));
  }

  @Builtin("pg_prepared_xact")
  public static Iterator<@Nullable Object> prepared(CallContext call) {
    return OutputRows.of(
        call,
        ids(call).prepared().stream()
            .map(
                each ->
                    Map.of(
                        "transaction", Integer.toUnsignedLong(each.xid()),
                        "gid", each.name(),
                        "prepared", each.time(),
                        "ownerid", Integer.toUnsignedLong(each.owner()),
                        "dbid", Integer.toUnsignedLong(each.database()))));
  }

  @Builtin({"pg_current_wal_lsn", "pg_current_wal_insert_lsn", "pg_current_wal_flush_lsn"})
  public static long walPosition(CallContext call) {
    return SessionFunctions.session(call).point().end();
  }

  @Builtin("pg_is_wal_replay_paused")
  public static boolean isPaused(CallContext call) {
    if (!SessionFunctions.inRecovery(call)) {
      throw new PagewiseException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "recovery is not in progress");
    }
    return false;
  }

  /// Pagewise replicates and maintains nothing, whatever its source did.
  @Builtin({
    "pg_get_replication_slots",
    "pg_stat_get_wal_senders",
    "pg_stat_get_subscription",
    "pg_show_replication_origin_status",
    "pg_stat_get_progress_info"
  })
  public static Iterator<@Nullable Object> nothing(@Nullable Object[] arguments) {
    return Collections.emptyIterator();
  }

  @Builtin({
    "pg_stat_get_wal_receiver",
    "pg_stat_get_replication_slot",
    "pg_indexam_progress_phasename"
  })
  public static @Nullable Object noRow(@Nullable Object[] arguments) {
    return null;
  }
}
