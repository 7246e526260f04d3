package io.pagewise.types.value;

import io.pagewise.types.error.NumberErrors;

/// Arithmetic on doubles in which an infinity or zero that no operand explains is an error.
public final class CheckedFloats {
  private CheckedFloats() {}

  public static double checked(double result, boolean mayBeInfinite, boolean mayBeZero) {
    if (Double.isInfinite(result) && !mayBeInfinite) {
      throw NumberErrors.floatOverflow();
    }
    if (result == 0 && !mayBeZero) {
      throw NumberErrors.floatUnderflow();
    }
    return result;
  }

  public static double plus(double a, double b) {
    return checked(a + b, Double.isInfinite(a) || Double.isInfinite(b), true);
  }

  public static double minus(double a, double b) {
    return checked(a - b, Double.isInfinite(a) || Double.isInfinite(b), true);
  }

  public static double times(double a, double b) {
    return checked(a * b, Double.isInfinite(a) || Double.isInfinite(b), a == 0 || b == 0);
  }

  public static double over(double a, double b) {
    if (b == 0 && !Double.isNaN(a)) {
      throw NumberErrors.divisionByZero();
    }
    return checked(a / b, Double.isInfinite(a), a == 0 || Double.isInfinite(b));
  }
}
