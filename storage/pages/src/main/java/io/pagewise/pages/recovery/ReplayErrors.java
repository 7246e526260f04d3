package io.pagewise.pages.recovery;

import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.wal.WalReader;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.util.List;

/// The reasons why replay cannot get to a point.
public final class ReplayErrors {
  private static final class TooEarly extends Exception {}

  private ReplayErrors() {}

  public static PagewiseException tooEarly(HistoryPoint target, Moment earliest) {
    PagewiseException error =
        unreachable(target, "before the data becomes consistent, at " + earliest);
    error.initCause(new TooEarly());
    return error.withHint("Choose that point or a later one, or open an older backup.");
  }

  /// Whether an older backup might reach the target.
  public static boolean isTooEarly(PagewiseException error) {
    return error.getCause() instanceof TooEarly;
  }

  public static PagewiseException pastTheEnd(HistoryPoint target, Moment last) {
    return unreachable(target, "past the end of WAL, which is at " + last)
        .withHint(
            "Add later WAL with --wal-dir, choose an earlier target, or leave it out to replay everything.");
  }

  static PagewiseException pastTheEnd(HistoryPoint target, Moment last, String nextSegment) {
    return pastTheEnd(target, last)
        .withDetail(
            "A time is reached only when a later transaction ends. The next segment would be "
                + nextSegment
                + ".");
  }

  static PagewiseException pastTheBound(HistoryPoint target, Moment last) {
    return unreachable(target, "past where replay was told to stop, at " + last)
        .withHint("Choose an earlier point, or start with a later --until-time or --until-lsn.");
  }

  private static PagewiseException unreachable(HistoryPoint target, String where) {
    return new PagewiseException(
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the target " + target + " is " + where);
  }

  /// @param last the position of the record before
  static PagewiseException minimalWal(WalRecord record, long last) {
    return new PagewiseException(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
            "from "
                + Lsn.format(record.start())
                + " on, WAL was written with wal_level = minimal, which leaves out data")
        .withHint(
            "Stop before that with --until-lsn "
                + Lsn.format(last)
                + ", or use a backup taken after wal_level was raised again.");
  }

  /// @param last the position of the source's own last record
  static PagewiseException minimalSource(long last) {
    return new PagewiseException(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
            "WAL after "
                + Lsn.format(last)
                + " cannot be replayed: file \""
                + ControlFile.PATH
                + "\" is of a server with wal_level = minimal, whose WAL leaves out data")
        .withHint(
            "Leave out --wal-dir to read the files as they are, or use a backup taken after wal_level was raised.");
  }

  static PagewiseException endsTooEarly(WalSegments wal, WalReader.End end) {
    return wal.broken("WAL ends before the data is consistent", end)
        .withHint(
            "Name an archive that has that segment with --wal-dir, or take a new backup with \"pg_basebackup --wal-method=stream\".");
  }

  /// PostgreSQL would take this for a crash, which is right only if the copy is of one instant.
  static PagewiseException unfinishedBackup(WalSegments wal, WalReader.End end) {
    return wal.broken(
            "the files were copied after pg_start_backup(), and WAL ends before pg_stop_backup()",
            end)
        .withHint(
            "Name an archive that reaches the end of the backup with --wal-dir. Or, only if this is a snapshot of one instant that includes pg_wal, remove \"backup_label\" from a copy of it, which then opens as a crash image.");
  }

  public static PagewiseException notFound(HistoryPoint.Named point, Moment last) {
    String where = " in the WAL that can be reached, which ends at " + last;
    return switch (point) {
      case HistoryPoint.BeforeCommit(long xid) ->
          new PagewiseException(
                  SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                  "transaction " + xid + " has no commit" + where)
              .withHint("\"pagewise history\" and pagewise.transactions() list those that have.");
      case HistoryPoint.RestorePoint(String name) ->
          new PagewiseException(
                  SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                  "there is no restore point \"" + name + "\"" + where)
              .withHint("Write its name as pg_create_restore_point was given it.");
    };
  }

  static PagewiseException ambiguous(String restorePoint, List<Long> positions) {
    return new PagewiseException(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
            "there are " + positions.size() + " restore points named \"" + restorePoint + "\"")
        .withHint(
            "Give a position instead. The first is at "
                + Lsn.format(positions.getFirst())
                + ", and the last at "
                + Lsn.format(positions.getLast())
                + ".");
  }
}
