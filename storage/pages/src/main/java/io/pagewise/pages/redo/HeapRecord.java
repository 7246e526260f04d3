package io.pagewise.pages.redo;

import io.pagewise.pages.wal.WalRecord;
import org.jspecify.annotations.Nullable;
import io.pagewise.pages.wal.Resource;
import io.pagewise.pages.wal.BlockChange;

/// A record of the two heap resource managers, as redo and decoding both read it. Main data:
///
///     insert          0 item u16   2 flags
///     multi-insert    0 flags      2 count u16   4 items, unless the page starts empty
///     confirm         0 item u16
///     delete, locks   0 xmax       4 item u16    6 lock bits   7 flags
///     update          the same for the old version, then 8 new xmax   12 new item u16
///
/// In an update, page 0 has the new version and page 1, if it differs, the old one.
public final class HeapRecord {
  private static final int INSERT_SPECULATIVE = 0x04;
  private static final int DELETE_SPECULATIVE = 0x08;

  private final WalRecord record;
  private final HeapOperation operation;

  public HeapRecord(WalRecord record) {
    this.record = record;
    this.operation = HeapOperation.of(record);
  }

  public static boolean matches(WalRecord record) {
    return record.resource() == Resource.HEAP || record.resource() == Resource.HEAP2;
  }

  HeapOperation operation() { return operation; }

  /// Null if it changes no row. The insert of an upsert counts only when it is confirmed.
  public @Nullable RowOperation rowOperation() {
    return switch (operation) {
      case INSERT -> (flags() & INSERT_SPECULATIVE) == 0 ? RowOperation.INSERT : null;
      case MULTI_INSERT, CONFIRM -> RowOperation.INSERT;
      case UPDATE, HOT_UPDATE -> RowOperation.UPDATE;
      case DELETE -> unmakesInsert() ? null : RowOperation.DELETE;
      default -> null;
    };
  }

  public int rowCount() { return operation == HeapOperation.MULTI_INSERT ? record.u16(2) : 1; }

  /// The block of the version that it ends or locks.
  public long oldBlock() {
    BlockChange other = record.findChange(1);
    return other == null ? newBlock() : other.block();
  }

  public int oldItem() { return record.u16(4); }

  /// The block of the versions that it makes.
  public long newBlock() { return record.change(0).block(); }

  /// @param row from 0, and less than [#rowCount]
  public int newItem(int row) {
    return switch (operation) {
      case MULTI_INSERT -> startsEmpty() ? row + 1 : record.u16(4 + 2 * row);
      case UPDATE, HOT_UPDATE -> record.u16(12);
      default -> record.u16(0);
    };
  }

  int flags() {
    return switch (operation) {
      case INSERT -> record.u8(2);
      case MULTI_INSERT -> record.u8(0);
      default -> record.u8(7);
    };
  }

  boolean startsEmpty() { return (record.operation() & HeapOperation.INITIALIZES) != 0; }

  /// Whether a delete takes back an insert that lost its ON CONFLICT race.
  boolean unmakesInsert() { return (flags() & DELETE_SPECULATIVE) != 0; }
}
