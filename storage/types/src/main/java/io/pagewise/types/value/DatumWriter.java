package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.Arrays;

/// Builds what [DatumReader] reads.
public final class DatumWriter {
  private final boolean stored;
  private byte[] bytes = new byte[32];
  private int size;

  private DatumWriter(boolean stored) {
    this.stored = stored;
  }

  public static DatumWriter stored() {
    return new DatumWriter(true);
  }

  public static DatumWriter binary() {
    return new DatumWriter(false);
  }

  public int size() {
    return size;
  }

  public DatumWriter u8(int value) {
    return integer(value, 1);
  }

  public DatumWriter i16(int value) {
    return integer(value, 2);
  }

  public DatumWriter i32(int value) {
    return integer(value, 4);
  }

  public DatumWriter i64(long value) {
    return integer(value, 8);
  }

  public DatumWriter f32(float value) {
    return i32(Float.floatToRawIntBits(value));
  }

  public DatumWriter f64(double value) {
    return i64(Double.doubleToRawLongBits(value));
  }

  public DatumWriter integer(long value, int width) {
    put(extend(width), value, width);
    return this;
  }

  public DatumWriter bytes(byte[] more) {
    return bytes(more, 0, more.length);
  }

  public DatumWriter bytes(byte[] more, int from, int to) {
    int at = extend(to - from);
    System.arraycopy(more, from, bytes, at, to - from);
    return this;
  }

  /// Writes a 32-bit length, then the bytes.
  public DatumWriter counted(byte[] more) {
    return i32(more.length).bytes(more);
  }

  public DatumWriter zeros(int count) {
    extend(count);
    return this;
  }

  /// Pads as [DatumReader#align] expects.
  public DatumWriter align(int alignment) {
    return zeros(-(size + 4) & (alignment - 1));
  }

  /// Overwrites 32 bits that were written before.
  public void patch(int offset, int value) {
    put(offset, value, 4);
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void put(int offset, long value, int width) {
    for (int i = 0; i < width; i++) {
      bytes[offset + (stored ? i : width - 1 - i)] = (byte) (value >> (8 * i));
    }
  }

  private int extend(int length) {
    long needed = (long) size + length;
    if (needed >= 1 << 30) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a value exceeds the limit of 1 GB");
    }
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, 2L * size));
    }
    size += length;
    return size - length;
  }
}
