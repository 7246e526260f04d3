package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import org.jspecify.annotations.Nullable;

/// The counters behind `pg_stat_user_tables` and its kin, which some tools read while they browse.
///
/// Recovery discards them, so for a backup or snapshot they are all zero. A clean shutdown keeps
/// them in a file that Pagewise does not read.
public final class ActivityCounters {
  private ActivityCounters() {}

  @Builtin({
    "pg_stat_get_numscans",
    "pg_stat_get_tuples_returned",
    "pg_stat_get_tuples_fetched",
    "pg_stat_get_tuples_inserted",
    "pg_stat_get_tuples_updated",
    "pg_stat_get_tuples_deleted",
    "pg_stat_get_tuples_hot_updated",
    "pg_stat_get_tuples_newpage_updated",
    "pg_stat_get_live_tuples",
    "pg_stat_get_dead_tuples",
    "pg_stat_get_mod_since_analyze",
    "pg_stat_get_ins_since_vacuum",
    "pg_stat_get_vacuum_count",
    "pg_stat_get_autovacuum_count",
    "pg_stat_get_analyze_count",
    "pg_stat_get_autoanalyze_count",
    "pg_stat_get_blocks_fetched",
    "pg_stat_get_blocks_hit",
    "pg_stat_get_db_blocks_fetched",
    "pg_stat_get_db_blocks_hit",
    "pg_stat_get_db_conflict_all",
    "pg_stat_get_db_conflict_bufferpin",
    "pg_stat_get_db_conflict_lock",
    "pg_stat_get_db_conflict_logicalslot",
    "pg_stat_get_db_conflict_snapshot",
    "pg_stat_get_db_conflict_startup_deadlock",
    "pg_stat_get_db_conflict_tablespace",
    "pg_stat_get_db_deadlocks",
    "pg_stat_get_db_parallel_workers_launched",
    "pg_stat_get_db_parallel_workers_to_launch",
    "pg_stat_get_db_sessions",
    "pg_stat_get_db_sessions_abandoned",
    "pg_stat_get_db_sessions_fatal",
    "pg_stat_get_db_sessions_killed",
    "pg_stat_get_db_temp_bytes",
    "pg_stat_get_db_temp_files",
    "pg_stat_get_db_tuples_deleted",
    "pg_stat_get_db_tuples_fetched",
    "pg_stat_get_db_tuples_inserted",
    "pg_stat_get_db_tuples_returned",
    "pg_stat_get_db_tuples_updated",
    "pg_stat_get_db_xact_commit",
    "pg_stat_get_db_xact_rollback",
    "pg_stat_get_db_checksum_failures"
  })
  public static long count(CallContext call, long relation) {
    requireDiscarded(call);
    return 0;
  }

  @Builtin({
    "pg_stat_get_total_vacuum_time",
    "pg_stat_get_total_autovacuum_time",
    "pg_stat_get_total_analyze_time",
    "pg_stat_get_total_autoanalyze_time",
    "pg_stat_get_db_active_time",
    "pg_stat_get_db_blk_read_time",
    "pg_stat_get_db_blk_write_time",
    "pg_stat_get_db_idle_in_transaction_time",
    "pg_stat_get_db_session_time"
  })
  public static double totalTime(CallContext call, long relation) {
    requireDiscarded(call);
    return 0;
  }

  @Builtin({
    "pg_stat_get_lastscan",
    "pg_stat_get_last_vacuum_time",
    "pg_stat_get_last_autovacuum_time",
    "pg_stat_get_last_analyze_time",
    "pg_stat_get_last_autoanalyze_time",
    "pg_stat_get_db_checksum_last_failure",
    "pg_stat_get_db_stat_reset_time"
  })
  public static @Nullable Long lastTime(CallContext call, long relation) {
    requireDiscarded(call);
    return null;
  }

  @Builtin("pg_stat_get_db_numbackends")
  public static int connections(CallContext call, long database) {
    return (int)
        SessionFunctions.session(call).instance().sessions().stream()
            .filter(session -> session.context().catalog().database().oid() == (int) database)
            .count();
  }

  private static void requireDiscarded(CallContext call) {
    if (SessionFunctions.session(call).instance().snapshot().recovered().isEmpty()) {
      throw PagewiseException.unsupported(
              "reading the activity counters of a server that was shut down cleanly")
          .withHint("For an estimate of a table's rows, read pg_class.reltuples.");
    }
  }
}
