package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.engine.tuple.Tuples;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.memory.Mem;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Finds the heap blocks that a GIN index lists under the entries of one column.
///
/// A page ends in its right sibling (u32), a count (u16) and flags (u16). Block 0 starts with the
/// first block of the entries that are still pending, and block 1 is the root of a B-tree of all
/// others. An item there has the column's number, if the index has several, and the entry. In an
/// inner page it is the last entry of a child. In a leaf its tuple id leads to the rows:
///
///     item 0xFFFF    the block is the root of a tree, whose leaves hold segments from offset 32
///     otherwise      their count, and the offset of their segment in this item
///
/// A segment is a tuple id, a length (u16), and differences from one `block << 11 | item` to the
/// next, in groups of seven bits. Indexes from before version 9.4 may have plain tuple ids instead.
final class GinReader implements AutoCloseable {
  private static final int DATA = 1;
  private static final int LEAF = 2;
  private static final int DELETED = 4;
  private static final int META = 8;
  private static final int PENDING = 16;
  private static final int PACKED_PAGE = 128;
  private static final int KIND = DATA | META | PENDING;
  private static final long NO_BLOCK = 0xFFFF_FFFFL;
  private static final long PACKED_ITEM = 1L << 31;
  private static final int HAS_TREE = 0xFFFF;
  private static final int DATA_AT = 32;
  private static final int ITEM_BITS = 11;
  private static final int MOST_SIEVED_ENTRIES = 16;

  private final ItemPages pages;
  private final int column;
  private final boolean severalColumns;
  private final PgType type;
  private final Comparator<Object> order;
  private final boolean bytewise;
  private final @Nullable Object[] read = new Object[1];
  private long steps;

  GinReader(IndexDefinition index, int column, HeapColumns table, QueryContext context) {
    this.column = column;
    this.severalColumns = index.keys().size() > 1;
    this.type = table.catalog().types().get(index.relation().attributes().get(column).type().oid());
    this.order = type.codec().order(index.keys().get(column).collation());
    this.bytewise = type.codec().equality(index.keys().get(column).collation()) == Likeness.PLAIN;
    this.pages = new ItemPages(index, table, context);
  }

  private long visit(long block, int kind) {
    pages.check(++steps <= pages.blocks(), "its links form a cycle");
    return pages.moveTo(block, KIND, kind);
  }

  private static long right(long page) {
    return Mem.u32(page + ItemPages.TRAILER_AT);
  }

  /// The rows that have any of some entries, and were added too lately to be in the tree.
  void pending(List<Object> entries, LongConsumer tids) {
    byte[][] stored =
        bytewise && entries.size() <= MOST_SIEVED_ENTRIES
            ? entries.stream().map(type.codec()::encode).toArray(byte[][]::new)
            : null;
    pendingLike(stored, tids);
  }

  void allPending(LongConsumer tids) {
    pendingLike(null, tids);
  }

  private void pendingLike(byte @Nullable [][] stored, LongConsumer tids) {
    steps = 0;
    for (long block = Mem.u32(visit(0, META) + Page.HEADER_SIZE); block != NO_BLOCK; ) {
      long page = visit(block, PENDING);
      for (int item = 1; item <= Page.itemCount(page); item++) {
        if (stored == null || mayBeAnyOf(item, stored)) {
          tids.accept(Page.tid(pages.item(item)));
        }
      }
      block = right(page);
    }
  }

  /// Leaves the item's column unchecked, and long values unread.
  private boolean mayBeAnyOf(int item, byte[][] stored) {
    long tuple = pages.item(item);
    long start = IndexTuple.data(tuple) + (severalColumns ? 2 : 0);
    long end = pages.endOf(item);
    if (IndexTuple.hasNulls(tuple) || start >= end) {
      return false;
    }
    if (type.length() < 0 && !Tuples.isShort(Mem.u8(start))) {
      return true;
    }
    start = type.length() < 0 ? start + 1 : Tuples.align(start, type.alignment());
    for (byte[] value : stored) {
      int same = 0;
      while (same < value.length && start + same < end && Mem.i8(start + same) == value[same]) {
        same++;
      }
      if (same == value.length) {
        return true;
      }
    }
    return false;
  }

