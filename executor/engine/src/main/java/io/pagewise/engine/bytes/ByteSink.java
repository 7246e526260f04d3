package io.pagewise.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.vector.Views;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;

/// A growing array of bytes. Integers are big-endian, as in the protocol, unless they say
/// otherwise.
public final class ByteSink {
  private static final int INITIAL_CAPACITY = 1 << 12;
  private static final int KEPT_CAPACITY = 1 << 18;
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 16;

  private static final int LEAST_GROWTH = 64;

  private byte[] bytes;
  private int size;

  public ByteSink() {
    this(INITIAL_CAPACITY);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  /// The bytes themselves, valid up to [#size] and until the next write.
  public byte[] array() {
    return bytes;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /// Empties it, and gives back the room that one large value took.
  public void clear() {
    size = 0;
    if (bytes.length > KEPT_CAPACITY) {
      bytes = new byte[INITIAL_CAPACITY];
    }
  }

  public ByteSink int8(int value) {
    int at = claim(1);
    bytes[at] = (byte) value;
    return this;
  }

  public ByteSink int16(int value) {
    return int8(value >> 8).int8(value);
  }

  public ByteSink int32(int value) {
    setInt32(claim(4), value);
    return this;
  }

  public ByteSink int64(long value) {
    return int32((int) (value >> 32)).int32((int) value);
  }

  public void setInt32(int at, int value) {
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
  }

  public ByteSink bytes(byte[] source) {
    return bytes(source, 0, source.length);
  }

  public ByteSink bytes(byte[] source, int from, int length) {
    int at = claim(length);
    System.arraycopy(source, from, bytes, at, length);
    return this;
  }

  /// Writes the bytes of a value, given the address of its view.
  public ByteSink view(long view) {
    return bytes(Views.address(view), Views.length(view));
  }

  public ByteSink bytes(long address, int length) {
    int at = claim(length);
    Mem.copy(address, bytes, at, length);
    return this;
  }

  /// Little-endian, as values are stored.
  public ByteSink storedInt32(int value) {
    int at = claim(4);
    Bytes.put32(bytes, at, value);
    return this;
  }

  /// Pads with zeros to a multiple of a power of two.
  public ByteSink align(int unit) {
    while ((size & (unit - 1)) != 0) {
      int8(0);
    }
    return this;
  }

  /// Writes a number in decimal digits.
  public void decimal(long value) {
    if (value == Long.MIN_VALUE) {
      bytes(Long.toString(value).getBytes(UTF_8));
      return;
    }
    if (value < 0) {
      int8('-');
    }
    long magnitude = Math.abs(value);
    int width = 1;
    for (long bound = 10; width < 19 && magnitude >= bound; bound *= 10) {
      width++;
    }
    digits(magnitude, width);
  }

  /// Writes the last `width` digits of a number that is not negative, with leading zeros.
  public void digits(long value, int width) {
    int at = claim(width);
    long rest = value;
    for (int i = at + width - 1; i >= at; i--) {
      bytes[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }

  private int claim(int length) {
    int at = size;
    if (length > bytes.length - at) {
      grow((long) at + length);
    }
    size = at + length;
    return at;
  }

  private void grow(long needed) {
    if (needed > MAX_CAPACITY) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a value or a result row is larger than 2 GB");
    }
    bytes =
        Arrays.copyOf(
            bytes,
            (int) Math.min(MAX_CAPACITY, Math.max(needed + LEAST_GROWTH, 2L * bytes.length)));
  }
}
