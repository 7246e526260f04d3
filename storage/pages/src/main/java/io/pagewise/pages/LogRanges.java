package io.pagewise.pages;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Recovery;
import io.pagewise.pages.recovery.ReplayErrors;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The WAL between two points, backup by backup. Each is opened only when its turn comes. For one
/// thread.
public final class LogRanges {
  private final EarlierBackups earlier;
  private final Snapshot until;
  private final @Nullable Snapshot since;
  private final Consumer<PagewiseException> warnings;
  private final Deque<BackupInfo> waiting = new ArrayDeque<>();
  private long position;
  private boolean done;

  /// @param since null for all that can be reached. Missing WAL then gives a warning, and otherwise
  ///   an error.
  public LogRanges(@Nullable Snapshot since, Snapshot until, Consumer<PagewiseException> warnings) {
    this.earlier = until.history().earlier();
    this.since = since;
    this.until = until;
    this.warnings = warnings;
    this.position = since == null ? 0 : since.position();
    if (position > until.position()) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE,
              "the range starts at "
                  + requireNonNull(since).moment()
                  + ", after its end at "
                  + until.moment())
          .withHint("Give the earlier point first.");
    }
    if (position < until.backup().earliest().position()) {
      for (BackupInfo info : earlier.before(until.backup())) {
        waiting.addFirst(info);
        if (info.end() <= position) {
          break;
        }
      }
    }
  }

  /// Null at the end.
  public @Nullable LogRange next() {
    while (!waiting.isEmpty()) {
      ReplayedBackup backup = open(waiting.removeFirst());
      if (backup != null) {
        Recovery recovery = backup.recovery().orElseThrow();
        long end = startOfNext();
        earlier.readAsFarAsPossible(recovery, end).ifPresent(this::reportMissing);
        return range(backup, Math.min(end, recovery.newest().position()));
      }
    }
    if (done || until.backup().recovery().isEmpty()) {
      return null;
    }
    done = true;
    return range(until.backup(), until.position());
  }

  private LogRange range(ReplayedBackup backup, long end) {
    long start = Math.max(position, backup.earliest().position());
    if (since != null && start > position) {
      throw ReplayErrors.tooEarly(new HistoryPoint.Position(position), backup.earliest());
    }
    position = Math.max(start, end);
    return new LogRange(backup, start, position);
  }

  private long startOfNext() {
    while (!waiting.isEmpty()) {
      ReplayedBackup next = open(waiting.getFirst());
      if (next != null) {
        return next.earliest().position();
      }
      waiting.removeFirst();
    }
    return until.backup().earliest().position();
  }

  private @Nullable ReplayedBackup open(BackupInfo info) {
    try {
      return earlier.open(info, until.backup());
    } catch (PagewiseException e) {
      if (!EarlierBackups.isMissingWal(e)) {
        throw e;
      }
      warnings.accept(
          new PagewiseException(
              SqlState.WARNING, "backup " + info.label() + " is passed over: " + e.message()));
      return null;
    }
  }

  private void reportMissing(PagewiseException gap) {
    if (since != null) {
      throw gap.withHint(
          "Put that segment back, or choose a range on one side of it. \"pagewise backups\" shows the gaps.");
    }
    warnings.accept(
        new PagewiseException(
            SqlState.WARNING,
            "the transactions up to the next backup are left out: " + gap.message()));
  }
}
