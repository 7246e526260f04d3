package io.pagewise.pages;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Recovery;
import io.pagewise.pages.recovery.ReplayErrors;
import io.pagewise.pages.recovery.ReplayMode;
import io.pagewise.pages.repository.BackupChoice;
import io.pagewise.source.backup.OpenSource;
import io.pagewise.source.file.Progress;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The backups of a repository that are older than the one that is served. Each is opened when a
/// point needs it, and its WAL is read only up to that point. Safe for use by many threads.
final class EarlierBackups implements AutoCloseable {
  private static final int MOST_OPEN = 4;

  private final History history;
  private final OpenSource source;
  private final Leases leases;
  private final Progress progress;

  /// By label, least recently used first.
  private final LinkedHashMap<String, ReplayedBackup> open = new LinkedHashMap<>(16, 0.75f, true);

  private volatile @Nullable List<BackupInfo> listed;

  EarlierBackups(History history, OpenSource source, Leases leases, Progress progress) {
    this.history = history;
    this.source = source;
    this.leases = leases;
    this.progress = progress;
  }

  /// Lists the backups that lead to the timeline of one, as the repository now has them. Newest
  /// first.
  List<BackupInfo> list(ReplayedBackup member) {
    List<BackupInfo> found =
        BackupChoice.lineOf(source, member.info().orElseThrow(), timelineOf(member));
    listed = found;
    return found;
  }

  /// Those that end before another. Newest first.
  List<BackupInfo> before(ReplayedBackup later) {
    if (later.info().isEmpty() || history.isOneBackup()) {
      return List.of();
    }
    List<BackupInfo> known = listed;
    long end = later.info().orElseThrow().end();
    return (known != null ? known : list(later)).stream().filter(info -> info.end() < end).toList();
  }

  static int timelineOf(ReplayedBackup backup) {
    return backup.recovery().orElseThrow().wal().timelines().last();
  }

  /// @param later a backup on the same line
  ReplayedBackup open(BackupInfo info, ReplayedBackup later) {
    synchronized (this) {
      ReplayedBackup known = open.get(info.label());
      if (known != null) {
        return known;
      }
    }
    // Opening takes long, and a query that waited for a lock could not be cancelled.
    var request =
        new Recovery.Request(
            new HistoryPoint.Latest(), timelineOf(later), ReplayMode.ON_DEMAND, progress);
    return keep(info, new ReplayedBackup(history, source.open(info, progress), info, request));
  }

  private synchronized ReplayedBackup keep(BackupInfo info, ReplayedBackup made) {
    ReplayedBackup first = open.putIfAbsent(info.label(), made);
    if (first != null) {
      made.close();
      return first;
    }
    if (open.size() > MOST_OPEN) {
      leases.retire(requireNonNull(open.pollFirstEntry()).getValue());
    }
    return made;
  }

  /// A point that is too early for a backup. Which backup serves it depends on its position alone,
  /// so that all nodes of a cluster read the same files.
  Snapshot at(HistoryPoint point, ReplayedBackup later, PagewiseException tooEarly) {
    List<BackupInfo> older = before(later);
    PagewiseException error = tooEarly;
    for (BackupInfo info : older) {
      if (BackupChoice.endsBy(info, point) || info.equals(older.getLast())) {
        ReplayedBackup backup = open(info, later);
        try {
          backup.recovery().orElseThrow().readUpTo(point, progress);
          Snapshot found = backup.at(point);
          var exact = new HistoryPoint.Position(found.position());
          return point.equals(exact) ? found : history.at(exact);
        } catch (PagewiseException e) {
          if (!ReplayErrors.isTooEarly(e)) {
            throw e;
          }
          error = e;
        }
      }
    }
    throw error;
  }

  /// Searches the WAL before a backup, from the newest to the oldest.
  Optional<HistoryPoint> find(HistoryPoint.Named point, ReplayedBackup later) {
    long end = later.earliest().position();
    for (BackupInfo info : before(later)) {
      try {
        Recovery recovery = open(info, later).recovery().orElseThrow();
        readAsFarAsPossible(recovery, end);
        Optional<HistoryPoint> found = recovery.lookUp(point, end);
        if (found.isPresent()) {
          return found;
        }
        end = recovery.earliest().position();
      } catch (PagewiseException e) {
        if (!isMissingWal(e)) {
          throw e;
        }
      }
    }
    return Optional.empty();
  }

  /// Reads up to a position, or to a gap before it, whose error it returns.
  Optional<PagewiseException> readAsFarAsPossible(Recovery recovery, long position) {
    try {
      recovery.readUpTo(new HistoryPoint.Position(position), progress);
      return Optional.empty();
    } catch (PagewiseException e) {
      if (!isMissingWal(e)) {
        throw e;
      }
      return Optional.of(e);
    }
  }

  /// Tools can be set to expire the WAL of old backups before the backups themselves.
  static boolean isMissingWal(PagewiseException error) {
    return error.state() == SqlState.UNDEFINED_FILE;
  }

  @Override
  public synchronized void close() {
    open.values().forEach(ReplayedBackup::close);
  }
}
