package io.pagewise.pages;

import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Recovery;
import io.pagewise.pages.recovery.ReplayErrors;
import io.pagewise.pages.recovery.ReplayMode;
import io.pagewise.pages.repository.BackupChoice;
import io.pagewise.pages.repository.RivalTimelines;
import io.pagewise.source.backup.Backup;
import io.pagewise.source.backup.OpenSource;
import io.pagewise.source.file.Progress;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.StoredFile;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.DiskQuota;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An open data directory, backup or repository, and its WAL. It gives a [Snapshot] of any point
/// that can be reached. Safe for use by many threads.
public final class History implements AutoCloseable {
  /// While it is open, the snapshots that are found stay readable, though the history may move to
  /// other backups.
  public interface Lease extends AutoCloseable {
    /// Another that keeps the same snapshots readable.
    Lease copy();

    @Override
    void close();
  }

  private final SourceOptions options;
  private final OpenSource source;
  private final Leases leases;
  private final EarlierBackups earlier;

  /// The backup from which the last point is reached.
  private volatile ReplayedBackup served;

  private History(SourceOptions options, OpenSource source) {
    this.options = options;
    this.source = source;
    this.leases = new Leases(source::trim);
    this.earlier = new EarlierBackups(this, source, leases, options.progress());
    this.served = source.repository().isPresent() ? openBest() : openOnly();
  }

