package io.pagewise.functions.number;

import static io.pagewise.engine.vector.Decimals.powerOfTen;
import static io.pagewise.engine.vector.Decimals.scale;
import static io.pagewise.engine.vector.Decimals.toNumeric;
import static io.pagewise.engine.vector.Decimals.unscaled;

import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.value.NumericMath;

/// Divides [Decimals]. A quotient has at least 16 digits and seldom fits a word, so it is worked
/// out by long division in 128 bits.
public final class DecimalDivision {
  /// Ten to this power is below 2^127.
  private static final int MOST_DIGITS = 38;

  private DecimalDivision() {}

  public static long divide(long left, long right, ValueArena arena) {
    if (Decimals.isBig(left | right) || unscaled(right) == 0) {
      return divideBig(left, right, arena);
    }
    long dividend = Math.abs(unscaled(left));
    long divisor = Math.abs(unscaled(right));
    int scale =
        NumericMath.divisionScale(
            weight(left) - weight(right),
            leadingDigit(left) <= leadingDigit(right),
            Math.max(scale(left), scale(right)));
    int zeros = scale + scale(right) - scale(left);
    if (digits(dividend) + zeros - digits(divisor) >= MOST_DIGITS) {
      return divideBig(left, right, arena);
    }
    int longestStep = Decimals.MAX_SCALE - digits(divisor);
    long high = 0;
    long low = dividend / divisor;
    long rest = dividend % divisor;
    do {
      int step = Math.min(zeros, longestStep);
      zeros -= step;
      long factor = powerOfTen(step);
      long next = rest * factor / divisor;
      rest = rest * factor - next * divisor;
      if (zeros == 0 && 2 * rest >= divisor) {
        next++;
      }
      high = high * factor + Math.unsignedMultiplyHigh(low, factor);
      low = low * factor + next;
      high += Long.compareUnsigned(low, next) < 0 ? 1 : 0;
    } while (zeros > 0);
    return Decimals.of((left ^ right) < 0, high, low, scale, arena);
  }

  private static long divideBig(long left, long right, ValueArena arena) {
    return Decimals.of(NumericMath.divide(toNumeric(left), toNumeric(right)), arena);
  }

  /// The power of 10,000 of the leading digit, and 0 for zero.
  private static int weight(long decimal) {
    long magnitude = Math.abs(unscaled(decimal));
    return magnitude == 0 ? 0 : (digits(magnitude) - scale(decimal) - 1) >> 2;
  }

  private static long leadingDigit(long decimal) {
    long magnitude = Math.abs(unscaled(decimal));
    int below = scale(decimal) + 4 * weight(decimal);
    return below < 0 ? magnitude * powerOfTen(-below) : magnitude / powerOfTen(below);
  }

  private static int digits(long magnitude) {
    // 1233 / 4096 is just under the logarithm of 2.
    int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >> 12;
    return magnitude >= powerOfTen(atLeast) ? atLeast + 1 : atLeast;
  }
}
