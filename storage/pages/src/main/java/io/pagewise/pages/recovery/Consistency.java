package io.pagewise.pages.recovery;

import io.pagewise.pages.wal.LogRecords;
import io.pagewise.pages.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/// Tells from where on, and how far, replay gives a state that the server had. For one thread.
///
/// Stored pages are from many moments, and redo only moves them forward. So replay may stop only
/// once it has passed the newest of them: at the record that ends a backup, at a standby's minimum
/// recovery point, and for a crash image at the end of its own WAL.
final class Consistency {
  private final StartingPoint start;
  private final boolean archived;
  private final ReplayClock clock;
  private boolean awaitsBackupEnd;
  private boolean minimalSource;
  private @Nullable Moment reachedAt;

  Consistency(StartingPoint start, boolean archived, boolean minimalSource, ReplayClock clock) {
    this.start = start;
    this.archived = archived;
    this.minimalSource = minimalSource;
    this.clock = clock;
    this.awaitsBackupEnd = start.backupStart() != 0;
  }

  /// The first consistent moment, once replay has passed it.
  @Nullable Moment reachedAt() {
    return reachedAt;
  }

  /// At `wal_level = minimal`, a new table's rows go to its file alone. So such WAL serves only the
  /// files of the server that wrote it, as they were at that time.
  void refuseMinimalWal(WalRecord record) {
    boolean starts = LogRecords.startsMinimalWal(record);
    boolean isOwn = reachedAt == null || (start.kind() == SourceKind.CRASH_IMAGE && !archived);
    if (isOwn) {
      minimalSource |= starts;
    } else if (minimalSource) {
      throw ReplayErrors.minimalSource(clock.position());
    } else if (starts) {
      throw ReplayErrors.minimalWal(record, clock.position());
    }
  }

  /// Moves the clock past a record.
  void pass(WalRecord record) {
    clock.pass(record);
    awaitsBackupEnd &= !LogRecords.endsBackup(record, start.backupStart());
    if (reachedAt == null
        && !awaitsBackupEnd
        && record.start() >= start.checkpoint()
        && record.end() >= start.minimumEnd()) {
      reachedAt = clock.state().moment();
    }
  }
}
