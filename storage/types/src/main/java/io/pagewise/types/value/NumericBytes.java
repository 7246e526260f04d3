package io.pagewise.types.value;

import io.pagewise.types.memory.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// The stored and the binary form of a `numeric`. Both end in 16-bit digits of base 10000, the
/// first of which counts `10000^weight`. The top two bits of the first stored word pick the header:
///
///     10  short:    u16 = 10 | sign:1 | scale:6 | weight:7 (signed)
///     00  positive, 01 negative:  u16 = sign:2 | scale:14, then i16 weight
///     11  special:  C000 NaN, D000 Infinity, F000 -Infinity
///
/// The binary form is big-endian: digit count, weight, sign word, scale, digits.
public final class NumericBytes {
  private static final int NEGATIVE = 0x4000;
  private static final int SHORT = 0x8000;
  private static final int NAN = 0xC000;
  private static final int POSITIVE_INFINITY = 0xD000;
  private static final int NEGATIVE_INFINITY = 0xF000;
  private static final int BASE = 10_000;
  private static final int DIGITS_IN_LONG = 4;
  private static final int MAX_DIGITS = (Numeric.MAX_INTEGER_DIGITS + Numeric.MAX_SCALE) / 4 + 2;

  private NumericBytes() {}

  static Numeric decode(byte[] datum) {
    DatumReader in = DatumReader.stored(datum, "numeric");
    int header = in.u16();
    if ((header & NAN) == NAN) {
      return special(header, in);
    }
    if ((header & SHORT) != 0) {
      return readDigits(in, (header & 0x2000) != 0, (header << 25) >> 25, (header >> 7) & 0x3F);
    }
    return readDigits(in, (header & NEGATIVE) != 0, in.i16(), header & 0x3FFF);
  }

  public static Numeric fromBinary(DatumReader in) {
    int count = in.u16();
    int weight = in.i16();
    int sign = in.u16();
    int scale = in.u16();
    if (sign != 0 && sign != NEGATIVE) {
      return special(sign, in);
    }
    in.check(scale <= Numeric.MAX_SCALE && in.remaining() == 2 * count, "its header is impossible");
    return readDigits(in, sign == NEGATIVE, weight, scale);
  }

  private static Numeric special(int header, DatumReader in) {
    return switch (header) {
      case NAN -> Numeric.NAN;
      case POSITIVE_INFINITY -> Numeric.POSITIVE_INFINITY;
      case NEGATIVE_INFINITY -> Numeric.NEGATIVE_INFINITY;
      default -> throw in.invalid("its sign is unknown");
    };
  }

  private static Numeric readDigits(DatumReader in, boolean negative, int weight, int scale) {
    int count = in.remaining() / 2;
    in.check(in.remaining() % 2 == 0 && count <= MAX_DIGITS, "its length is impossible");
    int digitScale = count == 0 ? 0 : 4 * (count - 1 - weight);
    BigDecimal value =
        count <= DIGITS_IN_LONG
            ? BigDecimal.valueOf(readLong(in, count), digitScale)
            : new BigDecimal(readInteger(in, count), digitScale);
    return Numeric.of((negative ? value.negate() : value).setScale(scale, RoundingMode.DOWN));
  }

  private static long readLong(DatumReader in, int count) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      int digit = in.u16();
      in.check(digit < BASE, "a digit is out of range");
      value = value * BASE + digit;
    }
    return value;
  }

  /// Halving keeps very long values from taking quadratic time.
  private static BigInteger readInteger(DatumReader in, int count) {
    if (count <= DIGITS_IN_LONG) {
      return BigInteger.valueOf(readLong(in, count));
    }
    int low = count / 2;
    BigInteger high = readInteger(in, count - low);
    return high.multiply(BigInteger.TEN.pow(4 * low)).add(readInteger(in, low));
  }

  /// Whether a stored value is neither NaN nor an infinity.
  public static boolean isFinite(byte[] datum) {
    return datum.length >= 2 && (Bytes.u16(datum, 0) & NAN) != NAN;
  }

  static byte[] encode(Numeric value) {
    DatumWriter out = DatumWriter.stored();
    if (!value.isFinite()) {
      return out.i16(signWord(value)).toBytes();
    }
    Digits digits = new Digits(value.toBigDecimal());
    if (value.scale() < 64 && digits.weight >= -64 && digits.weight < 64) {
      out.i16(SHORT | (signWord(value) >> 1) | (value.scale() << 7) | (digits.weight & 0x7F));
    } else {
      out.i16(signWord(value) | value.scale()).i16(digits.weight);
    }
    return digits.write(out);
  }

  public static byte[] toBinary(Numeric value) {
    Digits digits = new Digits(value.isFinite() ? value.toBigDecimal() : BigDecimal.ZERO);
    // PostgreSQL sends the bits of an infinity's header that would be the scale in a short one.
    int scale = value.isInfinite() ? 32 : value.scale();
    return digits.write(
        DatumWriter.binary().i16(digits.count).i16(digits.weight).i16(signWord(value)).i16(scale));
  }

  private static int signWord(Numeric value) {
    if (value.isFinite()) {
      return value.signum() < 0 ? NEGATIVE : 0;
    }
    if (value.isNaN()) {
      return NAN;
    }
    return value.signum() < 0 ? NEGATIVE_INFINITY : POSITIVE_INFINITY;
  }

  /// A magnitude in base 10000, without leading or trailing zeros.
  private static final class Digits {
    /// With up to three zeros behind them, so many decimal digits fit a `long`.
    private static final int MOST_IN_LONG = 15;

    /// The lowest first.
    private final short[] groups;

    private final int used;
    private final int weight;
    private final int count;

    Digits(BigDecimal value) {
      int padding = -value.scale() & 3;
      BigInteger magnitude = value.unscaledValue().abs();
      used = value.signum() == 0 ? 0 : Math.ceilDiv(value.precision() + padding, 4);
      groups = new short[used];
      if (value.precision() <= MOST_IN_LONG) {
        fill(magnitude.longValue() * Math.powExact(10L, padding));
      } else {
        fill(magnitude + "0".repeat(padding));
      }
      weight = used == 0 ? 0 : used - 1 - (value.scale() + 3) / 4;
      int zeros = 0;
      while (zeros < used && groups[zeros] == 0) {
        zeros++;
      }
      count = used - zeros;
    }

    private void fill(long magnitude) {
      long rest = magnitude;
      for (int i = 0; i < used; i++, rest /= BASE) {
        groups[i] = (short) (rest % BASE);
      }
    }

    private void fill(String decimal) {
      for (int i = 0, end = decimal.length(); i < used; i++, end -= 4) {
        groups[i] = (short) Integer.parseInt(decimal, Math.max(0, end - 4), end, 10);
      }
    }

    byte[] write(DatumWriter out) {
      for (int i = 1; i <= count; i++) {
        out.i16(groups[used - i]);
      }
      return out.toBytes();
    }
  }
}
