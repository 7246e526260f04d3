package io.pagewise.pages.change;

import io.pagewise.pages.overlay.CommitJournal;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A committed transaction, and what it did to the tables that were asked for. It can be read until
/// the next one is.
public abstract sealed class Committed permits LoggedTransaction, EarlyTransaction {
  final RangeDecoder decoder;
  final CommitJournal.Entry entry;
  final List<TableEffect> effects = new ArrayList<>(4);
  private @Nullable Set<Integer> xids;

  Committed(RangeDecoder decoder, CommitJournal.Entry entry) {
    this.decoder = decoder;
    this.entry = entry;
  }

  /// As `txid_current` gave it.
  public long xid() {
    return decoder.range.widen(entry.xid());
  }

  /// A `timestamptz`.
  public long time() {
    return entry.time();
  }

  /// Where its commit record starts.
  public long position() {
    return entry.position();
  }

  public List<TableEffect> effects() {
    return effects;
  }

  /// Leaves out some tables.
  public void keepOnly(Predicate<TableEffect> wanted) {
    effects.removeIf(wanted.negate());
  }

  /// Hands over its changes in order, for as long as `sink` returns true. Returns whether it always
  /// did. It can be called once.
  public abstract boolean readRows(Predicate<RowChange> sink);

  /// Itself, and the subtransactions that committed with it.
  final Set<Integer> xids() {
    if (xids == null) {
      xids =
          entry.hasSubtransactions()
              ? new HashSet<>(decoder.commitRecord(entry).xids())
              : Set.of(entry.xid());
    }
    return xids;
  }

  final boolean wrote(WalRecord record) {
    return record.xid() == entry.xid()
        || (entry.hasSubtransactions() && xids().contains(record.xid()));
  }

  /// @param position of the record at fault
  final PagewiseException undecodable(SqlState state, long position, String cause) {
    return new PagewiseException(
            state,
            "cannot decode the WAL record at %s, of transaction %d: %s"
                .formatted(Lsn.format(position), xid(), cause))
        .withHint(
            "End the range at before:%d, or start it at %s."
                .formatted(xid(), Lsn.format(position())));
  }
}
