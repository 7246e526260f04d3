package io.pagewise.pages.overlay;

import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.redo.Redo;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// The newest row version under each tuple id, for the pages that one reader of changes has met.
/// Nothing is pruned: a version stays until another takes its id. For one thread.
///
/// A page is a table of cells, and a cell is its capacity (u16), its length (u16) and the bytes.
final class RowVersions implements AutoCloseable {
  private static final int TABLE_SIZE = (HeapFile.MAX_ITEMS + 1) * Long.BYTES;
  private static final int CELL_HEADER = 4;

  private final Supplier<SpillArea> areas;
  private final long capacity;
  private final List<BlockSlots> files = new ArrayList<>();
  private SpillArea area;

  /// Keeps the compiler from dropping the reads of [#warm].
  @SuppressWarnings("UnusedVariable")
  private long touched;

  /// @param capacity the bytes past which it forgets all pages
  RowVersions(Supplier<SpillArea> areas, long capacity) {
    this.areas = areas;
    this.capacity = capacity;
    this.area = areas.get();
  }

  /// A page's table, until the next call of [#load], or 0 if it is not known.
  ///
  /// @param file a small number
  long find(int file, long block) {
    return file < files.size() ? files.get(file).get(block) : 0;
  }

  /// Takes in all versions that a page has, and returns its table.
  long load(int file, long block, byte[] page) {
    if (area.size() > capacity) {
      area.close();
      area = areas.get();
      files.clear();
    }
    while (files.size() <= file) {
      files.add(new BlockSlots(area));
    }
    long known = find(file, block);
    long table = known != 0 ? known : area.allocate(TABLE_SIZE);
    files.get(file).set(block, table);
    Redo.forEachItem(page, (tuple, item) -> put(table, item, tuple));
    return table;
  }

  void put(long table, int item, byte[] tuple) {
    if (tuple.length > Page.SIZE) {
      throw new DamagedPageException("item " + item + " does not fit");
    }
    long cell = Mem.i64(slot(table, item));
    if (cell == 0 || Mem.u16(cell) < tuple.length) {
      // A cell that is outgrown is lost, so each gets twice the room.
      int size =
          Bytes.align(
              CELL_HEADER + Math.max(tuple.length, cell == 0 ? 0 : 2 * Mem.u16(cell)), Long.BYTES);
      cell = area.allocate(size);
      Mem.put16(cell, size - CELL_HEADER);
      Mem.put64(slot(table, item), cell);
    }
    Mem.put16(cell + 2, tuple.length);
    Mem.copy(tuple, 0, cell + CELL_HEADER, tuple.length);
  }

  byte[] get(long table, int item) {
    long cell = Mem.i64(slot(table, item));
    if (cell == 0) {
      throw new DamagedPageException("item " + item + " has no tuple");
    }
    return Mem.bytes(cell + CELL_HEADER, Mem.u16(cell + 2));
  }

  /// Has the processor fetch the cells of some items together. Taken one at a time, each would wait
  /// for memory twice, which is most of what a change costs.
  void warm(long[] tables, int[] items, int count) {
    long[] cells = new long[count];
    for (int i = 0; i < count; i++) {
      cells[i] =
          items[i] <= HeapFile.MAX_ITEMS ? Mem.i64(tables[i] + (long) items[i] * Long.BYTES) : 0;
    }
    for (long cell : cells) {
      touched += cell == 0 ? 0 : Mem.u8(cell);
    }
    for (long cell : cells) {
      touched += cell == 0 ? 0 : Mem.u8(cell + Mem.u16(cell));
    }
  }

  private static long slot(long table, int item) {
    if (item < 1 || item > HeapFile.MAX_ITEMS) {
      throw new DamagedPageException("there is no item " + item);
    }
    return table + (long) item * Long.BYTES;
  }

  @Override
  public void close() {
    area.close();
  }
}
