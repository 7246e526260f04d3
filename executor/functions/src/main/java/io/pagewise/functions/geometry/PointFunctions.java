package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.plus;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Builtin;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;

/// Operators on points. Like PostgreSQL's, their comparisons allow for a small error.
public final class PointFunctions {

  private PointFunctions() {}

  @Builtin("construct_point")
  public static Point point(double x, double y) {
    return new Point(x, y);
  }

  @Builtin("point_distance")
  public static double distance(Point from, Point to) {
    return from.distanceTo(to);
  }

  @Builtin("point_add")
  public static Point add(Point left, Point right) {
    return new Point(plus(left.x(), right.x()), plus(left.y(), right.y()));
  }

  @Builtin("point_sub")
  public static Point subtract(Point left, Point right) {
    return new Point(minus(left.x(), right.x()), minus(left.y(), right.y()));
  }

  /// Points multiply and divide as complex numbers.
  @Builtin("point_mul")
  public static Point multiply(Point left, Point right) {
    return new Point(
        minus(times(left.x(), right.x()), times(left.y(), right.y())),
        plus(times(left.x(), right.y()), times(left.y(), right.x())));
  }

  @Builtin("point_div")
  public static Point divide(Point left, Point right) {
    double norm = plus(times(right.x(), right.x()), times(right.y(), right.y()));
    Point product = multiply(left, new Point(right.x(), -right.y()));
    return new Point(over(product.x(), norm), over(product.y(), norm));
  }

  @Builtin("point_eq")
  public static boolean same(Point left, Point right) {
    return left.equals(right) || (isVertical(left, right) && isHorizontal(left, right));
  }

  @Builtin("point_ne")
  public static boolean differ(Point left, Point right) {
    return !same(left, right);
  }

  @Builtin("point_vert")
  public static boolean isVertical(Point left, Point right) {
    return Roughly.equal(left.x(), right.x());
  }

  @Builtin("point_horiz")
  public static boolean isHorizontal(Point left, Point right) {
    return Roughly.equal(left.y(), right.y());
  }

  @Builtin("point_left")
  public static boolean isLeft(Point point, Point other) {
    return Roughly.less(point.x(), other.x());
  }

  @Builtin("point_right")
  public static boolean isRight(Point right, Point left) {
    return isLeft(left, right);
  }

  @Builtin("point_below")
  public static boolean isBelow(Point point, Point other) {
    return Roughly.less(point.y(), other.y());
  }

  @Builtin("point_above")
  public static boolean isAbove(Point upper, Point lower) {
    return isBelow(lower, upper);
  }

  @Builtin("point_slope")
  public static double slope(Point from, Point to) {
    return from.slopeTo(to);
  }
}
