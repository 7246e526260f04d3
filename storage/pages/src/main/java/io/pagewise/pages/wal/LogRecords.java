package io.pagewise.pages.wal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.control.Checkpoint;
import io.pagewise.types.memory.Bytes;
import org.jspecify.annotations.Nullable;

/// The records that are about the log itself.
public final class LogRecords {
  private static final int SHUTDOWN_CHECKPOINT = 0x00;
  private static final int ONLINE_CHECKPOINT = 0x10;
  private static final int BACKUP_END = 0x50;
  private static final int PARAMETER_CHANGE = 0x60;
  private static final int RESTORE_POINT = 0x70;

  private LogRecords() {}

  public static boolean isCheckpoint(WalRecord record) {
    return is(record, SHUTDOWN_CHECKPOINT) || is(record, ONLINE_CHECKPOINT);
  }

  public static Checkpoint checkpoint(WalRecord record) {
    return Checkpoint.read(record.mainData(0), 0);
  }

  /// Whether the record ends the backup that began at a position.
  public static boolean endsBackup(WalRecord record, long backupStart) {
    return is(record, BACKUP_END) && record.i64(0) == backupStart;
  }

  /// Whether the server restarted with `wal_level = minimal`, the sixth setting of the record.
  public static boolean startsMinimalWal(WalRecord record) {
    return is(record, PARAMETER_CHANGE) && record.i32(20) == 0;
  }

  /// The name that `pg_create_restore_point` gave a record, which follows a time.
  public static @Nullable String restorePoint(WalRecord record) {
    if (!is(record, RESTORE_POINT)) {
      return null;
    }
    byte[] name = record.mainData(8);
    return Bytes.cString(name, 0, name.length, UTF_8);
  }

  private static boolean is(WalRecord record, int operation) {
    return record.resource() == Resource.LOG && record.operation() == operation;
  }
}
