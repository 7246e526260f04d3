package io.pagewise.engine.vector;

import io.pagewise.types.memory.Mem;

/// The 16-byte slot of a BYTES value. It is Arrow's binary view, except that a long value has its
/// address where Arrow has a buffer number and an offset:
///
///     up to 12 bytes:  0 length i32    4 the bytes, padded with zeros
///     longer:          0 length i32    4 the first four bytes     8 address i64
///
/// So two short values are equal exactly when both of their words are.
public final class Views {
  public static final int SIZE = 16;
  public static final int MAX_INLINE = 12;

  private Views() {}

  public static int length(long view) {
    return Mem.i32(view);
  }

  /// Where the bytes are. For a short value that is inside the view.
  public static long address(long view) {
    return length(view) <= MAX_INLINE ? view + 4 : Mem.i64(view + 8);
  }

  public static byte[] bytes(long view) {
    return Mem.bytes(address(view), length(view));
  }

  /// Makes `view` show the bytes at `address`, which it shares unless they are short.
  public static void set(long view, long address, int length) {
    long head;
    long rest;
    if (length <= 8) {
      head = NativeBytes.word(address, length);
      rest = head >>> 32;
    } else {
      head = Mem.i64(address);
      rest = length > MAX_INLINE ? address : Mem.i64(address + length - 8) >>> 8 * (12 - length);
    }
    Mem.put64(view, length | head << 32);
    Mem.put64(view + 8, rest);
  }

  public static void set(long view, byte[] value, ValueArena arena) {
    if (value.length > MAX_INLINE) {
      set(view, arena.copy(value), value.length);
      return;
    }
    Mem.put64(view, value.length);
    Mem.put64(view + 8, 0);
    Mem.copy(value, 0, view + 4, value.length);
  }

  /// Copies a view, sharing a long value's bytes.
  public static void share(long from, long to) {
    Mem.put64(to, Mem.i64(from));
    Mem.put64(to + 8, Mem.i64(from + 8));
  }

  /// Copies a view, and a long value's bytes into `arena`.
  public static void copy(long from, long to, ValueArena arena) {
    long head = Mem.i64(from);
    long rest = Mem.i64(from + 8);
    Mem.put64(to, head);
    Mem.put64(to + 8, (int) head <= MAX_INLINE ? rest : arena.copy(rest, (int) head));
  }

  public static boolean equal(long left, long right) {
    long head = Mem.i64(left);
    if (head != Mem.i64(right)) {
      return false;
    }
    long leftRest = Mem.i64(left + 8);
    long rightRest = Mem.i64(right + 8);
    return leftRest == rightRest
        || (int) head > MAX_INLINE && NativeBytes.equal(leftRest, rightRest, (int) head);
  }

  /// A hash that agrees with [#equal].
  public static long hash(long view) {
    long head = Mem.i64(view);
    long rest = Mem.i64(view + 8);
    return (int) head <= MAX_INLINE
        ? Hashing.combine(Hashing.mix(head), rest)
        : NativeBytes.hash(rest, (int) head);
  }

  public static int compare(long left, long right) {
    return NativeBytes.compare(address(left), length(left), address(right), length(right));
  }

  /// Like [#compare], ignoring trailing spaces.
  public static int comparePadded(long left, long right) {
    return NativeBytes.comparePadded(address(left), length(left), address(right), length(right));
  }

  /// A hash that agrees with [#comparePadded].
  public static long hashPadded(long view) {
    long address = address(view);
    return NativeBytes.hash(address, NativeBytes.trimmedLength(address, length(view)));
  }
}
