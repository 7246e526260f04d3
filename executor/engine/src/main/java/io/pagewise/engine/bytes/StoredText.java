package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.NativeText;
import io.pagewise.types.memory.Mem;

/// Text functions on stored bytes. Searching them is exact in UTF-8, where no character begins
/// inside another. Results are as [StoredResult] describes.
public final class StoredText {
  /// Larger results are left to the boxed functions, which know the limits.
  private static final int LONGEST_RESULT = 1 << 20;

  /// A search for more could take long, and these cannot be cancelled.
  private static final int LONGEST_WANTED = 64;

  private static final int CASE_BIT = 0x20;

  private StoredText() {}

  public static long concatenate(
      long left, int leftLength, long right, int rightLength, StoredResult result) {
    if ((long) leftLength + rightLength > LONGEST_RESULT) {
      return StoredResult.DECLINED;
    }
    long to = result.allocate(leftLength + rightLength);
    Mem.copy(left, to, leftLength);
    Mem.copy(right, to + leftLength, rightLength);
    return (long) leftLength + rightLength;
  }

  /// Changes the case of the letters from `first` on, if all of the text is ASCII.
  public static long changeCase(long text, int length, char first, StoredResult result) {
    long to = result.allocate(length);
    int bits = 0;
    for (int i = 0; i < length; i++) {
      int next = Mem.u8(text + i);
      bits |= next;
      Mem.put8(to + i, next ^ (((first - 1 - next) & (next - first - 26)) >> 31 & CASE_BIT));
    }
    return bits < 0x80 ? length : StoredResult.DECLINED;
  }

  private static boolean isSought(int length) {
    return length > 0 && length <= LONGEST_WANTED;
  }

  public static long splitPart(
      long text, int length, long delimiter, int delimiterLength, long field, StoredResult result) {
    if (field < 1 || !isSought(delimiterLength)) {
      return StoredResult.DECLINED;
    }
    long end = text + length;
    long start = text;
    for (long i = 1; i < field; i++) {
      start = NativeText.endOfFirst(delimiter, delimiterLength, start, end);
      if (start == 0) {
        return result.share(text, 0);
      }
    }
    long next = NativeText.endOfFirst(delimiter, delimiterLength, start, end);
    return result.share(start, (int) ((next == 0 ? end : next - delimiterLength) - start));
  }

  public static long replace(
      long text,
      int length,
      long from,
      int fromLength,
      long to,
      int toLength,
      StoredResult result) {
    if (!isSought(fromLength) || (long) length * Math.max(1, toLength) > LONGEST_RESULT) {
      return StoredResult.DECLINED;
    }
    ByteSink out = result.begin();
    long end = text + length;
    long copied = text;
    for (long next;
        (next = NativeText.endOfFirst(from, fromLength, copied, end)) != 0;
        copied = next) {
      out.bytes(copied, (int) (next - fromLength - copied)).bytes(to, toLength);
    }
    out.bytes(copied, (int) (end - copied));
    return result.finish();
  }

  /// Where a text first stands in some UTF-8, in characters from 1, or 0.
  public static long position(long text, int length, long wanted, int wantedLength) {
    if (!isSought(wantedLength)) {
      return StoredResult.DECLINED;
    }
    long end = NativeText.endOfFirst(wanted, wantedLength, text, text + length);
    return end == 0 ? 0 : NativeText.characters(text, (int) (end - wantedLength - text)) + 1;
  }

  public static boolean startsWith(long text, int length, long prefix, int prefixLength) {
    return prefixLength <= length && NativeBytes.equal(text, prefix, prefixLength);
  }

  /// The characters of some UTF-8 from `skipped` on, and at most `count` of them.
  public static long slice(long text, int length, long skipped, long count, StoredResult result) {
    if ((skipped | count) < 0) {
      return StoredResult.DECLINED;
    }
    int start = NativeText.offsetOf(text, length, skipped);
    int rest = length - start;
    return result.share(
        text + start, count >= rest ? rest : NativeText.offsetOf(text + start, rest, count));
  }

  public static long right(long text, int length, long count, StoredResult result) {
    return slice(
        text, length, Math.max(0, NativeText.characters(text, length) - count), count, result);
  }

  /// Drops the spaces at the start, and with `both` at the end.
  public static long trim(long text, int length, boolean both, StoredResult result) {
    int end = both ? NativeBytes.trimmedLength(text, length) : length;
    int start = 0;
    while (start < end && Mem.u8(text + start) == ' ') {
      start++;
    }
    return result.share(text + start, end - start);
  }
}
