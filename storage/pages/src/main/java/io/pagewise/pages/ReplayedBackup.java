package io.pagewise.pages;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.control.ControlData;
import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.control.PreparedTransaction;
import io.pagewise.pages.control.ServerVersion;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.pages.recovery.Recovery;
import io.pagewise.pages.recovery.ReplayErrors;
import io.pagewise.pages.recovery.ReplayState;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.source.backup.Backup;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.repository.BackupInfo;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// One backup or data directory, and the WAL that follows it. Safe for use by many threads.
final class ReplayedBackup implements AutoCloseable {
  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final History history;
  private final Backup backup;
  private final @Nullable BackupInfo info;
  private final ControlFile control;
  private final Map<String, Object> controlData;
  private final SourceFiles files;
  private final StoredPages stored;

  /// Null for a source that was shut down cleanly and is read as it is.
  private final @Nullable Recovery recovery;

  /// The snapshots in use, by position, so that those who ask for the same one share what it loads.
  private final Map<Long, WeakReference<Snapshot>> snapshots = new HashMap<>();

  /// Held so that what it has loaded stays between queries.
  private volatile @Nullable Snapshot latest;

  /// @param info what a repository says of it
  ReplayedBackup(
      History history, Backup backup, @Nullable BackupInfo info, Recovery.Request request) {
    this.history = history;
    this.backup = backup;
    this.info = info;
    ServerVersion version = ServerVersion.named(backup.require("PG_VERSION").readText().strip());
    byte[] controlBytes = backup.require(ControlFile.PATH).readAll();
    this.control = ControlFile.read(controlBytes, version);
    this.controlData = ControlData.read(controlBytes, control);
    this.files = backup.files();
    this.stored = new StoredPages(backup.files(), control);
    this.recovery =
        Recovery.run(
                new Recovery.Source(backup.files(), control, stored, history.temporary()),
                backup.archive().orElse(null),
                request)
            .orElse(null);
  }

  long id() {
    return id;
  }

  History history() {
    return history;
  }

  Backup backup() {
    return backup;
  }

  Optional<BackupInfo> info() {
    return Optional.ofNullable(info);
  }

  Map<String, Object> controlData() {
    return controlData;
  }

  long controlNumber(String field) {
    return (Long) requireNonNull(controlData.get(field));
  }

  /// Those that its files hold, before any replay.
  List<PreparedTransaction> prepared() {
    return PreparedTransaction.readAll(files, control.version());
  }

  ControlFile control() {
    return control;
  }

  Optional<Recovery> recovery() {
    return Optional.ofNullable(recovery);
  }

  /// The first moment at which it is consistent.
  Moment earliest() {
    return recovery == null ? shutdown() : recovery.earliest();
  }

  Snapshot latest() {
    Snapshot last = latest;
    if (last == null || (recovery != null && recovery.newest().position() != last.position())) {
      last = at(new HistoryPoint.Latest());
      latest = last;
    }
    return last;
  }

  /// Raises 55000 for a point that is not in the WAL that has been read.
  Snapshot at(HistoryPoint point) {
    Snapshot known = point instanceof HistoryPoint.Position(long lsn) ? inUse(lsn) : null;
    if (known != null) {
      return known;
    }
    if (recovery == null) {
      requireShutdown(point);
      return snapshot(
          new ReplayState(shutdown(), control.checkpointLsn(), stored.horizon()), stored);
    }
    ReplayState state = recovery.find(point);
    return snapshot(state, recovery.pages(state));
  }

  /// The only moment of a source without replay.
  private Moment shutdown() {
    return new Moment(control.checkpointLsn(), control.checkpoint().time());
  }

  private void requireShutdown(HistoryPoint point) {
    if (point.precedes(shutdown())) {
      throw ReplayErrors.tooEarly(point, shutdown());
    }
    if (!(point instanceof HistoryPoint.Latest)
        && !point.equals(new HistoryPoint.Position(control.checkpointLsn()))) {
      throw ReplayErrors.pastTheEnd(point, shutdown());
    }
  }

  private Snapshot snapshot(ReplayState state, PageSource pages) {
    Snapshot known = inUse(state.position());
    return known != null ? known : share(new Snapshot(this, state, pages));
  }

  /// Of two threads that made the same snapshot at once, both get the first.
  private synchronized Snapshot share(Snapshot made) {
    Snapshot known = inUse(made.position());
    if (known != null) {
      return known;
    }
    snapshots.values().removeIf(snapshot -> snapshot.refersTo(null));
    snapshots.put(made.position(), new WeakReference<>(made));
    return made;
  }

  private synchronized @Nullable Snapshot inUse(long position) {
    WeakReference<Snapshot> snapshot = snapshots.get(position);
    return snapshot == null ? null : snapshot.get();
  }

  @Override
  public void close() {
    if (recovery != null) {
      recovery.close();
    }
  }
}
