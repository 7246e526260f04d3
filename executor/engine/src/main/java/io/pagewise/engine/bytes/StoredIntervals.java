package io.pagewise.engine.bytes;

import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Interval;
import java.util.Objects;

/// Stored `interval` values: 64 bits of microseconds, then 32 each of days and months.
public final class StoredIntervals {
  private static final int SIZE = 16;

  private StoredIntervals() {}

  /// The JIT does away with the object.
  public static Interval read(long address, int length) {
    Objects.checkIndex(SIZE - 1, length);
    return new Interval(Mem.i32(address + 12), Mem.i32(address + 8), Mem.i64(address));
  }

  public static long write(int months, int days, long micros, StoredResult result) {
    long to = result.allocate(SIZE);
    Mem.put64(to, micros);
    Mem.put32(to + 8, days);
    Mem.put32(to + 12, months);
    return SIZE;
  }

  public static int compare(long left, int leftLength, long right, int rightLength) {
    return read(left, leftLength).compareTo(read(right, rightLength));
  }
}
