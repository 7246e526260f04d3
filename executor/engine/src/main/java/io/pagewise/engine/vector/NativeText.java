package io.pagewise.engine.vector;

import io.pagewise.types.memory.Mem;

/// Counts and searches text where it is stored.
public final class NativeText {
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

  private NativeText() {}

  /// How many characters some UTF-8 holds.
  public static int characters(long text, int length) {
    int characters = 0;
    for (int i = 0; i < length; i++) {
      characters += startsCharacter(text + i) ? 1 : 0;
    }
    return characters;
  }

  /// The offset in some UTF-8 after its first `characters`, or its length.
  public static int offsetOf(long text, int length, long characters) {
    long left = characters;
    for (int i = 0; i < length; i++) {
      if (startsCharacter(text + i) && left-- == 0) {
        return i;
      }
    }
    return length;
  }

  private static boolean startsCharacter(long address) {
    return (Mem.u8(address) & 0xC0) != 0x80;
  }

  /// Where the first `part` between two addresses ends, or 0. It tries eight places at once, by the
  /// part's first and last bytes.
  public static long endOfFirst(long part, int length, long from, long to) {
    long first = Mem.u8(part) * ONES;
    long last = Mem.u8(part + length - 1) * ONES;
    long limit = to - length + 1;
    for (long next = from; next < limit; next += 8) {
      // The final step overlaps what came before it, so as to read nothing past the end.
      long at = Math.min(next, limit - 8);
      long differences = Mem.i64Before(at + 8) ^ first | Mem.i64Before(at + length + 7) ^ last;
      for (long hits = differences - ONES & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
        long start = at + (Long.numberOfTrailingZeros(hits) >>> 3);
        if (start >= from && NativeBytes.equal(start, part, length)) {
          return start + length;
        }
      }
    }
    return 0;
  }
}
