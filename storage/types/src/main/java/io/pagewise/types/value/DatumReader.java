package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import java.util.Arrays;

/// A cursor over a value's bytes that checks every read. Stored values are little-endian and fail
/// with XX001; the protocol's binary forms are big-endian and fail with 22P03.
public final class DatumReader {
  private final byte[] bytes;
  private final String type;
  private final boolean stored;
  private int position;

  private DatumReader(byte[] bytes, String type, boolean stored) {
    this.bytes = bytes;
    this.type = type;
    this.stored = stored;
  }

  public static DatumReader stored(byte[] datum, String type) {
    return new DatumReader(datum, type, true);
  }

  public static DatumReader binary(byte[] bytes, String type) {
    return new DatumReader(bytes, type, false);
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return bytes.length - position;
  }

  public void seek(long offset) {
    check(offset >= 0 && offset <= bytes.length, "an offset points outside it");
    position = (int) offset;
  }

  /// Skips padding. Offsets count from the 4-byte varlena header that the datum once had.
  public void align(int alignment) {
    seek(position + (-(position + 4) & (alignment - 1)));
  }

  public int peek() {
    need(1);
    return bytes[position] & 0xFF;
  }

  public int u8() {
    return (int) unsigned(1);
  }

  public int u16() {
    return (int) unsigned(2);
  }

  public int i16() {
    return (short) unsigned(2);
  }

  public int i32() {
    return (int) unsigned(4);
  }

  public long i64() {
    return unsigned(8);
  }

  public float f32() {
    return Float.intBitsToFloat(i32());
  }

  public double f64() {
    return Double.longBitsToDouble(i64());
  }

  public long unsigned(int width) {
    need(width);
    if (stored && (width == 4 || width == 8)) {
      position += width;
      return width == 8
          ? Bytes.i64(bytes, position - 8)
          : Integer.toUnsignedLong(Bytes.i32(bytes, position - 4));
    }
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = (value << 8) | (bytes[position + (stored ? width - 1 - i : i)] & 0xFF);
    }
    position += width;
    return value;
  }

  /// Reads a 32-bit count of things that each take at least `bytesEach` of the bytes that are left.
  public int count(int bytesEach) {
    int count = i32();
    check(count >= 0 && (long) count * bytesEach <= remaining(), "a count exceeds its size");
    return count;
  }

  public byte[] bytes(int length) {
    need(length);
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public byte[] rest() {
    return bytes(remaining());
  }

  /// Reads up to a zero byte, and skips it.
  public byte[] terminated() {
    int end = position;
    while (end < bytes.length && bytes[end] != 0) {
      end++;
    }
    byte[] text = bytes(end - position);
    seek(end + 1L);
    return text;
  }

  public void check(boolean holds, String otherwise) {
    if (!holds) {
      throw invalid(otherwise);
    }
  }

  public PagewiseException invalid(String cause) {
    if (!stored) {
      return new PagewiseException(
          SqlState.INVALID_BINARY_REPRESENTATION,
          "incorrect binary data format for type %s: %s".formatted(type, cause));
    }
    return damaged(type, cause);
  }

  public static PagewiseException damaged(String type, String cause) {
    return new PagewiseException(
            SqlState.DATA_CORRUPTED, "a stored %s value is damaged: %s".formatted(type, cause))
        .withHint("Run \"pagewise check\" on the directory, or take a new backup.");
  }

  private void need(int length) {
    check(length >= 0 && length <= remaining(), "it ends early");
  }
}
