package io.pagewise.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.Numeric;

/// Reads, compares, prints and writes stored `numeric` values.
///
/// The usual form is a 16-bit header, `10 sign scale(6) weight(7)`, and digits in base 10,000, the
/// first of which counts 10,000 to the power `weight`. With up to three digits, the scaled integer
/// is those digits as one number times a power of ten that only the header and the length decide. A
/// negative power divides exactly, so it is a multiplication too, by an inverse modulo 2^64.
public final class StoredNumerics {
  private static final int SHORT_FORM = 0x8000;
  private static final int HEADERS = 0x4000;
  private static final int NEGATIVE = 0x2000;
  private static final int BASE = 10_000;
  private static final int MAX_DIGITS = 16;
  private static final long INVERSE_OF_FIVE = 0xCCCC_CCCC_CCCC_CCCDL;

  /// By header and digit count: the factor, shifted left by 8; 0 until first used. Threads may race
  /// to store the same value.
  private static final long[] FACTORS = new long[HEADERS * 4];

  private StoredNumerics() {}

  public static long read(long address, int length, ValueArena arena) {
    if (length >= 2 && length <= 8) {
      int header = Mem.u16(address) ^ SHORT_FORM;
      long factor = FACTORS[(header << 2) + (length >> 1) - 1 & HEADERS * 4 - 1];
      if (header < HEADERS && factor != 0) {
        long digits = Mem.i64(address + length - 8) >>> 16 & -1L << 64 - 8 * length;
        long number =
            (digits >>> 32) + (digits >>> 16 & 0xFFFF) * 10_000 + (digits & 0xFFFF) * 100_000_000;
        return number * factor & ~0xFFL | header >>> 7 & 0x3F;
      }
    }
    return readAny(address, length, arena);
  }

  private static long readAny(long address, int length, ValueArena arena) {
    int header = length < 2 || length % 2 != 0 ? HEADERS : Mem.u16(address) ^ SHORT_FORM;
    int scale = scale(header);
    int weight = weight(header);
    int count = length / 2 - 1;
    int exponent = 4 * (weight + 1 - count) + scale;
    int digits = 4 * (weight + 1) + scale;
    if (header >= HEADERS || digits > NumberBytes.MOST_WIDE_DIGITS || exponent < -3) {
      return Decimals.of(decode(address, length), arena);
    }
    if (scale > Decimals.MAX_SCALE || digits > MAX_DIGITS) {
      return readWide(address, length, digits, arena);
    }
    long factor = (header & NEGATIVE) == 0 ? factor(exponent) : -factor(exponent);
    if (count <= 3) {
      FACTORS[(header << 2) + count] = factor;
    }
    long number = 0;
    for (int i = 1; i <= count; i++) {
      number = number * 10_000 + Mem.u16(address + 2L * i);
    }
    return number * factor & ~0xFFL | scale;
  }

  private static long factor(int exponent) {
    if (exponent >= 0) {
      return Decimals.powerOfTen(exponent) << 8;
    }
    // Dividing by 10 is halving, which takes a bit off the shift, and dividing by 5.
    long factor = 1L << 8 + exponent;
    for (int i = exponent; i < 0; i++) {
      factor *= INVERSE_OF_FIVE;
    }
    return factor;
  }

  private static Numeric decode(long address, int length) {
    return Numeric.decode(Mem.bytes(address, length));
  }

  private static boolean isShortForm(long address, int length) {
    return length >= 2 && length % 2 == 0 && (Mem.u16(address) ^ SHORT_FORM) < HEADERS;
  }

  private static int weight(int header) {
    return header << 25 >> 25;
  }

  private static int scale(int header) {
    return header >>> 7 & 0x3F;
  }

  /// A digit of the short form, counted from 0. Those that are not stored are zero.
  private static int digit(long address, int length, int index) {
    int digit = index < 0 || 2 * index + 2 >= length ? 0 : Mem.u16(address + 2 + 2L * index);
    if (digit >= BASE) {
      throw DatumReader.damaged("numeric", "a digit is out of range");
    }
    return digit;
  }

