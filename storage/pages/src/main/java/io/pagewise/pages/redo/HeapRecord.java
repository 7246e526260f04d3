package io.pagewise.pages.redo;

import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.Resource;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.memory.Bytes;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// A record of the two heap resource managers, as redo and decoding both read it. Main data:
///
///     insert          0 item u16   2 flags
///     multi-insert    0 flags      2 count u16   4 items, unless the page starts empty
///     confirm         0 item u16
///     delete, locks   0 xmax       4 item u16    6 lock bits   7 flags
///     update          the same for the old version, then 8 new xmax   12 new item u16
///
/// In an update, page 0 has the new version and page 1, if it differs, the old one. Further pages,
/// which newer minor versions add, are of the visibility map.
///
/// A logged tuple has only the last five bytes of its fixed header: both flag words and the data
/// offset.
public final class HeapRecord {
  private static final int INSERT_SPECULATIVE = 0x04;
  private static final int DELETE_SPECULATIVE = 0x08;
  private static final int UPDATE_SHARES_PREFIX = 0x20;
  private static final int UPDATE_SHARES_SUFFIX = 0x40;
  private static final int LOGGED_HEADER = 5;

  private final WalRecord record;
  private final HeapOperation operation;

  public HeapRecord(WalRecord record) {
    this.record = record;
    this.operation = HeapOperation.of(record);
  }

  public static boolean matches(WalRecord record) {
    return record.resource() == Resource.HEAP || record.resource() == Resource.HEAP2;
  }

  HeapOperation operation() {
    return operation;
  }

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

  public int rowCount() {
    return operation == HeapOperation.MULTI_INSERT ? record.u16(2) : 1;
  }

  /// The block of the version that it ends or locks.
  public long oldBlock() {
    BlockChange other = record.findChange(1);
    return other == null || other.fork() != Fork.MAIN ? newBlock() : other.block();
  }

  public int oldItem() {
    return record.u16(4);
  }

  /// The block of the versions that it makes.
  public long newBlock() {
    return record.change(0).block();
  }

  /// @param row from 0, and less than [#rowCount]
  public int newItem(int row) {
    return switch (operation) {
      case MULTI_INSERT -> startsEmpty() ? row + 1 : record.u16(4 + 2 * row);
      case UPDATE, HOT_UPDATE -> record.u16(12);
      default -> record.u16(0);
    };
  }

  /// Whether it has a [#rowOperation], or makes a version that a later record confirms.
  public boolean changesVersions() {
    return operation == HeapOperation.INSERT || rowOperation() != null;
  }

  /// Builds the tuples that it adds to its first page, of which it must have no image, and hands
  /// them over with their item numbers.
  ///
  /// @param items gives a tuple of that page
  public void forEachNewVersion(IntFunction<byte[]> items, ObjIntConsumer<byte[]> action) {
    switch (operation) {
      case INSERT -> {
        byte[] data = record.data(record.change(0));
        action.accept(tuple(0, data, 0, data.length, 0), newItem(0));
      }
      case MULTI_INSERT -> {
        // Each tuple is led by its length, and starts at an even offset.
        byte[] data = record.data(record.change(0));
        for (int row = 0, at = 0; row < rowCount(); row++) {
          int length = LOGGED_HEADER + Bytes.u16(data, at);
          action.accept(tuple(row, data, at + 2, length, 0), newItem(row));
          at = Bytes.align(at + 2 + length, 2);
        }
      }
      case UPDATE, HOT_UPDATE -> action.accept(updated(items), newItem(0));
      default -> {}
    }
  }

  /// An update within a page logs only the lengths of the data's unchanged start and end.
  private byte[] updated(IntFunction<byte[]> items) {
    byte[] data = record.data(record.change(0));
    int prefixSize = (flags() & UPDATE_SHARES_PREFIX) == 0 ? 0 : 2;
    int suffixSize = (flags() & UPDATE_SHARES_SUFFIX) == 0 ? 0 : 2;
    int at = prefixSize + suffixSize;
    byte[] tuple;
    if (at == 0) {
      tuple = tuple(0, data, 0, data.length, 0);
    } else {
      int prefix = prefixSize == 0 ? 0 : Bytes.u16(data, 0);
      int suffix = suffixSize == 0 ? 0 : Bytes.u16(data, prefixSize);
      int dataAt = Bytes.u8(data, at + LOGGED_HEADER - 1);
      int header = dataAt - HeapTuple.INFOMASK2_AT;
      int logged = data.length - at - header;
      byte[] old = items.apply(oldItem());
      tuple = tuple(0, data, at, header, prefix + logged + suffix);
      System.arraycopy(old, Bytes.u8(old, HeapTuple.DATA_OFFSET_AT), tuple, dataAt, prefix);
      System.arraycopy(data, at + header, tuple, dataAt + prefix, logged);
      System.arraycopy(old, old.length - suffix, tuple, tuple.length - suffix, suffix);
    }
    Bytes.put32(tuple, HeapTuple.XMAX_AT, record.i32(8));
    return tuple;
  }

  /// @param room how many bytes are still to follow the logged ones
  private byte[] tuple(int row, byte[] logged, int from, int length, int room) {
    byte[] tuple = new byte[HeapTuple.INFOMASK2_AT + Objects.checkIndex(length + room, Page.SIZE)];
    Bytes.put32(tuple, 0, record.xid());
    PageEditor.putTid(tuple, HeapTuple.NEXT_TID_AT, newBlock(), newItem(row));
    System.arraycopy(logged, from, tuple, HeapTuple.INFOMASK2_AT, length);
    return tuple;
  }

  int flags() {
    return switch (operation) {
      case INSERT -> record.u8(2);
      case MULTI_INSERT -> record.u8(0);
      default -> record.u8(7);
    };
  }

  boolean startsEmpty() {
    return (record.operation() & HeapOperation.INITIALIZES) != 0;
  }

  /// Whether a delete takes back an insert that lost its ON CONFLICT race.
  boolean unmakesInsert() {
    return (flags() & DELETE_SPECULATIVE) != 0;
  }
}
