package io.pagewise.cluster.work;

import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Task;
import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Finds the snapshots that tasks name.
final class TaskSnapshots {
  private static final Duration LONGEST_LAG = Duration.ofSeconds(5);
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final History history;

  /// Held so that what one task has loaded from it stays for the next.
  @SuppressWarnings("UnusedVariable")
  private volatile @Nullable Snapshot lastUsed;

  TaskSnapshots(History history) {
    this.history = history;
  }

  static PagewiseException cancelled() {
    return new PagewiseException(SqlState.QUERY_CANCELED, "the task was cancelled");
  }

  History.Lease lease() {
    return history.lease();
  }

  long reached() {
    return history.latest().position();
  }

  /// A node that follows may have yet to see WAL that the coordinator has. It takes that up first,
  /// and raises 55000 if it cannot.
  Catalog catalog(Task task, Cancellation cancellation) {
    history.checkUnchanged();
    long deadline = System.nanoTime() + LONGEST_LAG.toNanos();
    while (history.isFollowed() && reached() < task.reached() && System.nanoTime() < deadline) {
      if (cancellation.isCancelled()) {
        throw cancelled();
      }
      if (!history.catchUp() && reached() < task.reached()) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
    Snapshot snapshot = history.at(new HistoryPoint.Position(task.snapshot()));
    lastUsed = snapshot;
    return snapshot.catalog(task.database());
  }
}
