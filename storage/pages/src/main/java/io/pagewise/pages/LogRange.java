package io.pagewise.pages;

import io.pagewise.pages.overlay.CommitJournal;
import io.pagewise.pages.overlay.WalIndex;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Recovery;

/// The commits between two points that one backup's index holds.
public final class LogRange {
  private final ReplayedBackup backup;
  private final Recovery recovery;
  private final long after;
  private final long upTo;

  LogRange(ReplayedBackup backup, long after, long upTo) {
    this.backup = backup;
    this.recovery = backup.recovery().orElseThrow();
    this.after = after;
    this.upTo = upTo;
  }

  public WalIndex index() {
    return recovery.index();
  }

  public CommitJournal.Reader commits() {
    return index().journal().read(after, upTo);
  }

  /// The point at which it starts.
  public Snapshot start() {
    return at(after);
  }

  /// The position of its last record.
  public long end() {
    return upTo;
  }

  /// The first position at which there is a snapshot, which may be before the range.
  public long earliest() {
    return backup.earliest().position();
  }

  public Snapshot at(long position) {
    return backup.at(new HistoryPoint.Position(position));
  }

  public Snapshot before(long position) {
    return backup.at(new HistoryPoint.BeforeRecord(position));
  }

  /// A transaction's id as `txid_current` gives it.
  public long widen(int xid) {
    return recovery.checkpoint().widen(xid);
  }
}
