package io.pagewise.cluster.task;

import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.types.error.PagewiseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How an attempt at a task ended.
///
/// @param unreachable the id of a node whose rows it could not read
/// @param sizes the bytes in each partition of its output
/// @param figures for each of the stage's [Plans#nodes]
public record Outcome(
    @Nullable Problem error,
    @Nullable String unreachable,
    List<Long> sizes,
    List<Problem> warnings,
    List<Figures> figures,
    long peakMemory) {
  public record Figures(long rows, long loops, long nanos, Map<String, Long> counters) {
    public static Figures of(NodeStats stats) {
      return new Figures(stats.rows(), stats.loops(), stats.nanos(), stats.counters());
    }

    public void addTo(NodeStats stats) {
      stats.addRows(rows);
      if (loops > 0) {
        stats.addLoop(nanos);
      }
      counters.forEach(stats::add);
    }
  }

  public static Outcome failed(PagewiseException error, @Nullable String unreachable) {
    return new Outcome(Problem.of(error), unreachable, List.of(), List.of(), List.of(), 0);
  }

  /// Whether another node might do better: it failed, and not for a reason that lies in the query.
  public boolean blamesNode() {
    return error != null && unreachable == null && (error.lacksResources() || error.isOfSystem());
  }
}
