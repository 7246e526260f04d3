package io.pagewise.engine.scan;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Hands out runs of consecutive blocks, each block exactly once.
///
/// Long runs keep a worker's reads sequential for the kernel's read-ahead. A worker's runs double
/// from one block, so that a LIMIT stops early, and shrink to one again near the end, so that the
/// workers finish together.
final class BlockAllocator {
  private static final int TARGET_RUNS = 2048;
  private static final int SHORTEST_FULL_RUN = 256;
  private static final int LONGEST_RUN = 8192;

  /// Near the end, a run takes this fraction of one worker's part of what is left.
  private static final int RAMP_DOWN = 4;

  private final AtomicLong next = new AtomicLong();
  private final long end;
  private final int fullRun;
  private final int workers;

  /// The blocks from `first` up to `end`.
  record Run(long first, long end) {}

  BlockAllocator(long end, int workers) {
    this.end = end;
    this.workers = workers;
    this.fullRun = Math.clamp(end / TARGET_RUNS, SHORTEST_FULL_RUN, LONGEST_RUN);
  }

  /// The next run of a worker whose last one was `previous`, or null when none is left.
  @Nullable Run claim(@Nullable Run previous) {
    long wanted = previous == null ? 1 : Math.min(fullRun, 2 * (previous.end() - previous.first()));
    while (true) {
      long first = next.get();
      if (first >= end) {
        return null;
      }
      long length = Math.clamp((end - first) / (workers == 1 ? 1 : RAMP_DOWN * workers), 1, wanted);
      if (next.compareAndSet(first, first + length)) {
        return new Run(first, first + length);
      }
    }
  }
}
