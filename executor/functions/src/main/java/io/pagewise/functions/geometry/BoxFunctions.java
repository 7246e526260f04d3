package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Line;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Boxes, and how any two figures of one type lie to each other, which their bounds decide.
public final class BoxFunctions {
  private BoxFunctions() {}

  private static Bounds bounds(Figure figure) {
    return figure.numbers().size() == 3 ? CircleFunctions.bounds(figure) : Bounds.of(figure);
  }

  /// Polygons compare exactly.
  private static boolean precedes(CallContext call, double first, double second) {
    return call.argumentType(0).oid() == Oids.POLYGON
        ? first < second
        : Roughly.less(first, second);
  }

  private static boolean reachesAtMost(CallContext call, double first, double second) {
    return call.argumentType(0).oid() == Oids.POLYGON
        ? first <= second
        : Roughly.atMost(first, second);
  }

  @Builtin({"box_left", "poly_left", "circle_left"})
  public static boolean isLeft(CallContext call, Figure one, Figure other) {
    return precedes(call, bounds(one).high().x(), bounds(other).low().x());
  }

  @Builtin({"box_right", "poly_right", "circle_right"})
  public static boolean isRight(CallContext call, Figure right, Figure left) {
    return isLeft(call, left, right);
  }

  @Builtin({"box_below", "poly_below", "circle_below"})
  public static boolean isBelow(CallContext call, Figure one, Figure other) {
    return precedes(call, bounds(one).high().y(), bounds(other).low().y());
  }

  @Builtin({"box_above", "poly_above", "circle_above"})
  public static boolean isAbove(CallContext call, Figure upper, Figure lower) {
    return isBelow(call, lower, upper);
  }

  @Builtin({"box_overleft", "poly_overleft", "circle_overleft"})
  public static boolean isNotFurtherRight(CallContext call, Figure one, Figure other) {
    return reachesAtMost(call, bounds(one).high().x(), bounds(other).high().x());
  }

  @Builtin({"box_overright", "poly_overright", "circle_overright"})
  public static boolean isNotFurtherLeft(CallContext call, Figure one, Figure other) {
    return reachesAtMost(call, bounds(other).low().x(), bounds(one).low().x());
  }

  @Builtin({"box_overbelow", "poly_overbelow", "circle_overbelow"})
  public static boolean isNoHigher(CallContext call, Figure one, Figure other) {
    return reachesAtMost(call, bounds(one).high().y(), bounds(other).high().y());
  }

  @Builtin({"box_overabove", "poly_overabove", "circle_overabove"})
  public static boolean isNoLower(CallContext call, Figure one, Figure other) {
    return reachesAtMost(call, bounds(other).low().y(), bounds(one).low().y());
  }

  @Builtin("box_below_eq")
  public static boolean isAtOrBelow(Figure one, Figure other) {
    return Roughly.atMost(bounds(one).high().y(), bounds(other).low().y());
  }

  @Builtin("box_above_eq")
  public static boolean isAtOrAbove(Figure upper, Figure lower) {
    return isAtOrBelow(lower, upper);
  }

  private static boolean isAtMost(Point one, Point other) {
    return Roughly.atMost(one.x(), other.x()) && Roughly.atMost(one.y(), other.y());
  }

  @Builtin("box_overlap")
  public static boolean overlap(Figure one, Figure other) {
    return isAtMost(bounds(one).low(), bounds(other).high())
        && isAtMost(bounds(other).low(), bounds(one).high());
  }

  @Builtin("box_contain")
  public static boolean contains(Figure whole, Figure part) {
    return isAtMost(bounds(part).high(), bounds(whole).high())
        && isAtMost(bounds(whole).low(), bounds(part).low());
  }

  @Builtin("box_contained")
  public static boolean isContained(Figure part, Figure whole) {
    return contains(whole, part);
  }

