package io.pagewise.functions.number;

import static io.pagewise.types.value.CheckedFloats.checked;
import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.plus;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.error.NumberErrors;

/// Arithmetic and casts of `float4` and `float8`. An infinity or zero that no argument explains is
/// an error.
public final class FloatFunctions {
  private FloatFunctions() {}

  @Builtin(
      value = {"float8pl", "float48pl", "float84pl"},
      traits = Trait.TOTAL)
  public static double add(double a, double b) {
    return plus(a, b);
  }

  @Builtin(
      value = {"float8mi", "float48mi", "float84mi"},
      traits = Trait.TOTAL)
  public static double subtract(double a, double b) {
    return minus(a, b);
  }

  @Builtin(
      value = {"float8mul", "float48mul", "float84mul"},
      traits = Trait.TOTAL)
  public static double multiply(double a, double b) {
    return times(a, b);
  }

  @Builtin({"float8div", "float48div", "float84div"})
  public static double divide(double a, double b) {
    return over(a, b);
  }

  @Builtin(
      value = {"float4pl"},
      traits = Trait.TOTAL)
  public static float addFloat4(float a, float b) {
    return (float) checked(a + b, Double.isInfinite(a) || Double.isInfinite(b), true);
  }

  @Builtin(
      value = {"float4mi"},
      traits = Trait.TOTAL)
  public static float subtractFloat4(float a, float b) {
    return (float) checked(a - b, Double.isInfinite(a) || Double.isInfinite(b), true);
  }

  @Builtin(
      value = {"float4mul"},
      traits = Trait.TOTAL)
  public static float multiplyFloat4(float a, float b) {
    return (float) checked(a * b, Double.isInfinite(a) || Double.isInfinite(b), a == 0 || b == 0);
  }

  @Builtin({"float4div"})
  public static float divideFloat4(float a, float b) {
    if (b == 0 && !Double.isNaN(a)) {
      throw NumberErrors.divisionByZero();
    }
    return (float) checked(a / b, Double.isInfinite(a), a == 0 || Double.isInfinite(b));
  }

  @Builtin(
      value = {"float4um", "float8um"},
      traits = Trait.TOTAL)
  public static double negate(double value) {
    return -value;
  }

  @Builtin(
      value = {"float4up", "float8up", "ftod"},
      traits = Trait.TOTAL)
  public static double same(double value) {
    return value;
  }

  @Builtin(
      value = {"float4abs", "float8abs"},
      traits = Trait.TOTAL)
  public static double abs(double value) {
    return Math.abs(value);
  }

  @Builtin({"dtof"})
  public static float toFloat4(double value) {
    return (float) checked((float) value, Double.isInfinite(value), value == 0);
  }

  @Builtin(
      value = {"i2tod", "i4tod", "i8tod"},
      traits = Trait.TOTAL)
  public static double fromInteger(long value) {
    return (double) value;
  }

  @Builtin({"i2tof", "i4tof", "i8tof"})
  public static float float4FromInteger(long value) {
    return (float) value;
  }

  @Builtin({"dtoi2", "ftoi2"})
  public static int toInt2(double value) {
    return (int) toInteger(value, 0x1p15, "smallint");
  }

  @Builtin({"dtoi4", "ftoi4"})
  public static int toInt4(double value) {
    return (int) toInteger(value, 0x1p31, "integer");
  }

  @Builtin({"dtoi8", "ftoi8"})
  public static long toInt8(double value) {
    return toInteger(value, 0x1p63, "bigint");
  }

  private static long toInteger(double value, double limit, String type) {
    double rounded = Math.rint(value);
    if (rounded >= -limit && rounded < limit) {
      return (long) rounded;
    }
    throw NumberErrors.outOfRange(type);
  }

  @Builtin({"dround"})
  public static double round(double value) {
    return Math.rint(value);
  }

  @Builtin({"dceil"})
  public static double ceiling(double value) {
    return Math.ceil(value);
  }

  @Builtin({"dfloor"})
  public static double floor(double value) {
    return Math.floor(value);
  }

  @Builtin({"dtrunc"})
  public static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  @Builtin({"dsign"})
  public static double sign(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
  }
}
