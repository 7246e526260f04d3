package io.pagewise.functions.geometry;

import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Point;
import java.util.List;
import java.util.stream.Stream;

/// An upright rectangle.
record Bounds(Point high, Point low) {
  /// That around a box, path or polygon.
  static Bounds of(Figure figure) {
    return around(figure.points());
  }

  static Bounds around(List<Point> points) {
    List<Double> across = points.stream().map(Point::x).sorted().toList();
    List<Double> up = points.stream().map(Point::y).sorted().toList();
    return new Bounds(
        new Point(across.getLast(), up.getLast()), new Point(across.getFirst(), up.getFirst()));
  }

  Figure box() {
    return Figure.of(List.of(high, low), false);
  }

  List<Point> corners() {
    return List.of(low, new Point(low.x(), high.y()), high, new Point(high.x(), low.y()));
  }

  Stream<Segment> sides() {
    List<Point> corners = corners();
    return Stream.of(corners.get(1), corners.get(3))
        .flatMap(corner -> Stream.of(new Segment(low, corner), new Segment(high, corner)));
  }

  Point centre() {
    return new Segment(high, low).middle();
  }

  boolean holds(Point point) {
    return high.x() >= point.x()
        && low.x() <= point.x()
        && high.y() >= point.y()
        && low.y() <= point.y();
  }

  Approach approach(Point point) {
    return holds(point)
        ? new Approach(point, 0)
        : sides().map(side -> side.approach(point)).reduce(Approach::orNearer).orElseThrow();
  }

  boolean meets(Segment segment) {
    return holds(segment.from())
        || holds(segment.to())
        || sides().anyMatch(side -> side.crossing(segment) != null);
  }

  Approach approach(Segment segment) {
    return meets(segment)
        ? new Approach(segment.approach(centre()).point(), 0)
        : sides().map(side -> side.approach(segment)).reduce(Approach::orNearer).orElseThrow();
  }
}
