package io.pagewise.functions.number;

import io.pagewise.engine.function.Builtin;
import io.pagewise.types.error.NumberErrors;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.CheckedFloats;

/// Roots, powers, logarithms and trigonometry of `float8`.
public final class FloatMath {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  private FloatMath() {}

  @Builtin({"dsqrt"})
  public static double sqrt(double x) {
    if (x < 0) {
      throw NumberErrors.negativeRoot();
    }
    return Math.sqrt(x);
  }

  @Builtin({"dpow"})
  public static double power(double base, double exponent) {
    if (base == 0 && exponent < 0) {
      throw NumberErrors.zeroToNegativePower();
    }
    if (base < 0 && !Double.isNaN(exponent) && Math.floor(exponent) != exponent) {
      throw NumberErrors.complexPower();
    }
    boolean infinite = Double.isInfinite(base) || Double.isInfinite(exponent);
    return CheckedFloats.checked(CMath.POW.of(base, exponent), infinite, infinite || base == 0);
  }

  @Builtin({"dexp"})
  public static double exp(double x) {
    return CheckedFloats.checked(CMath.EXP.of(x), Double.isInfinite(x), Double.isInfinite(x));
  }

  @Builtin({"dlog1"})
  public static double ln(double x) {
    return CMath.LOG.of(positive(x));
  }

  @Builtin({"dlog10"})
  public static double log10(double x) {
    return CMath.LOG10.of(positive(x));
  }

  @Builtin({"dpi"})
  public static double pi() {
    return Math.PI;
  }

  @Builtin({"degrees"})
  public static double degrees(double radians) {
    return FloatFunctions.divide(radians, RADIANS_PER_DEGREE);
  }

  @Builtin({"radians"})
  public static double radians(double degrees) {
    return FloatFunctions.multiply(degrees, RADIANS_PER_DEGREE);
  }

  @Builtin({"dcbrt"})
  public static double cbrt(double x) {
    return CMath.CBRT.of(x);
  }

  @Builtin({"datan"})
  public static double atan(double x) {
    return CMath.ATAN.of(x);
  }

  @Builtin({"dsinh"})
  public static double sinh(double x) {
    return CMath.SINH.of(x);
  }

  @Builtin({"dcosh"})
  public static double cosh(double x) {
    return CMath.COSH.of(x);
  }

  @Builtin({"dtanh"})
  public static double tanh(double x) {
    return CMath.TANH.of(x);
  }

  @Builtin({"dasinh"})
  public static double asinh(double x) {
    return CMath.ASINH.of(x);
  }

  @Builtin({"derf"})
  public static double erf(double x) {
    return CMath.ERF.of(x);
  }

  @Builtin({"derfc"})
  public static double erfc(double x) {
    return CMath.ERFC.of(x);
  }

  @Builtin({"dsin"})
  public static double sin(double x) {
    return CMath.SIN.of(finite(x));
  }

  @Builtin({"dcos"})
  public static double cos(double x) {
    return CMath.COS.of(finite(x));
  }

  @Builtin({"dtan"})
  public static double tan(double x) {
    return CMath.TAN.of(finite(x));
  }

  @Builtin({"dasin"})
  public static double asin(double x) {
    return CMath.ASIN.of(unit(x));
  }

  @Builtin({"dacos"})
  public static double acos(double x) {
    return CMath.ACOS.of(unit(x));
  }

  @Builtin({"datanh"})
  public static double atanh(double x) {
    return CMath.ATANH.of(unit(x));
  }

  @Builtin({"dcot"})
  public static double cot(double x) {
    return 1 / tan(x);
  }

  @Builtin({"datan2"})
  public static double atan2(double y, double x) {
    return CMath.ATAN2.of(y, x);
  }

  @Builtin({"dacosh"})
  public static double acosh(double x) {
    if (x < 1) {
      throw outOfRange();
    }
    return CMath.ACOSH.of(x);
  }

  @Builtin({"dgamma"})
  public static double gamma(double x) {
    double result = CMath.TGAMMA.of(x);
    if (Double.isNaN(result) && !Double.isNaN(x)) {
      throw NumberErrors.floatOverflow();
    }
    return CheckedFloats.checked(result, Double.isInfinite(x), false);
  }

  @Builtin({"dlgamma"})
  public static double logGamma(double x) {
    return CheckedFloats.checked(CMath.LGAMMA.of(x), Double.isInfinite(x), true);
  }

  // The functions of degrees are scaled to be exact at multiples of 30 and 45 degrees.

  @Builtin({"dsind"})
  public static double sinDegrees(double x) {
    double turn = finite(x) % 360;
    double angle = turn < 0 ? -turn : turn;
    double sign = (turn < 0) == (angle > 180) ? 1 : -1;
    double half = angle > 180 ? 360 - angle : angle;
    return sign * firstQuadrantSin(half > 90 ? 180 - half : half);
  }

  @Builtin({"dcosd"})
  public static double cosDegrees(double x) {
    double angle = Math.abs(finite(x) % 360);
    double half = angle > 180 ? 360 - angle : angle;
    return half > 90 ? -firstQuadrantCos(180 - half) : firstQuadrantCos(half);
  }

  @Builtin({"dtand"})
  public static double tanDegrees(double x) {
    return sinDegrees(x) / cosDegrees(x) / (firstQuadrantSin(45) / firstQuadrantCos(45)) + 0.0;
  }

  @Builtin({"dcotd"})
  public static double cotDegrees(double x) {
    return cosDegrees(x) / sinDegrees(x) / (firstQuadrantCos(45) / firstQuadrantSin(45)) + 0.0;
  }

  @Builtin({"dasind"})
  public static double asinDegrees(double x) {
    if (x < 0) {
      return -asinDegrees(-x);
    }
    return x <= 0.5 ? asin(x) / asin(0.5) * 30 : 90 - acos(x) / acos(0.5) * 60;
  }

  @Builtin({"dacosd"})
  public static double acosDegrees(double x) {
    return x <= 0.5 ? 90 - asinDegrees(x) : acos(x) / acos(0.5) * 60;
  }

  @Builtin({"datand"})
  public static double atanDegrees(double x) {
    return atan(x) / atan(1) * 45;
  }

  @Builtin({"datan2d"})
  public static double atan2Degrees(double y, double x) {
    return atan2(y, x) / atan(1) * 45;
  }

  private static double firstQuadrantSin(double degrees) {
    return degrees <= 30
        ? sin(degrees * RADIANS_PER_DEGREE) / sin(30 * RADIANS_PER_DEGREE) / 2
        : cosUpTo60(90 - degrees);
  }

  private static double firstQuadrantCos(double degrees) {
    return degrees <= 60 ? cosUpTo60(degrees) : firstQuadrantSin(90 - degrees);
  }

  private static double cosUpTo60(double degrees) {
    return 1 - (1 - cos(degrees * RADIANS_PER_DEGREE)) / (1 - cos(60 * RADIANS_PER_DEGREE)) / 2;
  }

  private static double positive(double x) {
    if (x <= 0) {
      throw NumberErrors.badLogarithm(x == 0);
    }
    return x;
  }

  private static double finite(double x) {
    if (Double.isInfinite(x)) {
      throw outOfRange();
    }
    return x;
  }

  private static double unit(double x) {
    if (Math.abs(x) > 1) {
      throw outOfRange();
    }
    return x;
  }

  private static PagewiseException outOfRange() {
    return new PagewiseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "input is out of range");
  }
}
