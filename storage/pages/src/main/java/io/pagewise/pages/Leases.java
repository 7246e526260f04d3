package io.pagewise.pages;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.TreeSet;

/// Closes a backup that has been given up only after all who might have found it are done. Safe for
/// use by many threads.
final class Leases implements AutoCloseable {
  private record Retired(ReplayedBackup backup, long at) {}

  private final Runnable afterClosing;
  private final NavigableSet<Long> open = new TreeSet<>();
  private final Deque<Retired> retired = new ArrayDeque<>();
  private long clock;

  Leases(Runnable afterClosing) {
    this.afterClosing = afterClosing;
  }

  synchronized History.Lease take() {
    long taken = ++clock;
    open.add(taken);
    return () -> giveBack(taken);
  }

  private synchronized void giveBack(long taken) {
    open.remove(taken);
    closeUnused();
  }

  /// @param backup one that can no longer be found
  synchronized void retire(ReplayedBackup backup) {
    retired.addLast(new Retired(backup, clock));
    closeUnused();
  }

  private void closeUnused() {
    while (!retired.isEmpty() && open.floor(retired.getFirst().at) == null) {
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
