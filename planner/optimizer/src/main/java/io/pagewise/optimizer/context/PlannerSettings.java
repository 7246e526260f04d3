package io.pagewise.optimizer.context;

import io.pagewise.engine.runtime.SessionState;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// The session settings that steer the choice of a plan. None changes an answer.
///
/// @param sliceRows about how many rows a partition-wise join or aggregate holds at a time
/// @param parallelFrom the least work, in the unit of `Costs`, that is worth a `Gather`
/// @param rewrites whether conditions move and subqueries become joins
/// @param forcedExchanges whether a cluster runs in partitions all that it can
public record PlannerSettings(
    boolean seqScan,
    boolean pruning,
    boolean partitionWiseJoin,
    boolean partitionWiseAggregate,
    int sliceRows,
    double parallelFrom,
    boolean rewrites,
    boolean forcedExchanges) {

  private static final double WORTH_WAKING_A_WORKER = 400_000;
  private static final int DEFAULT_SLICE_ROWS = 100_000;

  public static PlannerSettings of(SessionState session, int threads) {
    boolean forced = is(session, "pagewise.force_exchanges", "on");
    boolean always = forced || is(session, "parallel_setup_cost", "0");
    boolean never = is(session, "max_parallel_workers_per_gather", "0") || (threads < 2 && !always);
    return new PlannerSettings(
        !is(session, "enable_seqscan", "off"),
        !is(session, "enable_partition_pruning", "off"),
        !is(session, "enable_partitionwise_join", "off"),
        !is(session, "enable_partitionwise_aggregate", "off"),
        session
            .setting("pagewise.partition_slice_rows")
            .map(PlannerSettings::sliceRows)
            .orElse(DEFAULT_SLICE_ROWS),
        never ? Double.POSITIVE_INFINITY : always ? 0 : WORTH_WAKING_A_WORKER,
        !is(session, "pagewise.enable_rewrites", "off"),
        forced);
  }

  private static int sliceRows(String text) {
    try {
      return Math.max(1, Integer.parseInt(text));
    } catch (NumberFormatException _) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE,
              "invalid value for parameter \"pagewise.partition_slice_rows\": \"" + text + "\"")
          .withHint("Set it to a whole number of rows.");
    }
  }

  private static boolean is(SessionState session, String name, String value) {
    return session.setting(name).filter(value::equals).isPresent();
  }
}
