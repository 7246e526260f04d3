package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Line;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Lines and segments.
public final class LineFunctions {
  private LineFunctions() {}

  @Builtin("line_construct_pp")
  public static Figure through(Point one, Point other) {
    if (PointFunctions.same(one, other)) {
      throw Arguments.invalid("invalid line specification: must be two distinct points");
    }
    return new Segment(one, other).line().figure();
  }

  @Builtin("line_horizontal")
  public static boolean isHorizontal(Figure line) {
    return Line.of(line).isHorizontal();
  }

  @Builtin("line_vertical")
  public static boolean isVertical(Figure line) {
    return Line.of(line).isVertical();
  }

  @Builtin("line_interpt")
  public static @Nullable Point crossing(Figure one, Figure other) {
    return Line.of(one).crossing(Line.of(other));
  }

  @Builtin("line_intersect")
  public static boolean cross(Figure one, Figure other) {
    return crossing(one, other) != null;
  }

  @Builtin("line_parallel")
  public static boolean areParallel(Figure one, Figure other) {
    return !cross(one, other);
  }

  @Builtin("line_perp")
  public static boolean arePerpendicular(Figure first, Figure second) {
    Line one = Line.of(first);
    Line other = Line.of(second);
    if (one.isHorizontal() || other.isHorizontal()) {
      return (one.isHorizontal() ? other : one).isVertical();
    }
    return !one.isVertical()
        && !other.isVertical()
        && Roughly.equal(over(times(one.a(), other.a()), times(one.b(), other.b())), -1);
  }

  @Builtin("line_eq")
  public static boolean same(Figure one, Figure other) {
    double ratio = ratio(one, other, 3);
    return one.equals(other)
        || IntStream.range(0, 3)
            .allMatch(
                i -> Roughly.equal(one.numbers().get(i), times(ratio, other.numbers().get(i))));
  }

  /// That of the first of so many coefficients which is not zero in `other`.
  private static double ratio(Figure one, Figure other, int coefficients) {
    return IntStream.range(0, coefficients)
        .filter(i -> !Roughly.equal(other.numbers().get(i), 0))
        .mapToDouble(i -> over(one.numbers().get(i), other.numbers().get(i)))
        .findFirst()
        .orElse(1);
  }

  @Builtin("line_distance")
  public static double distance(Figure first, Figure second) {
    Line one = Line.of(first);
    return cross(first, second)
        ? 0
        : Math.abs(one.c() - ratio(first, second, 2) * Line.of(second).c())
            / PointFunctions.distance(new Point(one.a(), one.b()), new Point(0, 0));
  }

  @Builtin("on_pl")
  public static boolean liesOnLine(Point point, Figure line) {
    return Line.of(line).holds(point);
  }

  @Builtin("on_sl")
  public static boolean liesAlong(Figure segment, Figure line) {
    return segment.points().stream().allMatch(Line.of(line)::holds);
  }

  @Builtin("dist_lp")
  public static double lineToPoint(Figure line, Point point) {
    return Line.of(line).distance(point);
  }

  @Builtin("dist_pl")
  public static double pointToLine(Point point, Figure line) {
    return lineToPoint(line, point);
  }

  @Builtin("close_pl")
  public static @Nullable Point nearestOnLine(Point point, Figure line) {
    return Double.isNaN(lineToPoint(line, point)) ? null : Line.of(line).nearest(point);
  }

  @Builtin("lseg_construct")
  public static Figure segment(Point from, Point to) {
    return Figure.of(List.of(from, to), true);
  }

  @Builtin("lseg_length")
  public static double length(Figure segment) {
    return Segment.of(segment).length();
  }

  @Builtin({"lseg_eq", "box_same"})
  public static boolean sameEnds(Figure one, Figure other) {
    return PointFunctions.same(Segment.of(one).from(), Segment.of(other).from())
        && PointFunctions.same(Segment.of(one).to(), Segment.of(other).to());
  }

  @Builtin("lseg_ne")
  public static boolean otherEnds(Figure one, Figure other) {
    return !sameEnds(one, other);
  }

  @Builtin("lseg_lt")
  public static boolean isShorter(Figure one, Figure other) {
    return Roughly.less(length(one), length(other));
  }

  @Builtin("lseg_le")
  public static boolean isNoLonger(Figure one, Figure other) {
    return Roughly.atMost(length(one), length(other));
  }

  @Builtin("lseg_gt")
  public static boolean isLonger(Figure longer, Figure shorter) {
    return isShorter(shorter, longer);
  }

  @Builtin("lseg_ge")
  public static boolean isNoShorter(Figure longer, Figure shorter) {
    return isNoLonger(shorter, longer);
  }

  @Builtin("lseg_horizontal")
  public static boolean isLevel(Figure segment) {
    return PointFunctions.isHorizontal(Segment.of(segment).from(), Segment.of(segment).to());
  }

  @Builtin("lseg_vertical")
  public static boolean isUpright(Figure segment) {
    return PointFunctions.isVertical(Segment.of(segment).from(), Segment.of(segment).to());
  }

  @Builtin("lseg_parallel")
  public static boolean haveOneSlope(Figure one, Figure other) {
    return Roughly.equal(Segment.of(one).slope(), Segment.of(other).slope());
  }

  @Builtin("lseg_perp")
  public static boolean areAtRightAngles(Figure one, Figure other) {
    return Roughly.equal(Segment.of(one).slope(), Segment.of(other).crossSlope());
  }

  @Builtin("lseg_interpt")
  public static @Nullable Point meetingPoint(Figure one, Figure other) {
    return Segment.of(one).crossing(Segment.of(other));
  }

  @Builtin("lseg_intersect")
  public static boolean meet(Figure one, Figure other) {
    return meetingPoint(one, other) != null;
  }

  @Builtin("inter_sl")
  public static boolean meetsLine(Figure segment, Figure line) {
    return Segment.of(segment).crossing(Line.of(line)) != null;
  }

  @Builtin("on_ps")
  public static boolean liesOnSegment(Point point, Figure segment) {
    return Segment.of(segment).holds(point);
  }

  @Builtin("lseg_distance")
  public static double betweenSegments(Figure one, Figure other) {
    return Segment.of(one).approach(Segment.of(other)).distance();
  }

  @Builtin("dist_sl")
  public static double segmentToLine(Figure segment, Figure line) {
    return Segment.of(segment).approach(Line.of(line)).distance();
  }

  @Builtin("dist_ls")
  public static double lineToSegment(Figure line, Figure segment) {
    return segmentToLine(segment, line);
  }

  @Builtin("close_ps")
  public static @Nullable Point nearestToPoint(Point point, Figure segment) {
    return Segment.of(segment).approach(point).pointIfKnown();
  }

  @Builtin("close_lseg")
  public static @Nullable Point nearestToSegment(Figure other, Figure segment) {
    return Segment.of(other).slope() == Segment.of(segment).slope()
        ? null
        : Segment.of(segment).approach(Segment.of(other)).pointIfKnown();
  }

  @Builtin("close_ls")
  public static @Nullable Point nearestToLine(Figure figure, Figure segment) {
    Line line = Line.of(figure);
    double slope =
        line.isHorizontal()
            ? 0
            : line.isVertical() ? Double.POSITIVE_INFINITY : line.a() / -line.b();
    return Segment.of(segment).slope() == slope
        ? null
        : Segment.of(segment).approach(line).pointIfKnown();
  }
}
