package io.pagewise.engine.aggregate;

import io.pagewise.engine.vector.Decimals;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/// A sum of values that do not fit a word. Quotients have a few different scales, and each of those
/// gets 192 bits, which values of 128 bits cannot overflow.
final class WideSum {
  static final int HEAP_BYTES = 320;

  private static final int MOST_SCALES = 6;
  private static final int WORDS = 4;

  /// For each scale: the scale, and then the sum's words from the lowest.
  private long[] sums = {};

  private Numeric others = Numeric.ZERO;

  void add(long decimal) {
    int at = Decimals.isWide(decimal) ? placeOf(Decimals.bigScale(decimal)) : -1;
    if (at < 0) {
      add(Decimals.toNumeric(decimal));
      return;
    }
    long low = Decimals.wideWord(decimal, 0);
    long high = Decimals.wideWord(decimal, 1);
    sums[at + 1] += low;
    long middle = sums[at + 2] + high;
    long carried = middle + (Long.compareUnsigned(sums[at + 1], low) < 0 ? 1 : 0);
    boolean carries =
        Long.compareUnsigned(middle, high) < 0 || Long.compareUnsigned(carried, middle) < 0;
    sums[at + 2] = carried;
    sums[at + 3] += (high >> 63) + (carries ? 1 : 0);
  }

  private int placeOf(int scale) {
    int at = 0;
    while (at < sums.length && sums[at] != scale) {
      at += WORDS;
    }
    if (at == MOST_SCALES * WORDS) {
      return -1;
    }
    if (at == sums.length) {
      sums = Arrays.copyOf(sums, at + WORDS);
      sums[at] = scale;
    }
    return at;
  }

  void add(Numeric value) {
    others = NumericMath.add(others, value);
  }

  Numeric total() {
    Numeric total = others;
    for (int at = 0; at < sums.length; at += WORDS) {
      ByteBuffer bytes =
          ByteBuffer.allocate(24).putLong(sums[at + 3]).putLong(sums[at + 2]).putLong(sums[at + 1]);
      total = NumericMath.add(total, Numeric.of(new BigInteger(bytes.array()), (int) sums[at]));
    }
    return total;
  }
}
