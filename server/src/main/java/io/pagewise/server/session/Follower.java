package io.pagewise.server.session;

import io.pagewise.pages.History;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.Stoppable;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Keeps a history up with its archive and its repository, in the background.
public final class Follower implements AutoCloseable {
  private static final Duration WAL_INTERVAL = Duration.ofMillis(500);
  private static final Duration BACKUP_INTERVAL = Duration.ofSeconds(5);

  private final History history;
  private final Consumer<String> log;
  private final Consumer<String> warnings;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().name("pagewise-follow-", 1).daemon().factory());
  private final Chore wal = new Chore("taking up new WAL", this::takeUpWal);
  private final Chore backups = new Chore("moving to a newer backup", this::takeUpBackup);
  private Optional<Integer> newerTimeline;
  private volatile boolean closed;

  public Follower(History history, Consumer<String> log, Consumer<String> warnings) {
    this.history = history;
    this.log = log;
    this.warnings = warnings;
    this.newerTimeline = history.newerTimeline();
    var _ = threads.scheduleWithFixedDelay(wal, 0, WAL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        threads.scheduleWithFixedDelay(
            backups, BACKUP_INTERVAL.toMillis(), BACKUP_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /// Whether the last look at the archive ended in an error, such as a gap.
  public boolean isStalled() {
    return wal.problem != null;
  }

  /// The last point that was taken up.
  public Moment reached() {
    try (History.Lease _ = history.lease()) {
      return history.latest().moment();
    }
  }

  private void takeUpWal() {
    try {
      var _ = history.catchUp();
    } finally {
      Optional<Integer> newer = history.newerTimeline();
      if (newer.isPresent() && !newer.equals(newerTimeline)) {
        warnings.accept(
            "the archive has a new timeline %d, from a promotion or a restore; the old one is still served, so restart to follow the new"
                .formatted(newer.get()));
      }
      newerTimeline = newer;
    }
  }

  private void takeUpBackup() {
    if (history.moveToNewestBackup()) {
      log.accept("moved to " + history.origin().orElseThrow());
    }
  }

  /// Work that is tried again and again. Each problem is told once.
  private final class Chore implements Runnable, Stoppable.Owner {
    private final String what;
    private final Runnable work;
    private volatile @Nullable String problem;

    Chore(String what, Runnable work) {
      this.what = what;
      this.work = work;
    }

    @Override
    public void run() {
      try (History.Lease _ = history.lease()) {
        var _ =
            Stoppable.onBehalfOf(
                this,
                () -> {
                  work.run();
                  return true;
                });
        if (problem != null) {
          log.accept(what + " works again");
        }
        problem = null;
      } catch (RuntimeException | Error e) {
        String message = Errors.of(e).message();
        if (!closed && !message.equals(problem)) {
          warnings.accept(what + " failed, and the last good point is still served: " + message);
        }
        problem = message;
      }
    }

    @Override
    public @Nullable PagewiseException cancellation() {
      return closed ? Session.shutdownError() : null;
    }
  }

  /// Waits for the threads, which must not be interrupted while they read shared files.
  @Override
  public void close() {
    closed = true;
    threads.close();
  }
}
