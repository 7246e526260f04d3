package io.pagewise.planner.context;

import io.pagewise.executor.runtime.SessionState;

/// The session settings that steer the choice of a plan. None changes an answer.
///
/// @param parallelFrom the least work, in the unit of `Costs`, that is worth a `Gather`
/// @param rewrites whether conditions move and subqueries become joins
public record PlannerSettings(
    boolean seqScan,
    boolean partitionWise,
    boolean pruning,
    double parallelFrom,
    boolean rewrites) {

  private static final double WORTH_WAKING_A_WORKER = 400_000;

  public static PlannerSettings of(SessionState session, int threads) {
    double parallelFrom = WORTH_WAKING_A_WORKER;
    if (is(session, "max_parallel_workers_per_gather", "0")) {
      parallelFrom = Double.POSITIVE_INFINITY;
    } else if (is(session, "parallel_setup_cost", "0")) {
      parallelFrom = 0;
    } else if (threads < 2) {
      parallelFrom = Double.POSITIVE_INFINITY;
    }
    return new PlannerSettings(
        !is(session, "enable_seqscan", "off"),
        !is(session, "pagewise.enable_partitionwise", "off"),
        !is(session, "enable_partition_pruning", "off"),
        parallelFrom,
        !is(session, "pagewise.enable_rewrites", "off"));
  }

  private static boolean is(SessionState session, String name, String value) {
    return session.setting(name).filter(value::equals).isPresent();
  }
}
