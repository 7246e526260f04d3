package io.pagewise.types.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.zip.CRC32C;

/// Little-endian access to byte arrays. An offset out of bounds raises `IndexOutOfBoundsException`.
public final class Bytes {

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static int u8(byte[] bytes, int at) {
    return bytes[at] & 0xFF;
  }

  public static int u16(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
  }

  public static int i32(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static long i64(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void put16(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
  }

  public static void put32(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  public static void put64(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /// The text that ends at the first zero byte, or after `limit` bytes.
  public static String cString(byte[] bytes, int at, int limit, Charset charset) {
    int length = 0;
    while (length < limit && bytes[at + length] != 0) {
      length++;
    }
    return new String(bytes, at, length, charset);
  }

  /// Whether the CRC-32C stored at `length` is that of the bytes before it.
  public static boolean endsWithCrc(byte[] bytes, int length) {
    if (bytes.length < length + 4) {
      return false;
    }
    var crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue() == i32(bytes, length);
  }

  /// Rounds up to a multiple of `alignment`, which is a power of two.
  public static int align(int offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }
}
