package io.pagewise.pages.heap;

import io.pagewise.pages.page.ForkPages;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.varlena.Compression;
import io.pagewise.types.varlena.Varlena;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A table's pages. Verification also proves that every normal line pointer, and the header and
/// null bitmap of its tuple, lie inside the page.
public final class HeapFile extends PagedFile {
  /// The most line pointers that a page can have.
  public static final int MAX_ITEMS = 291;

  /// Every line pointer is normal, and its tuple is visible.
  public static final int DENSE = 1;

  /// Every visible tuple has all of the relation's attributes, no null bitmap, and data at 24.
  public static final int UNIFORM = 2;

  /// Every tuple is visible, though some line pointers may have none.
  private static final int NONE_HIDDEN = 4;

  private final int attributeCount;
  private final Visibility visibility;
  private final VisibilityMap visibilityMap;
  private final Supplier<Optional<ToastTable>> toastSource;
  private volatile @Nullable ToastTable toast;

  public HeapFile(
      ForkPages pages,
      String owner,
      int attributeCount,
      TransactionLog log,
      Supplier<Optional<PagedFile>> visibilityMap,
      Supplier<Optional<ToastTable>> toast) {
    super(pages, owner);
    this.attributeCount = attributeCount;
    this.visibility = new Visibility(log);
    this.visibilityMap = new VisibilityMap(visibilityMap, pages.blockCount());
    this.toastSource = toast;
  }

  /// The [#DENSE] and [#UNIFORM] bits of a block that has been read.
  public int shape(long block) {
    return findings(block) & (DENSE | UNIFORM);
  }

  /// Lists the visible tuples of a page that has been read, and returns their number.
  ///
  /// @param itemNumbers has room for [#MAX_ITEMS]; items are numbered from 1
  public int visibleItems(long page, long block, int[] itemNumbers) {
    boolean noneHidden = (findings(block) & NONE_HIDDEN) != 0;
    int count = Page.itemCount(page);
    int visible = 0;
    for (int item = 1; item <= count; item++) {
      int pointer = Page.linePointer(page, item);
      if (Page.state(pointer) == Page.NORMAL
          && (noneHidden || visibility.isVisible(page + Page.offset(pointer)))) {
        itemNumbers[visible++] = item;
      }
    }
    return visible;
  }

  /// Follows an index entry along its chain of same-page updates to the visible version.
  ///
  /// @return that version's item number, or 0 if there is none
  public int visibleInChain(long page, long block, int item) {
    int count = Page.itemCount(page);
    if (item < 1 || item > count) {
      return 0;
    }
    int pointer = Page.linePointer(page, item);
    int current = item;
    if (Page.state(pointer) == Page.REDIRECT) {
      current = Page.offset(pointer);
    } else if (Page.state(pointer) != Page.NORMAL
        || (HeapTuple.infomask2(page + Page.offset(pointer)) & HeapTuple.HEAP_ONLY) != 0) {
      return 0;
    }
    if ((findings(block) & NONE_HIDDEN) != 0) {
      return Page.state(Page.linePointer(page, current)) == Page.NORMAL ? current : 0;
    }
    try {
      return walkChain(page, current, count);
    } catch (DamagedPageException e) {
      throw corrupt(block, e.cause());
    }
  }

  private int walkChain(long page, int first, int count) {
    int item = first;
    int expectedXmin = 0;
    for (int steps = 0; steps <= count; steps++) {
      if (item < 1 || item > count || Page.state(Page.linePointer(page, item)) != Page.NORMAL) {
        return 0;
      }
      long tuple = Page.item(page, item);
      int infomask = HeapTuple.infomask(tuple);
      // The slot of an aborted version can have been given to another row.
      if (expectedXmin != 0 && HeapTuple.xmin(tuple) != expectedXmin) {
        return 0;
      }
      if (visibility.isVisible(tuple)) {
        return item;
      }
      if ((HeapTuple.infomask2(tuple) & HeapTuple.HOT_UPDATED) == 0
          || (infomask & HeapTuple.XMAX_INVALID) != 0
          || (infomask & HeapTuple.XMIN_FROZEN) == HeapTuple.XMIN_INVALID) {
        return 0;
      }
      expectedXmin = visibility.updater(tuple);
      item = Mem.u16(tuple + HeapTuple.NEXT_TID_AT + 4);
    }
    throw new DamagedPageException("the versions of item " + first + " form a loop");
  }

