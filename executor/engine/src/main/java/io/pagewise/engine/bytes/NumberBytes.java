package io.pagewise.engine.bytes;

import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.memory.Mem;

/// The text of numbers, for casts and for output. Only plain digits with a sign and a point are
/// read. Results are as [StoredResult] describes.
public final class NumberBytes {
  /// Ten to this power is below 2^127.
  static final int MOST_WIDE_DIGITS = 38;

  private NumberBytes() {}

  public static long parseDecimal(long text, int length, ValueArena arena) {
    boolean negative = length > 0 && Mem.u8(text) == '-';
    long high = 0;
    long low = 0;
    int digits = 0;
    int beforePoint = -1;
    for (int i = negative ? 1 : 0; i < length; i++) {
      int digit = Mem.u8(text + i) - '0';
      if (digit >= 0 && digit <= 9 && digits < MOST_WIDE_DIGITS) {
        digits++;
        high = high * 10 + Math.unsignedMultiplyHigh(low, 10);
        low = low * 10 + digit;
        high += Long.compareUnsigned(low, digit) < 0 ? 1 : 0;
      } else if (digit == '.' - '0' && beforePoint < 0) {
        beforePoint = digits;
      } else {
        return StoredResult.DECLINED;
      }
    }
    return digits == 0
        ? StoredResult.DECLINED
        : Decimals.of(negative, high, low, beforePoint < 0 ? 0 : digits - beforePoint, arena);
  }

  public static long parseInteger(long text, int length, long greatest) {
    int first = length > 0 && Mem.u8(text) == '-' ? 1 : 0;
    if (length == first || length - first > Decimals.MAX_SCALE) {
      return StoredResult.DECLINED;
    }
    long value = 0;
    for (int i = first; i < length; i++) {
      int digit = Mem.u8(text + i) - '0';
      if (digit < 0 || digit > 9) {
        return StoredResult.DECLINED;
      }
      value = value * 10 + digit;
    }
    return value > greatest ? StoredResult.DECLINED : first == 0 ? value : -value;
  }

  /// The quotient of two exact doubles is rounded once, as reading the digits would round it.
  public static long parseDouble(long text, int length, ValueArena arena) {
    long decimal = parseDecimal(text, length, arena);
    long unscaled = Decimals.unscaled(decimal);
    return Decimals.isBig(decimal) || unscaled == 0 || Math.abs(unscaled) >= 1L << 53
        ? StoredResult.DECLINED
        : Double.doubleToRawLongBits(
            unscaled / (double) Decimals.powerOfTen(Decimals.scale(decimal)));
  }

  public static long integerText(long value, StoredResult result) {
    result.begin().decimal(value);
    return result.finish();
  }

  public static long decimalText(long decimal, StoredResult result) {
    return print(decimal, result.begin()) ? result.finish() : StoredResult.DECLINED;
  }

  /// Returns false, having written nothing, for a big value.
  public static boolean print(long decimal, ByteSink out) {
    if (Decimals.isBig(decimal)) {
      return false;
    }
    long unscaled = Decimals.unscaled(decimal);
    int scale = Decimals.scale(decimal);
    if (unscaled < 0) {
      out.int8('-');
    }
    out.decimal(Math.abs(unscaled) / Decimals.powerOfTen(scale));
    if (scale > 0) {
      out.int8('.').digits(Math.abs(unscaled), scale);
    }
    return true;
  }
}
