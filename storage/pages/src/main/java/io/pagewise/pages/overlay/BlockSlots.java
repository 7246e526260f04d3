package io.pagewise.pages.overlay;

import io.pagewise.types.memory.Mem;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/// An address for each block of a fork, with 0 for none. One thread at a time sets them while any
/// may read, and whatever was written before an address was set is seen through it.
final class BlockSlots {
  private static final int SLOTS_PER_TABLE = 128;
  private static final int TABLE_SIZE = SLOTS_PER_TABLE * Long.BYTES;

  private final SpillArea area;
  private volatile long[] tables = new long[1];

  BlockSlots(SpillArea area) {
    this.area = area;
  }

  long get(long block) {
    long[] directory = tables;
    long number = block / SLOTS_PER_TABLE;
    long table = number < directory.length ? directory[(int) number] : 0;
    long address = table == 0 ? 0 : Mem.i64(slot(table, block));
    VarHandle.acquireFence();
    return address;
  }

  void set(long block, long address) {
    int number = (int) (block / SLOTS_PER_TABLE);
    if (number >= tables.length) {
      tables = Arrays.copyOf(tables, Math.max(number + 1, 2 * tables.length));
    }
    if (tables[number] == 0) {
      tables[number] = area.allocate(TABLE_SIZE);
    }
    VarHandle.releaseFence();
    Mem.put64(slot(tables[number], block), address);
  }

  BlockSlots copy() {
    var copy = new BlockSlots(area);
    for (long block = 0; block < (long) tables.length * SLOTS_PER_TABLE; block++) {
      if (get(block) != 0) {
        copy.set(block, get(block));
      }
    }
    return copy;
  }

  private static long slot(long table, long block) {
    return table + block % SLOTS_PER_TABLE * Long.BYTES;
  }
}
