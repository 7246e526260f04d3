package io.pagewise.types.varlena;

import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;

/// The header of a variable-length value, told by the low bits of its first byte:
///
///     xxxxxx00  four bytes, the total length in the upper 30 bits
///     xxxxxx10  the same, and the contents are compressed
///     xxxxxxx1  one byte, the total length in the upper 7 bits; the value is not aligned
///     00000001  a pointer to a TOAST table: this byte, a tag, and 16 bytes
///
/// Lengths come from the file, so callers compare them with the end of the tuple.
public final class Varlena {
  public static final int EXTERNAL_SIZE = 18;

  private Varlena() {}

  /// Whether the header is one byte long. A pointer counts.
  public static boolean isShort(int firstByte) {
    return (firstByte & 1) != 0;
  }

  public static boolean isExternal(int firstByte) {
    return firstByte == 1;
  }

  public static boolean isCompressed(int firstByte) {
    return (firstByte & 3) == 2;
  }

  /// Whether the value's own bytes follow the header.
  public static boolean isPlain(int firstByte) {
    return !isExternal(firstByte) && !isCompressed(firstByte);
  }

  public static int headerSize(int firstByte) {
    return isShort(firstByte) ? 1 : 4;
  }

  /// The bytes that a value takes in its tuple, with the header.
  public static int storedSize(long address) {
    int first = Mem.u8(address);
    return isShort(first) ? shortSize(first) : Mem.i32(address) >>> 2;
  }

  public static int storedSize(byte[] bytes, int at) {
    int first = Bytes.u8(bytes, at);
    return isShort(first) ? shortSize(first) : Bytes.i32(bytes, at) >>> 2;
  }

  private static int shortSize(int firstByte) {
    return isExternal(firstByte) ? EXTERNAL_SIZE : firstByte >>> 1;
  }

  /// The expanded size of a value that is kept in a TOAST table, or 0 for any other.
  public static long externalSize(long address, long limit) {
    return address + EXTERNAL_SIZE <= limit && isExternal(Mem.u8(address))
        ? Mem.u32(address + 2)
        : 0;
  }
}
