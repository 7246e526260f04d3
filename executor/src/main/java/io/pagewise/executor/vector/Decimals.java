package io.pagewise.executor.vector;

import io.pagewise.storage.memory.Mem;
import io.pagewise.storage.value.Numeric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.LongStream;

/// A `numeric` in one word: a 56-bit scaled integer above a byte that holds its scale.
///
/// The scale is the value's own, so 1.0 and 1.00 differ. Any other value (too many digits, NaN, an
/// infinity) is *big*: its low byte is 0xFF, and the rest is the address of a 4-byte length and the
/// stored form. Arithmetic falls back on [Numeric] for those, and is exact either way.
public final class Decimals {
  public static final int MAX_SCALE = 18;

  private static final int BIG = 0xFF;
  private static final long[] POWERS = LongStream.iterate(1, n -> n * 10).limit(19).toArray();

  private Decimals() {}

  public static boolean isBig(long decimal) {
    return (byte) decimal < 0;
  }

  public static int scale(long decimal) {
    return (int) decimal & 0xFF;
  }

  public static long unscaled(long decimal) {
    return decimal >> 8;
  }

  public static long pack(long unscaled, int scale) {
    return unscaled << 8 | scale;
  }

  public static boolean fits(long unscaled) {
    return unscaled << 8 >> 8 == unscaled;
  }

  /// Ten to a power of at most [#MAX_SCALE].
  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  public static long of(long integer, ValueArena arena) {
    return fits(integer) ? pack(integer, 0) : of(Numeric.of(integer), arena);
  }

  public static long of(Numeric value, ValueArena arena) {
    if (value.isFinite()) {
      BigDecimal decimal = value.toBigDecimal();
      if (decimal.scale() >= 0 && decimal.scale() <= MAX_SCALE && decimal.precision() <= 17) {
        long unscaled = decimal.unscaledValue().longValue();
        if (fits(unscaled)) {
          return pack(unscaled, decimal.scale());
        }
      }
    }
    byte[] stored = value.encode();
    long address = arena.allocate(4 + stored.length);
    Mem.put32(address, stored.length);
    Mem.copy(stored, 0, address + 4, stored.length);
    return address << 8 | BIG;
  }

  public static Numeric toNumeric(long decimal) {
    if (isBig(decimal)) {
      return Numeric.decode(Mem.bytes(bigAddress(decimal) + 4, bigSize(decimal) - 4));
    }
    return Numeric.of(BigDecimal.valueOf(unscaled(decimal), scale(decimal)));
  }

  public static long bigAddress(long decimal) {
    return decimal >>> 8;
  }

  /// How many bytes a big value takes at its address.
  public static int bigSize(long decimal) {
    return 4 + Mem.i32(bigAddress(decimal));
  }

  /// The big value whose bytes have been copied to `address`.
  public static long bigAt(long address) {
    return address << 8 | BIG;
  }

  /// The same value, pointing at nothing outside `arena`.
  public static long copy(long decimal, ValueArena arena) {
    return isBig(decimal) ? bigAt(arena.copy(bigAddress(decimal), bigSize(decimal))) : decimal;
  }

  public static int compare(long left, long right) {
    if ((byte) (left ^ right) == 0 && !isBig(left)) {
      return Long.compare(left, right);
    }
    return compareUnlike(left, right);
  }

  private static int compareUnlike(long left, long right) {
    if (isBig(left | right)) {
      return toNumeric(left).compareTo(toNumeric(right));
    }
    int scale = Math.max(scale(left), scale(right));
    long leftFactor = POWERS[scale - scale(left)];
    long rightFactor = POWERS[scale - scale(right)];
    long leftHigh = Math.multiplyHigh(unscaled(left), leftFactor);
    long rightHigh = Math.multiplyHigh(unscaled(right), rightFactor);
    return leftHigh != rightHigh
        ? Long.compare(leftHigh, rightHigh)
        : Long.compareUnsigned(unscaled(left) * leftFactor, unscaled(right) * rightFactor);
  }

  /// A hash that agrees with [#compare].
  public static long hash(long decimal) {
    if (isBig(decimal)) {
      return hashBig(toNumeric(decimal));
    }
    long unscaled = unscaled(decimal);
    int scale = scale(decimal);
    while (scale > 0 && unscaled % 10 == 0) {
      unscaled /= 10;
      scale--;
    }
    return Hashing.combine(scale, unscaled);
  }

  private static long hashBig(Numeric value) {
    if (!value.isFinite()) {
      return Hashing.mix(Arrays.hashCode(value.encode()));
    }
    BigDecimal least = value.toBigDecimal().stripTrailingZeros();
    least = least.setScale(Math.max(0, least.scale()), RoundingMode.UNNECESSARY);
    return Hashing.combine(least.scale(), least.unscaledValue().longValue());
  }
}