  /// @param decimalDigits those of the scaled integer, with any zeros in front
  private static long readWide(long address, int length, int decimalDigits, ValueArena arena) {
    long high = 0;
    long low = 0;
    for (int i = 0, left = decimalDigits; left > 0; i++, left -= 4) {
      long factor = Decimals.powerOfTen(Math.min(4, left));
      long next = left >= 4 ? digit(address, length, i) : digit(address, length, i) * factor / BASE;
      high = high * factor + Math.unsignedMultiplyHigh(low, factor);
      low = low * factor + next;
      high += Long.compareUnsigned(low, next) < 0 ? 1 : 0;
    }
    int header = Mem.u16(address);
    return Decimals.of((header & NEGATIVE) != 0, high, low, scale(header), arena);
  }

  public static int compare(long left, int leftLength, long right, int rightLength) {
    if (!isShortForm(left, leftLength) || !isShortForm(right, rightLength)) {
      return decode(left, leftLength).compareTo(decode(right, rightLength));
    }
    int sign = signum(left, leftLength);
    if (sign != signum(right, rightLength)) {
      return sign - signum(right, rightLength);
    }
    // Neither the first digit nor the last is zero.
    int order = weight(Mem.u16(left)) - weight(Mem.u16(right));
    for (int at = 2; order == 0 && at < Math.min(leftLength, rightLength); at += 2) {
      order = Mem.u16(left + at) - Mem.u16(right + at);
    }
    return sign * (order != 0 ? order : leftLength - rightLength);
  }

  private static int signum(long address, int length) {
    return length == 2 ? 0 : (Mem.u16(address) & NEGATIVE) == 0 ? 1 : -1;
  }

  static void print(long address, int length, ByteSink out) {
    if (!isShortForm(address, length)) {
      Stoppable.check();
      out.bytes(decode(address, length).toString().getBytes(UTF_8));
      return;
    }
    int weight = weight(Mem.u16(address));
    int scale = scale(Mem.u16(address));
    if (signum(address, length) < 0) {
      out.int8('-');
    }
    out.decimal(weight < 0 ? 0 : digit(address, length, 0));
    for (int i = 1; i <= weight; i++) {
      out.digits(digit(address, length, i), 4);
    }
    if (scale > 0) {
      int end = out.int8('.').size() + scale;
      for (int i = weight + 1; out.size() < end; i++) {
        out.digits(digit(address, length, i), 4);
      }
      out.truncate(end);
    }
  }

  /// Writes the short form of a scaled integer, whose scale is at most `Decimals.MAX_SCALE`.
  static void write(long unscaled, int scale, ByteSink out) {
    int start = out.size();
    out.int16(0);
    // Negative, since the least integer has no magnitude. Digits come from the last.
    long rest = unscaled > 0 ? -unscaled : unscaled;
    long unit = scale % 4 == 0 ? BASE : Decimals.powerOfTen(scale % 4);
    int weight = -Math.ceilDiv(scale, 4) - 1;
    long digit = -(rest % unit) * (BASE / unit);
    for (rest /= unit; rest != 0 || digit != 0; digit = -(rest % BASE), rest /= BASE) {
      if (digit != 0 || out.size() > start + 2) {
        out.int16((int) digit);
      }
      weight++;
    }
    byte[] bytes = out.array();
    // Reversed, the digits are in their order, and little-endian.
    for (int front = start + 2, back = out.size() - 1; front < back; front++, back--) {
      byte moved = bytes[front];
      bytes[front] = bytes[back];
      bytes[back] = moved;
    }
    Bytes.put16(
        bytes,
        start,
        SHORT_FORM
            | (unscaled < 0 ? NEGATIVE : 0)
            | scale << 7
            | (unscaled == 0 ? 0 : weight & 0x7F));
  }
}
