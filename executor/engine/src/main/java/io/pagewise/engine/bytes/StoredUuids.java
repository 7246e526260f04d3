package io.pagewise.engine.bytes;

import io.pagewise.types.memory.Mem;
import java.util.UUID;

/// Works on the 16 bytes of a stored `uuid`.
public final class StoredUuids {
  private StoredUuids() {}

  public static int compare(long address, UUID other) {
    int order = Long.compareUnsigned(half(address), other.getMostSignificantBits());
    return order != 0
        ? order
        : Long.compareUnsigned(half(address + 8), other.getLeastSignificantBits());
  }

  private static long half(long address) {
    return Long.reverseBytes(Mem.i64(address));
  }

  public static void print(long address, ByteSink out) {
    for (int i = 0; i < 16; i++) {
      if (i == 4 || i == 6 || i == 8 || i == 10) {
        out.int8('-');
      }
      int next = Mem.u8(address + i);
      out.int8(Character.forDigit(next >>> 4, 16)).int8(Character.forDigit(next & 15, 16));
    }
  }

  public static long toText(long address, int length, StoredResult result) {
    print(address, result.begin());
    return result.finish();
  }
}
