package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.plus;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.value.CheckedFloats;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.List;
import java.util.stream.IntStream;

/// Circles.
public final class CircleFunctions {
  private CircleFunctions() {}

  static Bounds bounds(Figure circle) {
    return square(centre(circle), radius(circle));
  }

  private static Bounds square(Point centre, double reach) {
    var corner = new Point(reach, reach);
    return new Bounds(PointFunctions.add(centre, corner), PointFunctions.subtract(centre, corner));
  }

  private static double apart(Figure one, Figure other) {
    return PointFunctions.distance(centre(one), centre(other));
  }

  @Builtin("cr_circle")
  public static Figure of(Point centre, double radius) {
    return new Figure(List.of(centre.x(), centre.y(), radius), false);
  }

  @Builtin("box_circle")
  public static Figure aroundBox(Figure box) {
    Point centre = BoxFunctions.centre(box);
    return of(centre, PointFunctions.distance(centre, box.points().getFirst()));
  }

  /// With the mean of the corners as its centre, and their mean distance as its radius.
  @Builtin("poly_circle")
  public static Figure likePolygon(Figure polygon) {
    Point centre = PolygonFunctions.centre(polygon);
    List<Point> corners = polygon.points();
    double sum =
        corners.stream()
            .mapToDouble(one -> PointFunctions.distance(one, centre))
            .reduce(0, CheckedFloats::plus);
    return of(centre, over(sum, corners.size()));
  }

  @Builtin("circle_center")
  public static Point centre(Figure circle) {
    return circle.points().getFirst();
  }

  @Builtin("circle_radius")
  public static double radius(Figure circle) {
    return circle.numbers().getLast();
  }

  @Builtin("circle_diameter")
  public static double diameter(Figure circle) {
    return times(radius(circle), 2);
  }

  @Builtin("circle_area")
  public static double area(Figure circle) {
    return times(times(radius(circle), radius(circle)), Math.PI);
  }

  @Builtin(value = "sql_circle_area_order", decides = "circle_*")
  public static int compareAreas(Figure one, Figure other) {
    return Roughly.compare(area(one), area(other));
  }

  @Builtin("circle_box")
  public static Figure innerBox(Figure circle) {
    return square(centre(circle), radius(circle) / Math.sqrt(2)).box();
  }

  @Builtin("circle_poly")
  public static Figure toPolygon(int corners, Figure circle) {
    if (Roughly.equal(radius(circle), 0)) {
      throw PagewiseException.unsupported("a polygon in a circle with radius zero");
    }
    if (corners < 2) {
      throw Arguments.invalid("must request at least 2 points");
    }
    Arguments.checkedLength(64L * corners);
    Point centre = centre(circle);
    return Figure.of(
        IntStream.range(0, corners)
            .mapToDouble(i -> 2 * Math.PI / corners * i)
            .mapToObj(
                angle ->
                    new Point(
                        minus(centre.x(), times(radius(circle), Math.cos(angle))),
                        plus(centre.y(), times(radius(circle), Math.sin(angle)))))
            .toList(),
        false);
  }

  @Builtin("circle_same")
  public static boolean same(Figure one, Figure other) {
    return Roughly.compare(radius(one), radius(other)) == 0
        && PointFunctions.same(centre(one), centre(other));
  }

  @Builtin("circle_overlap")
  public static boolean overlap(Figure one, Figure other) {
    return Roughly.atMost(apart(one, other), plus(radius(one), radius(other)));
  }

  @Builtin("circle_contain")
  public static boolean contains(Figure whole, Figure part) {
    return Roughly.atMost(apart(whole, part), radius(whole) - radius(part));
  }

  @Builtin("circle_contained")
  public static boolean isContained(Figure part, Figure whole) {
    return contains(whole, part);
  }

  @Builtin("circle_contain_pt")
  public static boolean holds(Figure circle, Point point) {
    return PointFunctions.distance(centre(circle), point) <= radius(circle);
  }

  @Builtin("pt_contained_circle")
  public static boolean liesIn(Point point, Figure circle) {
    return holds(circle, point);
  }

  @Builtin("circle_distance")
  public static double distance(Figure one, Figure other) {
    return Math.max(apart(one, other) - plus(radius(one), radius(other)), 0);
  }

  @Builtin("dist_cpoint")
  public static double toPoint(Figure circle, Point point) {
    return distance(circle, of(point, 0));
  }

  @Builtin("dist_pc")
  public static double fromPoint(Point point, Figure circle) {
    return toPoint(circle, point);
  }

  @Builtin("dist_cpoly")
  public static double toOutline(Figure circle, Figure polygon) {
    return Math.max(PolygonFunctions.toPoint(polygon, centre(circle)) - radius(circle), 0);
  }

  @Builtin("dist_polyc")
  public static double fromOutline(Figure polygon, Figure circle) {
    return toOutline(circle, polygon);
  }

  @Builtin("circle_add_pt")
  public static Figure add(Figure circle, Point by) {
    return of(PointFunctions.add(centre(circle), by), radius(circle));
  }

  @Builtin("circle_sub_pt")
  public static Figure subtract(Figure circle, Point by) {
    return of(PointFunctions.subtract(centre(circle), by), radius(circle));
  }

  @Builtin("circle_mul_pt")
  public static Figure multiply(Figure circle, Point by) {
    return of(PointFunctions.multiply(centre(circle), by), times(radius(circle), size(by)));
  }

  @Builtin("circle_div_pt")
  public static Figure divide(Figure circle, Point by) {
    return of(PointFunctions.divide(centre(circle), by), over(radius(circle), size(by)));
  }

  private static double size(Point point) {
    return PointFunctions.distance(point, new Point(0, 0));
  }
}
