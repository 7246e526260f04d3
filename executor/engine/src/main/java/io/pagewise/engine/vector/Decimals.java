package io.pagewise.engine.vector;

import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.LongStream;

/// A `numeric` in one word: a 56-bit scaled integer above a byte that holds its scale.
///
/// The scale is the value's own, so 1.0 and 1.00 differ. Any other value (too many digits, NaN, an
/// infinity) is *big*: its low byte is 0xFF, and the rest is the address of
///
///      0 length   i32   of what follows
///      4 scale    i32   or -1 for a value that is not finite
///      8 the scaled integer, big-endian and signed; or else the value's stored form
///
/// Arithmetic falls back on [Numeric] for those, and is exact either way.
public final class Decimals {
  public static final int MAX_SCALE = 18;

  private static final int BIG = 0xFF;
  private static final int BIG_HEADER = 8;
  private static final int NOT_FINITE = -1;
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

  /// The scaled integer at a scale no less than its own, or `Long.MAX_VALUE` if that overflows.
  public static long rescaled(long decimal, int scale) {
    long factor = powerOfTen(scale - scale(decimal));
    long product = unscaled(decimal) * factor;
    return Math.multiplyHigh(unscaled(decimal), factor) == product >> 63 ? product : Long.MAX_VALUE;
  }

  public static long of(long integer, ValueArena arena) {
    return fits(integer) ? pack(integer, 0) : of(Numeric.of(integer), arena);
  }

  public static long of(Numeric value, ValueArena arena) {
    if (!value.isFinite()) {
      return big(value.encode(), NOT_FINITE, arena);
    }
    BigInteger unscaled = value.toBigDecimal().unscaledValue();
    return value.scale() <= MAX_SCALE && unscaled.bitLength() < Long.SIZE - Byte.SIZE
        ? pack(unscaled.longValue(), value.scale())
        : big(unscaled.toByteArray(), value.scale(), arena);
  }

  /// From the halves of a scaled integer of 128 bits.
  public static long of(long high, long low, int scale, ValueArena arena) {
    if (scale <= MAX_SCALE && high == low >> 63 && fits(low)) {
      return pack(low, scale);
    }
    long address = allocateBig(2 * Long.BYTES, scale, arena);
    Mem.put64(address + BIG_HEADER, Long.reverseBytes(high));
    Mem.put64(address + BIG_HEADER + Long.BYTES, Long.reverseBytes(low));
    return bigAt(address);
  }

  /// From a sign, and the halves of a magnitude of 127 bits.
  public static long of(boolean negative, long high, long low, int scale, ValueArena arena) {
    return negative
        ? of(low == 0 ? -high : ~high, -low, scale, arena)
        : of(high, low, scale, arena);
  }

  /// Whether a big value is finite, and its scaled integer has at most 128 bits.
  public static boolean isWide(long big) {
    return bigScale(big) != NOT_FINITE && bigSize(big) <= BIG_HEADER + 2 * Long.BYTES;
  }

  public static int bigScale(long big) {
    return Mem.i32(bigAddress(big) + Integer.BYTES);
  }

  /// The low half, 0, or the high half, 1, of a value that [#isWide].
  public static long wideWord(long big, int half) {
    long first = bigAddress(big) + BIG_HEADER;
    int present = bigSize(big) - BIG_HEADER - half * Long.BYTES;
    if (present <= 0) {
      return Mem.i8(first) >> 7;
    }
    int absentBits = Byte.SIZE * Math.max(0, Long.BYTES - present);
    return Long.reverseBytes(Mem.i64(first + present - Long.BYTES)) << absentBits >> absentBits;
  }

  private static long big(byte[] bytes, int scale, ValueArena arena) {
    long address = allocateBig(bytes.length, scale, arena);
    Mem.copy(bytes, 0, address + BIG_HEADER, bytes.length);
    return bigAt(address);
  }

  private static long allocateBig(int length, int scale, ValueArena arena) {
    long address = arena.allocate(BIG_HEADER + length);
    Mem.put32(address, Integer.BYTES + length);
    Mem.put32(address + Integer.BYTES, scale);
    return address;
  }

  public static Numeric toNumeric(long decimal) {
    if (!isBig(decimal)) {
      return Numeric.of(unscaled(decimal), scale(decimal));
    }
    int scale = bigScale(decimal);
    byte[] bytes = Mem.bytes(bigAddress(decimal) + BIG_HEADER, bigSize(decimal) - BIG_HEADER);
    return scale == NOT_FINITE ? Numeric.decode(bytes) : Numeric.of(new BigInteger(bytes), scale);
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
