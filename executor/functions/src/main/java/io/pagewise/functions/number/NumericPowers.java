package io.pagewise.functions.number;

import static io.pagewise.types.value.NumericMath.magnitude;
import static io.pagewise.types.value.NumericMath.resultScale;
import static io.pagewise.types.value.NumericMath.special;
import static io.pagewise.types.value.NumericMath.standIn;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.NumberErrors;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/// Roots, powers and logarithms of `numeric`. Each picks PostgreSQL's scale from an estimate of the
/// result's size, computes with spare digits, and rounds once.
public final class NumericPowers {
  private static final int GUARD_DIGITS = 20;
  private static final int GUARD_BITS = 24;
  private static final double LN_10 = Math.log(10);
  private static final double LARGEST_EXP_ARGUMENT = 6000;
  private static final BigDecimal TENTH = new BigDecimal("0.1");

  private NumericPowers() {}

  @Builtin("numeric_sqrt")
  public static Numeric sqrt(Numeric value) {
    if (standIn(value) < 0) {
      throw NumberErrors.negativeRoot();
    }
    if (!value.isFinite()) {
      return value;
    }
    BigDecimal x = value.toBigDecimal();
    return Numeric.of(sqrt(x, resultScale(NumericMath.weight(x) * 2 + 1, x.scale())));
  }

  /// The root of a value that is not negative, rounded to `scale`.
  public static BigDecimal sqrt(BigDecimal x, int scale) {
    BigInteger root = x.scaleByPowerOfTen(2 * (scale + 1)).toBigInteger().sqrt();
    return new BigDecimal(root, scale + 1).setScale(scale, RoundingMode.HALF_UP);
  }

  @Builtin("numeric_exp")
  public static Numeric exp(CallContext context, Numeric value) {
    if (!value.isFinite()) {
      return special(Math.exp(standIn(value)));
    }
    BigDecimal x = value.toBigDecimal();
    return expToScale(
        context, x, resultScale((int) Math.clamp(x.doubleValue() / LN_10, -2000, 2000), x.scale()));
  }

  @Builtin("numeric_ln")
  public static Numeric ln(CallContext context, Numeric value) {
    requirePositive(value);
    if (!value.isFinite()) {
      return value;
    }
    BigDecimal x = value.toBigDecimal();
    int scale = resultScale(lnMagnitude(x), x.scale());
    return Numeric.of(
        lnToScale(context, x, scale + GUARD_DIGITS).setScale(scale, RoundingMode.HALF_UP));
  }

  @Builtin("numeric_log")
  public static Numeric log(CallContext context, Numeric base, Numeric value) {
    if (Double.isNaN(standIn(base)) || Double.isNaN(standIn(value))) {
      return Numeric.NAN;
    }
    requirePositive(base);
    requirePositive(value);
    if (!base.isFinite() || !value.isFinite()) {
      return special(standIn(value) / standIn(base));
    }
    BigDecimal b = base.toBigDecimal();
    BigDecimal x = value.toBigDecimal();
    if (b.compareTo(BigDecimal.ONE) == 0) {
      throw NumberErrors.divisionByZero();
    }
    int scale = resultScale(lnMagnitude(x) - lnMagnitude(b), Math.max(b.scale(), x.scale()));
    int working = scale + GUARD_DIGITS + 2 * Math.max(0, -lnMagnitude(b));
    return Numeric.of(
        lnToScale(context, x, working)
            .divide(lnToScale(context, b, working), scale, RoundingMode.HALF_UP));
  }

