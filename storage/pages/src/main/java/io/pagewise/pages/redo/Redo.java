package io.pagewise.pages.redo;

import io.pagewise.pages.page.Page;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.Resource;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Bytes;
import java.nio.BufferUnderflowException;
import java.util.NoSuchElementException;
import java.util.function.ObjIntConsumer;

/// Applies a record's change to one page. No change needs any page but its own, which is what lets
/// pages be rebuilt one at a time and in any order.
public final class Redo {
  private static final int SEQUENCE_MAGIC = 0x1717;

  private Redo() {}

  /// Raises 0A000 for a B-tree record of no known kind. Every heap operation number is taken.
  public static void requireKnown(WalRecord record) {
    if (record.resource() == Resource.BTREE && record.operation() > BTreeRedo.META_CLEANUP) {
      throw record.unknown();
    }
  }

  /// Raises [DamagedPageException] if the page is not one that the record could have changed.
  public static void apply(WalRecord record, BlockChange change, byte[] bytes) {
    var page = new PageEditor(bytes);
    try {
      BlockChange.Image image = change.image();
      if (image != null) {
        record.restore(image, bytes);
      } else if (change.initializes() || page.lsn() < record.end()) {
        edit(record, change, page);
      } else {
        return;
      }
    } catch (DamagedPageException e) {
      throw new DamagedPageException("the " + record + " cannot be replayed: " + e.cause());
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | BufferUnderflowException
        | NoSuchElementException
        | NegativeArraySizeException _) {
      throw new DamagedPageException("the " + record + " does not fit the page");
    }
    if (!page.isNew()) {
      page.setLsn(record.end());
    }
  }

  /// Hands over a copy of each item that a rebuilt page has, with its number.
  public static void forEachItem(byte[] bytes, ObjIntConsumer<byte[]> action) {
    var page = new PageEditor(bytes);
    try {
      for (int item = 1; item <= page.itemCount(); item++) {
        if (Page.state(page.linePointer(item)) == Page.NORMAL) {
          action.accept(page.item(item), item);
        }
      }
    } catch (IndexOutOfBoundsException _) {
      throw new DamagedPageException("a line pointer is impossible");
    }
  }

  private static void edit(WalRecord record, BlockChange change, PageEditor page) {
    switch (record.resource()) {
      case HEAP, HEAP2 -> new HeapRedo(record, change, existing(page, change)).apply();
      case BTREE -> new BTreeRedo(record, change, existing(page, change)).apply();
      case SEQUENCE -> writeSequence(record, page);
      case GENERIC -> patch(record.data(change), page);
      // Pages of these indexes are never searched, and a hint record without an image is empty.
      case HASH, GIN, GIST, SPGIST, BRIN, LOG -> {}
      default -> throw record.unknown();
    }
  }

  private static PageEditor existing(PageEditor page, BlockChange change) {
    if (page.isNew() && !change.initializes()) {
      throw new DamagedPageException("the page is missing or empty");
    }
    return page;
  }

  /// The main data is the relation and the sequence's only tuple.
  private static void writeSequence(WalRecord record, PageEditor page) {
    page.initialize(8);
    page.put32(Page.SIZE - 8, SEQUENCE_MAGIC);
    page.place(1, record.mainData(12));
  }

  /// The data is runs of an offset, a length and that many bytes.
  private static void patch(byte[] data, PageEditor page) {
    for (int at = 0; at < data.length; at += 4 + Bytes.u16(data, at + 2)) {
      page.put(Bytes.u16(data, at), data, at + 4, Bytes.u16(data, at + 2));
    }
  }
}
