package io.pagewise.types.value;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.times;

/// A `point`.
public record Point(double x, double y) {
  public double distanceTo(Point to) {
    double width = Math.abs(minus(x, to.x));
    double height = Math.abs(minus(y, to.y));
    double longer = Math.max(width, height);
    if (longer == 0 || Double.isInfinite(width) || Double.isInfinite(height)) {
      return Math.hypot(width, height);
    }
    // Math.hypot would differ from PostgreSQL in the last digit.
    double ratio = Math.min(width, height) / longer;
    return times(longer, Math.sqrt(1 + ratio * ratio));
  }

  public double slopeTo(Point to) {
    if (Roughly.equal(x, to.x)) {
      return Double.POSITIVE_INFINITY;
    }
    return Roughly.equal(y, to.y) ? 0 : over(minus(y, to.y), minus(x, to.x));
  }
}