  /// The transaction that updated or deleted a tuple.
  int updater(long tuple) {
    return visibility.updater(tuple);
  }

  /// Whether the visibility map says that every tuple of a block is visible.
  public boolean allVisible(long block) {
    return visibilityMap.allVisible(block);
  }

  /// Of how many leading blocks the map says so. The first call may read the whole map.
  public long visiblePrefix() {
    return visibilityMap.visiblePrefix();
  }

  /// The contents of a variable-length value in any form, without a header.
  ///
  /// @param varlena the address of its header, in a tuple of `block` that ends at `tupleEnd`
  public byte[] detoast(long varlena, long tupleEnd, long block) {
    long room = tupleEnd - varlena;
    if (room < 1
        || room < Varlena.headerSize(Mem.u8(varlena))
        || room < Varlena.storedSize(varlena)) {
      throw overrun(block);
    }
    return detoast(Mem.bytes(varlena, Varlena.storedSize(varlena)), 0, block);
  }

  /// The same, for a value in a copy of its tuple.
  public byte[] detoast(byte[] tuple, int at, long block) {
    int room = tuple.length - at;
    int first = room < 1 ? 0 : Bytes.u8(tuple, at);
    int header = Varlena.headerSize(first);
    int size = room < header ? 0 : Varlena.storedSize(tuple, at);
    if (size < header || size > room) {
      throw overrun(block);
    }
    try {
      if (Varlena.isExternal(first)) {
        return toast().fetch(tuple, at);
      }
      return Varlena.isCompressed(first)
          ? Compression.expandValue(tuple, at + header, size - header)
          : Arrays.copyOfRange(tuple, at + header, at + size);
    } catch (DamagedPageException e) {
      throw corrupt(block, e.cause());
    } catch (PagewiseException e) {
      throw PagedFile.isOfFile(e)
          ? e
          : corrupt(block, "its TOAST data is unreadable: " + e.message());
    }
  }

  private PagewiseException overrun(long block) {
    return corrupt(block, "a value runs past the end of its tuple");
  }

  private ToastTable toast() {
    ToastTable table = toast;
    if (table == null) {
      table =
          toastSource
              .get()
              .orElseThrow(
                  () ->
                      new DamagedPageException(
                          "a value points to a TOAST table, but there is none"));
      toast = table;
    }
    return table;
  }

  @Override
  protected int inspect(long page, long block) {
    int count = Page.itemCount(page);
    if (count > MAX_ITEMS) {
      throw new DamagedPageException("the page claims " + count + " tuples");
    }
    boolean allVisible = (Page.flags(page) & Page.ALL_VISIBLE) != 0;
    int upper = Page.upper(page);
    int special = Page.special(page);
    int shape = DENSE | UNIFORM | NONE_HIDDEN;
    for (int item = 1; item <= count; item++) {
      int pointer = Page.linePointer(page, item);
      int offset = Page.offset(pointer);
      if (Page.state(pointer) != Page.NORMAL) {
        if (Page.state(pointer) == Page.REDIRECT && (offset < 1 || offset > count)) {
          throw impossible("line pointer", item);
        }
        shape &= ~DENSE;
        continue;
      }
      int length = Page.length(pointer);
      if (offset < upper
          || (offset & 7) != 0
          || length <= HeapTuple.HEADER_SIZE
          || offset + length > special) {
        throw impossible("line pointer", item);
      }
      long tuple = page + offset;
      int attributes = HeapTuple.attributeCount(tuple);
      int bitmap =
          (HeapTuple.infomask(tuple) & HeapTuple.HAS_NULLS) == 0 ? 0 : (attributes + 7) >> 3;
      int dataOffset = HeapTuple.dataOffset(tuple);
      // Tables upgraded from before 12 can have room for an OID here.
      if (dataOffset < HeapTuple.HEADER_SIZE + bitmap
          || (dataOffset & 7) != 0
          || dataOffset > length) {
        throw impossible("tuple header", item);
      }
      if (!allVisible && !visibility.isVisible(tuple)) {
        shape &= ~(DENSE | NONE_HIDDEN);
      } else if (attributes != attributeCount || bitmap != 0 || dataOffset != 24) {
        if (attributes > attributeCount) {
          throw impossible("attribute count", item);
        }
        shape &= ~UNIFORM;
      }
    }
    return shape;
  }

  private static DamagedPageException impossible(String part, int item) {
    return new DamagedPageException("item " + item + " has an impossible " + part);
  }
}
