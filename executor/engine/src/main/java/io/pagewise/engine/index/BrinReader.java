package io.pagewise.engine.index;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/// Searches the leading `minmax` columns of a BRIN index.
///
/// Block 0 has, from offset 24: a magic number, a version, the blocks in a range, and the last
/// block of the map. The map starts in block 1, and has for each range the tuple id of its summary:
///
///     0 first block u32    4 flags and the offset of the values u8
///     5 with NULLs, a bit for each column that has no other values
///
/// Each other column then has its least and its greatest value.
final class BrinReader implements AutoCloseable {
  private static final int MAGIC = 0xA8109CFA;
  private static final int META_PAGE = 0xF091;
  private static final int MAP_PAGE = 0xF092;
  private static final int SUMMARY_PAGE = 0xF093;
  private static final int WHOLE_WORD = 0xFFFF;
  private static final int RANGES_IN_MAP_PAGE =
      (ItemPages.TRAILER_AT - Page.HEADER_SIZE) / IndexTuple.TID_SIZE;
  private static final int OFFSET_BITS = 0x1F;
  private static final int UNFINISHED = 0x40;
  private static final int HAS_NULLS = 0x80;

  private final ItemPages map;
  private final ItemPages summaries;
  private final PgType[] types;
  private final KeyOrder[] orders;
  private final Intervals[] wanted;

  BrinReader(
      IndexDefinition index,
      List<IndexScan.Condition> conditions,
      HeapColumns table,
      QueryContext context) {
    int columns = conditions.stream().mapToInt(IndexScan.Condition::column).max().orElseThrow() + 1;
    types = new PgType[columns];
    orders = new KeyOrder[columns];
    wanted = new Intervals[columns];
    for (int i = 0; i < columns; i++) {
      types[i] = index.keyType(i, table.catalog().types());
      orders[i] = new KeyOrder(index.keys().get(i), types[i]);
      wanted[i] = Intervals.allOf(conditions, i, orders[i], context);
    }
    map = new ItemPages(index, table, context);
    summaries = new ItemPages(index, table, context);
  }

  BitSet find(int blocks) {
    long meta = map.moveTo(0, WHOLE_WORD, META_PAGE) + Page.HEADER_SIZE;
    int rangeBlocks = Mem.i32(meta + 8);
    long lastMapBlock = Mem.u32(meta + 12);
    map.check(Mem.i32(meta) == MAGIC && rangeBlocks > 0, "it does not describe a BRIN index");
    var found = new BitSet();
    long page = 0;
    for (long range = 0, first = 0; first < blocks; range++, first += rangeBlocks) {
      long slot = range % RANGES_IN_MAP_PAGE;
      if (slot == 0) {
        long block = 1 + range / RANGES_IN_MAP_PAGE;
        page = block > lastMapBlock ? 0 : map.moveTo(block, WHOLE_WORD, MAP_PAGE);
      }
      long summary = page == 0 ? 0 : Page.tid(page + Page.HEADER_SIZE + slot * IndexTuple.TID_SIZE);
      if ((summary & WHOLE_WORD) == 0 || mayMatch(summary, first)) {
        found.set((int) first, (int) Math.min(blocks, first + rangeBlocks));
      }
    }
    return found;
  }

  private boolean mayMatch(long tid, long firstBlock) {
    summaries.moveTo(tid >>> 16, WHOLE_WORD, SUMMARY_PAGE);
    long tuple = summaries.item((int) tid & WHOLE_WORD);
    long end = summaries.endOf((int) tid & WHOLE_WORD);
    summaries.check(
        Mem.u32(tuple) == firstBlock, "a summary is of another range than the map says");
    int flags = Mem.u8(tuple + 4);
    if ((flags & UNFINISHED) != 0) {
      return true;
    }
    long position = tuple + (flags & OFFSET_BITS);
    Object[] extremes = new Object[2];
    for (int i = 0; i < types.length; i++) {
      boolean onlyNulls = (flags & HAS_NULLS) != 0 && (Mem.u8(tuple + 5 + i / 8) >> i % 8 & 1) != 0;
      if (!onlyNulls) {
        position = summaries.read(types[i], position, end, extremes, 0);
        position = summaries.read(types[i], position, end, extremes, 1);
      }
      if (wanted[i] != Intervals.ALL
          && (onlyNulls
              || !wanted[i].overlaps(orders[i].sorted(Arrays.asList(extremes)), orders[i]))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    map.close();
    summaries.close();
  }
}
