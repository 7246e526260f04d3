package io.pagewise.engine.bytes;

import io.pagewise.types.memory.Mem;
import java.util.UUID;

/// Works on the 16 bytes of a stored `uuid`.
public final class StoredUuids {
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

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
    long high = half(address);
    long low = half(address + 8);
    long second = digits(high);
    long third = digits(low >>> 32);
    out.int64(digits(high >>> 32)).int8('-').int32((int) (second >>> 32)).int8('-');
    out.int32((int) second).int8('-').int32((int) (third >>> 32)).int8('-');
    out.int32((int) third).int64(digits(low));
  }

  /// The eight hexadecimal digits of the low four bytes, one in each byte.
  private static long digits(long bits) {
    long values = (bits & 0xFFFF_0000L) << 16 | (bits & 0xFFFF);
    values = (values | values << 8) & 0x00FF_00FF_00FF_00FFL;
    values = (values | values << 4) & EACH_BYTE * 15;
    long letters = (values + EACH_BYTE * 6) >>> 4 & EACH_BYTE;
    return values + EACH_BYTE * '0' + letters * ('a' - '0' - 10);
  }

  public static long toText(long address, int length, StoredResult result) {
    print(address, result.begin());
    return result.finish();
  }
}
