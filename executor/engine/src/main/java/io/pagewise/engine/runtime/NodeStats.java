package io.pagewise.engine.runtime;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/// What one plan node did, summed over workers and repeated runs. Any thread may add to it.
public final class NodeStats {
  private final LongAdder rows = new LongAdder();
  private final LongAdder loops = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final Map<String, Long> counters = new LinkedHashMap<>();

  public void addRows(long count) {
    rows.add(count);
  }

  /// Records one run of the node.
  public void addLoop(long elapsedNanos) {
    addLoops(1, elapsedNanos);
  }

  public void addLoops(long count, long elapsedNanos) {
    loops.add(count);
    nanos.add(elapsedNanos);
  }

  /// Adds to a counter that EXPLAIN ANALYZE prints, such as "Pages Read". It takes a lock, so call
  /// it once for each split or worker.
  public synchronized void add(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  /// Raises a counter to `amount` if it is lower.
  public synchronized void raise(String counter, long amount) {
    counters.merge(counter, amount, Math::max);
  }

  /// The rows that the node emitted.
  public long rows() {
    return rows.sum();
  }

  /// How often the node ran; 0 if it was never needed.
  public long loops() {
    return loops.sum();
  }

  /// Elapsed time in the node and its inputs.
  public long nanos() {
    return nanos.sum();
  }

  /// The named counters, in the order of their first use.
  public synchronized Map<String, Long> counters() {
    return new LinkedHashMap<>(counters);
  }
}