  @Builtin("numeric_power")
  public static Numeric power(CallContext context, Numeric base, Numeric exponent) {
    if (standIn(base) == 0 && standIn(exponent) < 0) {
      throw NumberErrors.zeroToNegativePower();
    }
    boolean whole =
        exponent.isFinite() && exponent.toBigDecimal().stripTrailingZeros().scale() <= 0;
    if (standIn(base) < 0 && exponent.isFinite() && !whole) {
      throw NumberErrors.complexPower();
    }
    boolean odd = whole && exponent.toBigDecimal().toBigInteger().testBit(0);
    if (!base.isFinite() || !exponent.isFinite()) {
      // All that matters of a finite base is its side of 1, and of an exponent its sign and parity.
      double side =
          base.isFinite() ? Math.pow(2, base.toBigDecimal().abs().compareTo(BigDecimal.ONE)) : 1;
      return special(CMath.POW.of(standIn(base) * side, standIn(exponent) * (odd ? 1 : 2)));
    }
    BigDecimal b = base.toBigDecimal();
    BigDecimal e = exponent.toBigDecimal();
    if (whole && e.toBigInteger().bitLength() < Integer.SIZE) {
      return integerPower(context, b, e, context.types().majorVersion() >= 16);
    }
    Numeric result = generalPower(context, b.abs(), e);
    return b.signum() < 0 && odd ? NumericFunctions.negate(result) : result;
  }

  /// @param scaleBySize whether the scale follows the result's size, as it does from version 16
  private static Numeric integerPower(
      CallContext context, BigDecimal base, BigDecimal exponent, boolean scaleBySize) {
    long times = exponent.longValue();
    double size = base.signum() == 0 ? 0 : times * roughLog10(base.abs());
    if (size > Numeric.MAX_INTEGER_DIGITS) {
      throw NumberErrors.numericOverflow();
    }
    size = Math.max(size, -2.0 * NumericMath.MAX_DISPLAY_SCALE);
    int scale =
        scaleBySize
            ? resultScale((int) size, Math.max(base.scale(), exponent.scale()))
            : resultScale(0, base.scale());
    if (size + 2 < -scale) {
      return Numeric.of(BigDecimal.valueOf(0, scale));
    }
    MathContext digits = new MathContext(scale + (int) size + 2 * GUARD_DIGITS);
    BigDecimal product = BigDecimal.ONE;
    BigDecimal square = base;
    for (long bits = Math.abs(times); bits > 0; bits >>= 1) {
      context.checkCancelled();
      product = (bits & 1) == 1 ? product.multiply(square, digits) : product;
      square = bits > 1 ? square.multiply(square, digits) : square;
    }
    return Numeric.of(
        times < 0
            ? BigDecimal.ONE.divide(product, scale, RoundingMode.HALF_UP)
            : product.setScale(scale, RoundingMode.HALF_UP));
  }

  private static Numeric generalPower(CallContext context, BigDecimal base, BigDecimal exponent) {
    if (base.signum() == 0) {
      return Numeric.of(BigDecimal.valueOf(0, NumericMath.SIGNIFICANT_DIGITS));
    }
    double estimate =
        lnToScale(context, base, GUARD_DIGITS - lnMagnitude(base)).multiply(exponent).doubleValue();
    if (Math.abs(estimate) >= LARGEST_EXP_ARGUMENT) {
      return outOfReach(estimate, NumericMath.MAX_DISPLAY_SCALE);
    }
    // PostgreSQL sizes the result from a logarithm of only eight digits.
    int roughScale = Math.max(0, 8 - lnMagnitude(base));
    BigDecimal roughLn =
        lnToScale(context, base, roughScale + GUARD_DIGITS)
            .setScale(roughScale, RoundingMode.HALF_UP);
    int size =
        (int)
            (roughLn.multiply(exponent).setScale(roughScale, RoundingMode.HALF_UP).doubleValue()
                * 0.434294481903252);
    int scale = resultScale(size, Math.max(base.scale(), exponent.scale()));
    int working = Math.max(0, scale + size) + Math.max(0, magnitude(exponent)) + GUARD_DIGITS;
    return expToScale(context, lnToScale(context, base, working).multiply(exponent), scale);
  }

