package io.pagewise.engine.index;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.engine.tuple.Tuples;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.Mem;
import org.jspecify.annotations.Nullable;

/// The pages of a GIN or BRIN index, whose items are checked as they are read. For one thread.
final class ItemPages implements AutoCloseable {
  /// Where the eight bytes begin that both kinds keep at the end of a page.
  static final int TRAILER_AT = Page.SIZE - 8;

  private static final int FLAGS_AT = Page.SIZE - 2;

  private final PagedFile file;
  private final String name;
  private final HeapFile heap;
  private final long blocks;
  private final PageCursor cursor;
  private final QueryContext context;
  private long block;
  private long page;

  ItemPages(IndexDefinition index, HeapColumns table, QueryContext context) {
    this.file = table.catalog().file(index.relation().oid());
    this.name = index.relation().name();
    this.heap = table.heap();
    this.blocks = file.blockCount();
    this.cursor = new PageCursor(file);
    this.context = context;
  }

  long blocks() {
    return blocks;
  }

  /// The address of a page, until the next call.
  ///
  /// @param mask the bits of its last word that must be as in `flags`
  long moveTo(long next, int mask, int flags) {
    context.checkCancelled();
    check(next < blocks, "it links to a block that does not exist");
    block = next;
    try {
      page = cursor.moveTo(next);
    } catch (PagewiseException e) {
      throw IndexPages.advise(e);
    }
    check(
        Page.special(page) == TRAILER_AT && (flags() & mask) == flags,
        "it is not the kind of page that a link to it expects");
    return page;
  }

  int flags() {
    return Mem.u16(page + FLAGS_AT);
  }

  /// The address of an item of at least eight bytes.
  long item(int item) {
    int pointer = item < 1 || item > Page.itemCount(page) ? 0 : Page.linePointer(page, item);
    check(
        Page.length(pointer) >= Long.BYTES
            && Page.offset(pointer) + Page.length(pointer) <= TRAILER_AT,
        "an item has an impossible place or size");
    return Page.item(page, item);
  }

  long endOf(int item) {
    return item(item) + Page.length(Page.linePointer(page, item));
  }

  /// Reads the value of a type that follows `position` into `values`, and returns where it ends.
  long read(PgType type, long position, long end, @Nullable Object[] values, int index) {
    try {
      long start = Tuples.fieldStart(position, type.length(), type.alignment(), end);
      long next = Tuples.fieldEnd(start, type.length(), end);
      Tuples.checkInside(next, end);
      values[index] =
          type.codec()
              .decode(
                  type.length() < 0
                      ? heap.detoast(start, end, block)
                      : Mem.bytes(start, type.length()));
      return next;
    } catch (Tuples.Malformed e) {
      throw IndexPages.damaged(file, name, block, String.valueOf(e.getMessage()));
    }
  }

  void check(boolean holds, String otherwise) {
    if (!holds) {
      throw IndexPages.damaged(file, name, block, otherwise);
    }
  }

  @Override
  public void close() {
    cursor.close();
  }
}
