package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.over;
import static io.pagewise.types.value.CheckedFloats.plus;

import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Line;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A straight stretch between two points.
record Segment(Point from, Point to) {
  static Segment of(Figure figure) {
    return new Segment(figure.points().getFirst(), figure.points().getLast());
  }

  /// Those of a path or polygon. The one that closes it comes first.
  static List<Segment> sides(Figure figure) {
    List<Point> points = figure.points();
    return IntStream.range(figure.open() ? 1 : 0, points.size())
        .mapToObj(i -> new Segment(points.get(Math.floorMod(i - 1, points.size())), points.get(i)))
        .toList();
  }

  double length() {
    return PointFunctions.distance(from, to);
  }

  Point middle() {
    return new Point(over(plus(from.x(), to.x()), 2), over(plus(from.y(), to.y()), 2));
  }

  double slope() {
    return PointFunctions.slope(from, to);
  }

  /// The slope of a line at right angles to it.
  double crossSlope() {
    if (PointFunctions.isVertical(from, to)) {
      return 0;
    }
    return PointFunctions.isHorizontal(from, to)
        ? Double.POSITIVE_INFINITY
        : over(minus(from.x(), to.x()), minus(to.y(), from.y()));
  }

  Line line() {
    return Line.through(from, slope());
  }

  boolean holds(Point point) {
    return Roughly.equal(
        PointFunctions.distance(point, from) + PointFunctions.distance(point, to), length());
  }

  @Nullable Point crossing(Line line) {
    Point point = line().crossing(line);
    if (point == null || !holds(point)) {
      return null;
    }
    return PointFunctions.same(from, point) ? from : PointFunctions.same(to, point) ? to : point;
  }

  @Nullable Point crossing(Segment other) {
    Point point = crossing(other.line());
    return point != null && other.holds(point) ? point : null;
  }

  Approach approach(Line line) {
    Point point = crossing(line);
    return point != null
        ? new Approach(point, 0)
        : new Approach(to, line.distance(to)).orNearer(new Approach(from, line.distance(from)));
  }

  Approach approach(Point point) {
    Point nearest = approach(Line.through(point, crossSlope())).point();
    return new Approach(nearest, PointFunctions.distance(nearest, point));
  }

  Approach approach(Segment other) {
    Point point = crossing(other);
    return point != null
        ? new Approach(point, 0)
        : approach(other.from)
            .orNearer(approach(other.to))
            .orNearer(new Approach(from, other.approach(from).distance()))
            .orNearer(new Approach(to, other.approach(to).distance()));
  }
}
