package io.pagewise.pages;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/// Closes a backup that has been given up only after all who might have found it are done. Safe for
/// use by many threads.
final class Leases implements AutoCloseable {
  private record Retired(ReplayedBackup backup, long at) {}

  private final Runnable afterClosing;
  private final NavigableMap<Long, Integer> open = new TreeMap<>();
  private final Deque<Retired> retired = new ArrayDeque<>();
  private long clock;

  Leases(Runnable afterClosing) {
    this.afterClosing = afterClosing;
  }

  synchronized History.Lease take() {
    return take(++clock);
  }

  private synchronized History.Lease take(long taken) {
    open.merge(taken, 1, Integer::sum);
    var returned = new AtomicBoolean();
    return new History.Lease() {
      @Override
      public History.Lease copy() {
        return take(taken);
      }

      @Override
      public void close() {
        if (!returned.getAndSet(true)) {
          giveBack(taken);
        }
      }
    };
  }

  private synchronized void giveBack(long taken) {
    open.computeIfPresent(taken, (_, holders) -> holders == 1 ? null : holders - 1);
    closeUnused();
  }

  /// @param backup one that can no longer be found
  synchronized void retire(ReplayedBackup backup) {
    retired.addLast(new Retired(backup, clock));
    closeUnused();
  }

  private void closeUnused() {
    while (!retired.isEmpty() && open.floorKey(retired.getFirst().at) == null) {
      retired.removeFirst().backup.close();
      afterClosing.run();
    }
  }

  @Override
  public synchronized void close() {
    open.clear();
    closeUnused();
  }
}