  @Builtin("box_contain_pt")
  public static boolean holds(Figure box, Point point) {
    return bounds(box).holds(point);
  }

  @Builtin("on_pb")
  public static boolean liesIn(Point point, Figure box) {
    return holds(box, point);
  }

  @Builtin("on_sb")
  public static boolean liesWhollyIn(Figure segment, Figure box) {
    return segment.points().stream().allMatch(bounds(box)::holds);
  }

  @Builtin("inter_sb")
  public static boolean meetsSegment(Figure segment, Figure box) {
    return bounds(box).meets(Segment.of(segment));
  }

  @Builtin("inter_lb")
  public static boolean meetsLine(Figure line, Figure box) {
    return bounds(box).sides().anyMatch(side -> side.crossing(Line.of(line)) != null);
  }

  @Builtin(value = "sql_box_area_order", decides = "box_*")
  public static int compareAreas(Figure one, Figure other) {
    return Roughly.compare(area(one), area(other));
  }

  @Builtin("box_area")
  public static double area(Figure box) {
    return times(width(box), height(box));
  }

  @Builtin("box_width")
  public static double width(Figure box) {
    return minus(bounds(box).high().x(), bounds(box).low().x());
  }

  @Builtin("box_height")
  public static double height(Figure box) {
    return minus(bounds(box).high().y(), bounds(box).low().y());
  }

  @Builtin({"box_center", "lseg_center"})
  public static Point centre(Figure figure) {
    return Segment.of(figure).middle();
  }

  @Builtin("box_distance")
  public static double distanceOfCentres(Figure one, Figure other) {
    return PointFunctions.distance(centre(one), centre(other));
  }

  @Builtin("dist_bp")
  public static double toPoint(Figure box, Point point) {
    return bounds(box).approach(point).distance();
  }

  @Builtin("dist_pb")
  public static double fromPoint(Point point, Figure box) {
    return toPoint(box, point);
  }

  @Builtin("dist_bs")
  public static double toSegment(Figure box, Figure segment) {
    return bounds(box).approach(Segment.of(segment)).distance();
  }

  @Builtin("dist_sb")
  public static double fromSegment(Figure segment, Figure box) {
    return toSegment(box, segment);
  }

  @Builtin("close_pb")
  public static @Nullable Point nearestToPoint(Point point, Figure box) {
    return bounds(box).approach(point).pointIfKnown();
  }

  @Builtin("close_sb")
  public static @Nullable Point nearestToSegment(Figure segment, Figure box) {
    return bounds(box).approach(Segment.of(segment)).pointIfKnown();
  }

  @Builtin({"point_box", "points_box"})
  public static Figure ofPoints(Object[] points) {
    return Bounds.around(Stream.of(points).map(Point.class::cast).toList()).box();
  }

  @Builtin({"poly_box", "boxes_bound_box"})
  public static Figure around(Object[] figures) {
    return ofPoints(Stream.of(figures).flatMap(one -> ((Figure) one).points().stream()).toArray());
  }

  @Builtin("box_intersect")
  public static @Nullable Figure intersection(Figure one, Figure other) {
    Point high = Bounds.around(List.of(bounds(one).high(), bounds(other).high())).low();
    Point low = Bounds.around(List.of(bounds(one).low(), bounds(other).low())).high();
    return overlap(one, other) ? new Bounds(high, low).box() : null;
  }

  @Builtin("box_diagonal")
  public static Figure diagonal(Figure box) {
    return new Figure(box.numbers(), true);
  }

  @Builtin("box_poly")
  public static Figure toPolygon(Figure box) {
    return Figure.of(bounds(box).corners(), false);
  }

  @Builtin("box_mul")
  public static Figure multiply(Figure box, Point by) {
    return bounds(PolygonFunctions.multiply(box, by)).box();
  }

  @Builtin("box_div")
  public static Figure divide(Figure box, Point by) {
    return bounds(PolygonFunctions.divide(box, by)).box();
  }
}
