package io.pagewise.pages.recovery;

import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.datetime.AbsoluteTime;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Where replay stops, as PostgreSQL's recovery targets do.
public sealed interface HistoryPoint {
  /// The end of the WAL at hand.
  record Latest() implements HistoryPoint {
    @Override
    public String toString() {
      return "latest";
    }
  }

  /// Before the first transaction that ended after a time.
  record Time(Instant time) implements HistoryPoint {
    @Override
    public boolean stopsBefore(WalRecord record) {
      return TransactionEnd.matches(record) && TransactionEnd.time(record).isAfter(time);
    }

    @Override
    public boolean precedes(Moment moment) {
      return time.isBefore(moment.time());
    }

    @Override
    public String toString() {
      return time.toString();
    }
  }

  /// After the first record that starts at or after an LSN.
  record Position(long lsn) implements HistoryPoint {
    @Override
    public boolean stopsAfter(WalRecord record) {
      return Long.compareUnsigned(record.start(), lsn) >= 0;
    }

    @Override
    public boolean precedes(Moment moment) {
      return Long.compareUnsigned(lsn, moment.position()) < 0;
    }

    @Override
    public String toString() {
      return Lsn.format(lsn);
    }
  }

  /// Before the record that starts at an LSN.
  record BeforeRecord(long lsn) implements HistoryPoint {
    @Override
    public boolean stopsBefore(WalRecord record) {
      return record.start() >= lsn;
    }

    @Override
    public boolean precedes(Moment moment) {
      return lsn <= moment.position();
    }

    @Override
    public String toString() {
      return "before " + Lsn.format(lsn);
    }
  }

  /// One that names a record, which must be looked up before replay can stop there.
  sealed interface Named extends HistoryPoint {}

  /// Just before a transaction's commit.
  ///
  /// @param xid with or without its epoch
  record BeforeCommit(long xid) implements Named {
    @Override
    public String toString() {
      return "before:" + xid;
    }
  }

  /// At what `pg_create_restore_point` wrote.
  record RestorePoint(String name) implements Named {
    @Override
    public String toString() {
      return "name:" + name;
    }
  }

  /// The point that `--until-time` and `--until-lsn` name.
  static HistoryPoint until(@Nullable Instant time, @Nullable Long lsn) {
    if (time != null && lsn != null) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE, "there can be only one recovery target")
          .withHint("Give either --until-time or --until-lsn.");
    }
    if (time != null) {
      return new Time(time);
    }
    return lsn != null ? new Position(lsn) : new Latest();
  }

  /// Reads a point as users write it. Raises 22023.
  static HistoryPoint parse(String written) {
    String text = written.replaceAll("^[\\s\\p{Zs}]+|[\\s\\p{Zs}]+$", "");
    Matcher named = Pattern.compile("(?is)(name|before) *: *(.*)").matcher(text);
    if (named.matches() && named.group(1).equalsIgnoreCase("name")) {
      return new RestorePoint(named.group(2));
    }
    if (named.matches()) {
      if (!named.group(2).matches("\\d{1,18}")) {
        throw invalid(written, "a transaction's id must follow before:");
      }
      return new BeforeCommit(Long.parseLong(named.group(2)));
    }
    if (text.isEmpty() || text.equalsIgnoreCase("latest")) {
      return new Latest();
    }
    if (text.matches("\\p{XDigit}{1,8}/\\p{XDigit}{1,8}")) {
      return new Position(Lsn.parse(text));
    }
    try {
      return new Time(AbsoluteTime.parse(text));
    } catch (PagewiseException e) {
      throw invalid(written, e.message());
    }
  }

  private static PagewiseException invalid(String written, String cause) {
    return new PagewiseException(
            SqlState.INVALID_PARAMETER_VALUE,
            "\"" + written + "\" is not a point in time: " + cause)
        .withHint(
            "Give a time with its zone, such as 2026-03-01 14:02+00, an LSN, name:RESTORE_POINT, before:XID or latest.");
  }

  default boolean stopsBefore(WalRecord record) {
    return false;
  }

  default boolean stopsAfter(WalRecord record) {
    return false;
  }

  /// Whether replay may have to stop before it gets to a moment.
  default boolean precedes(Moment moment) {
    return false;
  }
}