  /// Opens a source, and reads its WAL if it needs recovery.
  public static History open(SourceOptions options) {
    var source = new OpenSource(options.request());
    try {
      return new History(options, source);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }

  private ReplayedBackup openOnly() {
    if (options.backup() != null) {
      throw source.notRepository("--backup");
    }
    return replay(source.open(options.progress()), null, options.timeline(), options.progress());
  }

  private ReplayedBackup openBest() {
    String label = options.backup() != null ? options.backup() : source.namedBackup().orElse(null);
    var choice = BackupChoice.of(source, options.bound(), label, options.timeline());
    for (Iterator<BackupInfo> candidates = choice.candidates().iterator(); ; ) {
      BackupInfo info = candidates.next();
      Backup backup = source.open(info, options.progress());
      try {
        return replay(backup, info, choice.timeline(), options.progress());
      } catch (PagewiseException e) {
        if (!ReplayErrors.isTooEarly(e) || !candidates.hasNext()) {
          throw BackupChoice.advise(e);
        }
      }
    }
  }

  private ReplayedBackup replay(
      Backup backup, @Nullable BackupInfo info, @Nullable Integer timeline, Progress progress) {
    if (isFollowed() && backup.archive().isEmpty()) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE, "there is no WAL archive to follow")
          .withHint("Name one with --wal-dir, or give -D a repository.");
    }
    ReplayMode mode = isFollowed() ? ReplayMode.FOLLOWING : ReplayMode.WHOLE;
    var replayed =
        new ReplayedBackup(
            this, backup, info, new Recovery.Request(options.bound(), timeline, mode, progress));
    if (isFollowed()) {
      try {
        var _ = replayed.recovery().orElseThrow().catchUp(progress);
      } catch (PagewiseException _) {
        // What came before it is served, and the next try reports it.
      }
    }
    return replayed;
  }

  /// Whether it was opened to take up new WAL.
  public boolean isFollowed() {
    return options.isFollowed();
  }

  /// The same for two sources that give the same rows at each point that both can reach, and unless
  /// they are followed, reach equally far.
  public String identity() {
    return isFollowed()
        ? Long.toUnsignedString(control().systemIdentifier())
            + ", followed on timeline "
            + latest().recovered().orElseThrow().timeline()
        : latest().identity();
  }

  /// Whether the user chose one of a repository's backups.
  boolean isOneBackup() {
    return options.backup() != null || source.namedBackup().isPresent();
  }

  /// Names the other timelines that have writes by the last point, unless one was asked for.
  public List<String> warnings() {
    return served
        .recovery()
        .filter(_ -> options.timeline() == null)
        .map(
            recovery ->
                RivalTimelines.warnings(
                    recovery.wal(), options.bound(), recovery.newest().moment()))
        .orElse(List.of());
  }

  /// Which of a repository's backups the last point is reached from.
  public Optional<String> origin() {
    return origin(served);
  }

  Optional<String> origin(ReplayedBackup backup) {
    return backup
        .info()
        .map(info -> source.repository().orElseThrow().tool() + " backup " + info.label());
  }

  /// Take one before asking for a snapshot, unless the history is never followed and only its
  /// latest point is read.
  public Lease lease() {
    return leases.take();
  }

  /// The last point that can be reached: the end of WAL, or the bound that the options set.
  public Snapshot latest() {
    return served.latest();
  }

  /// Raises 55000 for a point that cannot be reached.
  public Snapshot at(HistoryPoint point) {
    ReplayedBackup backup = served;
    if (point instanceof HistoryPoint.Latest) {
      return backup.latest();
    }
    HistoryPoint located =
        point instanceof HistoryPoint.Named named ? lookUp(named, backup) : point;
    try {
      return backup.at(located);
    } catch (PagewiseException e) {
      if (!ReplayErrors.isTooEarly(e)) {
        throw e;
      }
      return earlier.at(located, backup, e);
    }
  }

  /// The point just after a transaction's commit.
  public Snapshot afterCommit(long xid) {
    var before = (HistoryPoint.BeforeRecord) lookUp(new HistoryPoint.BeforeCommit(xid), served);
    return at(new HistoryPoint.Position(before.lsn()));
  }

  private HistoryPoint lookUp(HistoryPoint.Named point, ReplayedBackup backup) {
    Snapshot last = backup.latest();
    return backup
        .recovery()
        .flatMap(
            recovery ->
                recovery
                    .lookUp(point, last.position())
                    .or(
                        () ->
                            recovery.mayLieEarlier(point)
                                ? earlier.find(point, backup)
                                : Optional.empty()))
        .orElseThrow(() -> ReplayErrors.notFound(point, last.moment()));
  }

  /// Takes in WAL that has reached the archive since, unless the options set a bound, and returns
  /// whether there was any. No snapshot changes. A last file that is still being written is read as
  /// far as it goes. After an error, such as a gap, the WAL before it can be reached, and a later
  /// call tries again.
  public boolean catchUp() {
    return served.recovery().filter(recovery -> recovery.catchUp(Progress.NONE)).isPresent();
  }

  /// The highest timeline that the archive has a history of, if that is past the one that is read.
  public Optional<Integer> newerTimeline() {
    return served
        .recovery()
        .map(Recovery::wal)
        .flatMap(
            wal ->
                wal.files().histories().timelines().tailSet(wal.timelines().last(), false).stream()
                    .max(Integer::compare));
  }

  /// Serves a repository's newest backup from now on, if it is new and reaches at least as far, and
  /// returns whether it did. That frees the index of the WAL before it. For one thread at a time.
  public boolean moveToNewestBackup() {
    ReplayedBackup old = served;
    if (old.info().isEmpty() || isOneBackup()) {
      return false;
    }
    source.refresh();
    BackupInfo newest = earlier.list(old).stream().findFirst().orElse(null);
    if (newest == null || newest.end() <= old.info().orElseThrow().end()) {
      return false;
    }
    ReplayedBackup fresh =
        replay(
            source.open(newest, Progress.NONE),
            newest,
            EarlierBackups.timelineOf(old),
            Progress.NONE);
    ReplayedBackup unused = fresh;
    try {
      Recovery next = fresh.recovery().orElseThrow();
      if (old.recovery()
          .orElseThrow()
          .handOverTo(
              next,
              () -> {
                var _ = fresh.latest();
                served = fresh;
              })) {
        unused = old;
      }
    } finally {
      leases.retire(unused);
    }
    return served == fresh;
  }

  EarlierBackups earlier() {
    return earlier;
  }

  TemporaryFiles temporary() {
    return source.temporary();
  }

  /// The room in the temporary directory, which queries share with the source's own files.
  public DiskQuota quota() {
    return temporary().quota();
  }

  boolean approximateCollations() {
    return options.approximateCollations();
  }

  public int majorVersion() {
    return control().version().major();
  }

  public ControlFile control() {
    return served.control();
  }

  /// The stored files, as they were before replay.
  public SourceFiles files() {
    return served.backup().files();
  }

  /// A text file of the source, such as `pg_hba.conf`.
  public Optional<String> readConfigFile(String relativePath) {
    return files().find(relativePath).map(StoredFile::readText);
  }

  /// To be called before each query. Raises an error if a server has started in the directory, and
  /// has every other file looked at again when it is next used.
  public void checkUnchanged() {
    served.backup().checkUnchanged();
    source.recheck();
  }

  /// Frees its memory, except what is pinned. Reading one of its snapshots then raises 57P01.
  @Override
  public void close() {
    served.close();
    earlier.close();
    leases.close();
    source.close();
  }
}