  /// The rows of an entry, and of those after it for as long as they pass a test.
  void find(Object entry, Predicate<Object> further, LongConsumer tids) {
    steps = 0;
    long block = 1;
    while (true) {
      long page = visit(block, 0);
      int count = Page.itemCount(page);
      boolean leaf = (pages.flags() & LEAF) != 0;
      // The last child of the last page has no bound.
      int item = firstNotBefore(entry, !leaf && right(page) == NO_BLOCK ? count - 1 : count);
      if (item > count && right(page) != NO_BLOCK) {
        block = right(page);
      } else if (!leaf) {
        block = Page.tid(pages.item(item)) >>> 16;
      } else {
        readOn(block, item, entry, further, tids);
        return;
      }
    }
  }

  private void readOn(
      long firstBlock, int firstItem, Object entry, Predicate<Object> further, LongConsumer tids) {
    int item = firstItem;
    for (long block = firstBlock; block != NO_BLOCK; ) {
      // The rows of the item before may have been on other pages.
      long page = pages.moveTo(block, KIND, 0);
      if (item > Page.itemCount(page)) {
        pages.check(++steps <= pages.blocks(), "its links form a cycle");
        block = right(page);
        item = 1;
        continue;
      }
      read[0] = null;
      if (compare(item, entry) != 0 && (read[0] == null || !further.test(read[0]))) {
        return;
      }
      rowsOf(item++, tids);
    }
  }

  private int firstNotBefore(Object entry, int lastItem) {
    int low = 1;
    for (int high = lastItem + 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (compare(middle, entry) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// The entries for NULLs and for empty values follow all others of their column.
  private int compare(int item, Object entry) {
    long tuple = pages.item(item);
    long position = IndexTuple.data(tuple);
    if (severalColumns) {
      pages.check(position + 2 <= pages.endOf(item), "an item has no column");
      if (Mem.u16(position) != column + 1) {
        return Mem.u16(position) - (column + 1);
      }
      position += 2;
    }
    if (IndexTuple.hasNulls(tuple)) {
      return 1;
    }
    pages.read(type, position, pages.endOf(item), read, 0);
    return order.compare(requireNonNull(read[0]), entry);
  }

  private void rowsOf(int item, LongConsumer tids) {
    long tuple = pages.item(item);
    long place = Page.tid(tuple) >>> 16;
    int count = (int) Page.tid(tuple) & 0xFFFF;
    if (count == HAS_TREE) {
      tree(place, tids);
    } else if ((place & PACKED_ITEM) == 0) {
      plain(tuple + place, count, pages.endOf(item), tids);
    } else if (count > 0) {
      segment(tuple + place - PACKED_ITEM, pages.endOf(item), tids);
    }
  }

  private void tree(long root, LongConsumer tids) {
    long page = visit(root, DATA);
    while ((pages.flags() & LEAF) == 0) {
      page = visit(Page.tid(page + DATA_AT) >>> 16, DATA);
    }
    while (true) {
      if ((pages.flags() & (PACKED_PAGE | DELETED)) == PACKED_PAGE) {
        long end = page + Page.lower(page);
        for (long at = page + DATA_AT; at < end; ) {
          at = segment(at, end, tids);
        }
      } else if ((pages.flags() & DELETED) == 0) {
        plain(
            page + DATA_AT,
            Mem.u16(page + ItemPages.TRAILER_AT + 4),
            page + ItemPages.TRAILER_AT,
            tids);
      }
      if (right(page) == NO_BLOCK) {
        return;
      }
      page = visit(right(page), DATA);
    }
  }

  private void plain(long start, int count, long limit, LongConsumer tids) {
    long end = start + (long) count * IndexTuple.TID_SIZE;
    pages.check(end <= limit, "a list of rows reaches past its place");
    for (long at = start; at < end; at += IndexTuple.TID_SIZE) {
      tids.accept(Page.tid(at));
    }
  }

  /// Returns where the next segment would start.
  private long segment(long start, long limit, LongConsumer tids) {
    long end = start + 8 + (start + 8 <= limit ? Mem.u16(start + 6) : 0);
    pages.check(end <= limit, "a list of rows reaches past its place");
    long block = Page.tid(start) >>> 16;
    long row = block << ITEM_BITS | (Page.tid(start) & ((1 << ITEM_BITS) - 1));
    tids.accept(Page.tid(start));
    int shift = 0;
    for (long at = start + 8; at < end; at++) {
      int next = Mem.u8(at);
      row += (long) (next & 0x7F) << shift;
      shift = next < 0x80 ? 0 : shift + 7;
      if (shift == 0) {
        tids.accept(row >>> ITEM_BITS << 16 | (row & ((1 << ITEM_BITS) - 1)));
      }
    }
    return end + (end - start) % 2;
  }

  @Override
  public void close() {
    pages.close();
  }
}
