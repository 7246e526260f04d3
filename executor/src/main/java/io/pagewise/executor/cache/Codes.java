package io.pagewise.executor.cache;

import io.pagewise.executor.vector.KeySet;
import io.pagewise.storage.memory.Mem;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/// Unsigned integers of one width, from 1 to 7 bytes.
final class Codes implements AutoCloseable {
  static final long LIMIT = 1L << 56;

  private final ArrowBuf buffer;
  final long address;
  final int width;
  final long mask;

  /// Room for `count` codes up to `greatest`.
  Codes(int count, long greatest, BufferAllocator allocator) {
    width = Math.max(1, (71 - Long.numberOfLeadingZeros(greatest)) / 8);
    mask = -1L >>> 64 - 8 * width;
    // Every code is read and written as a whole word.
    buffer = allocator.buffer((long) count * width + Long.BYTES);
    address = buffer.memoryAddress();
  }

  /// Codes must be set in rising order of row.
  void set(int row, long code) {
    Mem.put64(address + (long) row * width, code);
  }

  static long get(long address, int width, long mask, int row) {
    return Mem.i64(address + (long) row * width) & mask;
  }

  /// Keeps, of the first `count` of `rows`, those whose code is from `low` to `high`, and returns
  /// how many. If `all`, the rows are 0 up to `count` and need not be there yet.
  int selectBetween(long low, long high, int[] rows, int count, boolean all) {
    long at = address;
    int step = width;
    long bits = mask;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = all ? i : rows[i];
      long code = get(at, step, bits, row);
      rows[kept] = row;
      kept += (int) (~(code - low | high - code) >>> 63);
    }
    return kept;
  }

  /// Likewise for the codes whose entry in `passes` is 1.
  int selectMarked(byte[] passes, int[] rows, int count, boolean all) {
    long at = address;
    int step = width;
    long bits = mask;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = all ? i : rows[i];
      rows[kept] = row;
      kept += passes[(int) get(at, step, bits, row)];
    }
    return kept;
  }

  /// Likewise for the codes that, added to `base`, may be in `keys`.
  int selectIn(KeySet keys, long base, int[] rows, int count, boolean all) {
    long at = address;
    int step = width;
    long bits = mask;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = all ? i : rows[i];
      rows[kept] = row;
      kept += keys.match(base + get(at, step, bits, row));
    }
    return kept;
  }

  long bytes() {
    return buffer.capacity();
  }

  @Override
  public void close() {
    buffer.close();
  }
}
