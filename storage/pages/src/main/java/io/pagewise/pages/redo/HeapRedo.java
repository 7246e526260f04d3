package io.pagewise.pages.redo;

import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.error.DamagedPageException;

/// Redo for the records that add, change and lock rows, whose main data [HeapRecord] describes.
final class HeapRedo {

  static final int CLEARED_VISIBLE = 1;
  static final int CLEARED_NEW_VISIBLE = 2;
  private static final int INSERT_FROZEN = 0x20;

  private static final int DELETE_MOVED_PARTITION = 0x10;

  private static final int XMAX_FLAGS =
      HeapTuple.XMAX_COMMITTED
          | HeapTuple.XMAX_INVALID
          | HeapTuple.XMAX_IS_MULTI
          | HeapTuple.XMAX_LOCK_ONLY
          | HeapTuple.XMAX_EXCLUSIVE_LOCK
          | HeapTuple.XMAX_KEY_SHARE_LOCK
          | HeapTuple.MOVED_IN
          | HeapTuple.MOVED_OFF;

  private final WalRecord record;
  private final HeapRecord heap;
  private final BlockChange change;
  private final PageEditor page;

  HeapRedo(WalRecord record, BlockChange change, PageEditor page) {
    this.record = record;
    this.heap = new HeapRecord(record);
    this.change = change;
    this.page = page;
  }

  void apply() {
    if (change.id() == 0 && heap.startsEmpty()) {
      page.initialize(0);
    }
    switch (heap.operation()) {
      case INSERT, MULTI_INSERT -> insert();
      case DELETE -> delete();
      case UPDATE -> update(false);
      case HOT_UPDATE -> update(true);
      case LOCK -> lock();
      case LOCK_UPDATED -> setXmax(page.offset(heap.oldItem()));
      case CONFIRM -> pointTo(page.offset(heap.newItem(0)), change.block(), heap.newItem(0));
      case IN_PLACE -> overwrite();
      case VISIBLE -> page.change16(Page.FLAGS_AT, 0, Page.ALL_VISIBLE);
      case PRUNE -> new PruneRedo(record, change, page).prune();
      case VACUUM -> new PruneRedo(record, change, page).vacuum();
      case FREEZE -> new PruneRedo(record, change, page).freeze();
      case PRUNE_AND_FREEZE -> new PruneRedo(record, change, page).pruneAndFreeze();
      case INFORMATION -> throw record.unknown();
    }
  }

  private void insert() {
    addVersions();
    clearVisibleIf(heap.flags() & CLEARED_VISIBLE);
    if ((heap.flags() & INSERT_FROZEN) != 0) {
      page.change16(Page.FLAGS_AT, 0, Page.ALL_VISIBLE);
    }
  }

  private void addVersions() {
    heap.forEachNewVersion(
        page::item,
        (tuple, item) -> {
          page.place(item, tuple);
          clearCommand(page.offset(item));
        });
  }

  private void delete() {
    int item = heap.oldItem();
    int flags = heap.flags();
    int tuple = page.offset(item);
    int earlierXmax = page.i32(tuple + HeapTuple.XMAX_AT);
    endVersion(tuple, false);
    if (heap.unmakesInsert()) {
      // An insert that lost its ON CONFLICT race is unmade, so that no one waits for it.
      page.put32(tuple, 0);
      page.put32(tuple + HeapTuple.XMAX_AT, earlierXmax);
    }
    if ((flags & DELETE_MOVED_PARTITION) != 0) {
      pointTo(tuple, 0xFFFF_FFFFL, 0xFFFD);
    } else {
      pointTo(tuple, change.block(), item);
    }
    clearVisibleIf(flags & CLEARED_VISIBLE);
  }

  private void update(boolean hot) {
    int flags = heap.flags();
    if (change.id() == 1 || record.findChange(1) == null) {
      int old = page.offset(heap.oldItem());
      endVersion(old, hot);
      pointTo(old, heap.newBlock(), heap.newItem(0));
      clearVisibleIf(flags & CLEARED_VISIBLE);
    }
    if (change.id() == 0) {
      addVersions();
      clearVisibleIf(flags & CLEARED_NEW_VISIBLE);
    }
  }

  private void lock() {
    int tuple = page.offset(heap.oldItem());
    setXmax(tuple);
    clearCommand(tuple);
    if (HeapTuple.isLockedOnly(page.u16(tuple + HeapTuple.INFOMASK_AT))) {
      page.change16(tuple + HeapTuple.INFOMASK2_AT, HeapTuple.HOT_UPDATED, 0);
      pointTo(tuple, change.block(), heap.oldItem());
    }
  }

  private void overwrite() {
    int tuple = page.offset(heap.newItem(0));
    int dataOffset = page.u8(tuple + HeapTuple.DATA_OFFSET_AT);
    if (dataOffset + change.dataLength() != Page.length(page.linePointer(heap.newItem(0)))) {
      throw new DamagedPageException("the tuple has another length");
    }
    page.put(tuple + dataOffset, record.data(change), 0, change.dataLength());
  }

  private void endVersion(int tuple, boolean hot) {
    setXmax(tuple);
    clearCommand(tuple);
    page.change16(
        tuple + HeapTuple.INFOMASK2_AT, HeapTuple.HOT_UPDATED, hot ? HeapTuple.HOT_UPDATED : 0);
  }

  private void setXmax(int tuple) {
    int bits = record.u8(6);
    page.put32(tuple + HeapTuple.XMAX_AT, record.i32(0));
    page.change16(
        tuple + HeapTuple.INFOMASK_AT,
        XMAX_FLAGS,
        ((bits & 1) == 0 ? 0 : HeapTuple.XMAX_IS_MULTI)
            | ((bits & 2) == 0 ? 0 : HeapTuple.XMAX_LOCK_ONLY)
            | ((bits & 4) == 0 ? 0 : HeapTuple.XMAX_EXCLUSIVE_LOCK)
            | ((bits & 8) == 0 ? 0 : HeapTuple.XMAX_KEY_SHARE_LOCK));
    page.change16(
        tuple + HeapTuple.INFOMASK2_AT,
        HeapTuple.KEYS_UPDATED,
        (bits & 16) == 0 ? 0 : HeapTuple.KEYS_UPDATED);
  }

  /// Command ids matter only inside their transaction, and are not logged.
  private void clearCommand(int tuple) {
    page.put32(tuple + HeapTuple.COMMAND_AT, 0);
    page.change16(tuple + HeapTuple.INFOMASK_AT, HeapTuple.COMBO_COMMAND, 0);
  }

  private void pointTo(int tuple, long block, int item) {
    PageEditor.putTid(page.bytes(), tuple + HeapTuple.NEXT_TID_AT, block, item);
  }

  private void clearVisibleIf(int flag) {
    if (flag != 0) {
      page.change16(Page.FLAGS_AT, Page.ALL_VISIBLE, 0);
    }
  }
}