  private static Numeric expToScale(CallContext context, BigDecimal x, int scale) {
    double estimate = x.doubleValue();
    if (Math.abs(estimate) >= LARGEST_EXP_ARGUMENT) {
      return outOfReach(estimate, scale);
    }
    int digits = Math.max(0, scale + (int) (estimate / LN_10)) + GUARD_DIGITS;
    return Numeric.of(expToDigits(context, x, digits).setScale(scale, RoundingMode.HALF_UP));
  }

  private static Numeric outOfReach(double logarithm, int scale) {
    if (logarithm > 0) {
      throw NumberErrors.numericOverflow();
    }
    return Numeric.of(BigDecimal.valueOf(0, scale));
  }

  /// Sums the Taylor series of a halved argument, and squares the sum back. It works in binary,
  /// where dropping digits is a shift and no division.
  private static BigDecimal expToDigits(CallContext context, BigDecimal x, int digits) {
    int halvings = Math.max(0, Math.getExponent(x.doubleValue()) + 8);
    int bits = digits * 10 / 3 + halvings + GUARD_BITS;
    BigInteger small = x.multiply(powerOfTwo(bits - halvings)).toBigInteger();
    BigInteger sum = BigInteger.ONE.shiftLeft(bits);
    BigInteger term = small;
    for (int n = 2; term.signum() != 0; n++) {
      context.checkCancelled();
      sum = sum.add(term);
      term = term.multiply(small).shiftRight(bits).divide(BigInteger.valueOf(n));
    }
    int exponent = -bits;
    for (int i = 0; i < halvings; i++) {
      context.checkCancelled();
      sum = sum.multiply(sum);
      int dropped = sum.bitLength() - bits;
      sum = sum.shiftRight(dropped);
      exponent = 2 * exponent + dropped;
    }
    // Enough decimal places for `digits` significant ones.
    int scale = Math.max(0, digits + 2 - (int) ((sum.bitLength() + exponent) * Math.log10(2)));
    return new BigDecimal(sum.multiply(BigInteger.TEN.pow(scale)).shiftLeft(exponent), scale);
  }

  private static BigDecimal powerOfTwo(int exponent) {
    return new BigDecimal(BigInteger.ONE.shiftLeft(exponent));
  }

  /// Corrects a double's estimate `y` by the series of `ln(1 - r)`, where `r = 1 - x / exp(y)`.
  private static BigDecimal lnToScale(CallContext context, BigDecimal x, int scale) {
    MathContext working = new MathContext(scale + 8);
    BigDecimal sum = BigDecimal.valueOf(roughLog10(x) * LN_10);
    BigDecimal rest =
        BigDecimal.ONE.subtract(
            x.multiply(expToDigits(context, sum.negate(), working.getPrecision()), working));
    BigDecimal power = rest;
    for (int n = 1; power.signum() != 0 && magnitude(power) >= -working.getPrecision(); n++) {
      context.checkCancelled();
      sum = sum.subtract(power.divide(BigDecimal.valueOf(n), working), working);
      power = power.multiply(rest, working);
    }
    return sum;
  }

  private static double roughLog10(BigDecimal x) {
    int shift = NumericMath.weight(x) * 4;
    return Math.log10(x.scaleByPowerOfTen(-shift).doubleValue()) + shift;
  }

  /// About the power of 10 of `ln(x)`. Near 1, `ln(x)` is close to `x - 1`.
  private static int lnMagnitude(BigDecimal x) {
    BigDecimal offset = x.subtract(BigDecimal.ONE);
    if (offset.abs().compareTo(TENTH) <= 0) {
      return offset.signum() == 0 ? 0 : magnitude(offset);
    }
    return (int) Math.log10(Math.abs(roughLog10(x) * LN_10));
  }

  private static void requirePositive(Numeric value) {
    if (standIn(value) <= 0) {
      throw NumberErrors.badLogarithm(standIn(value) == 0);
    }
  }
}
