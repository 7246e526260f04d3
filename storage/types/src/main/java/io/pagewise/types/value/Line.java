package io.pagewise.types.value;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.plus;
import static io.pagewise.types.value.CheckedFloats.times;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The points where `a x + b y + c = 0`.
public record Line(double a, double b, double c) {
  public static Line of(Figure figure) {
    return new Line(figure.numbers().get(0), figure.numbers().get(1), figure.numbers().get(2));
  }

  public static Line through(Point point, double slope) {
    if (Double.isInfinite(slope)) {
      return new Line(-1, 0, point.x());
    }
    return slope == 0
        ? new Line(0, -1, point.y())
        : new Line(slope, -1, minus(point.y(), times(slope, point.x())) + 0.0);
  }

  public Figure figure() {
    return new Figure(List.of(a, b, c), false);
  }

  public boolean isHorizontal() {
    return Roughly.equal(a, 0);
  }

  public boolean isVertical() {
    return Roughly.equal(b, 0);
  }

  public boolean holds(Point point) {
    return Roughly.equal(plus(plus(times(a, point.x()), times(b, point.y())), c), 0);
  }

  /// Null if they are parallel.
  public @Nullable Point crossing(Line other) {
    if (isVertical()) {
      return other.isVertical() ? null : other.crossing(this);
    }
    if (Roughly.equal(other.a, times(a, over(other.b, b)))) {
      return null;
    }
    double x =
        over(
            minus(times(b, other.c), times(other.b, c)),
            minus(times(a, other.b), times(other.a, b)));
    return new Point(x + 0.0, over(-plus(times(a, x), c), b) + 0.0);
  }

  public @Nullable Point nearest(Point point) {
    double across = isHorizontal() ? Double.POSITIVE_INFINITY : isVertical() ? 0 : over(b, a);
    return through(point, across).crossing(this);
  }

  public double distance(Point point) {
    Point foot = nearest(point);
    return foot == null ? Double.NaN : foot.distanceTo(point);
  }
}
