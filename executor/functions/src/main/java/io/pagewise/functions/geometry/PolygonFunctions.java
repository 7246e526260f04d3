package io.pagewise.functions.geometry;

import static io.pagewise.types.value.CheckedFloats.minus;
import static io.pagewise.types.value.CheckedFloats.plus;
import static io.pagewise.types.value.CheckedFloats.times;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.CheckedFloats;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Paths and polygons.
public final class PolygonFunctions {
  private PolygonFunctions() {}

  private static Figure map(Figure figure, UnaryOperator<Point> move) {
    return Figure.of(figure.points().stream().map(move).toList(), figure.open());
  }

  @Builtin({"path_add_pt", "box_add"})
  public static Figure add(Figure figure, Point by) {
    return map(figure, point -> PointFunctions.add(point, by));
  }

  @Builtin({"path_sub_pt", "box_sub"})
  public static Figure subtract(Figure figure, Point by) {
    return map(figure, point -> PointFunctions.subtract(point, by));
  }

  @Builtin("path_mul_pt")
  public static Figure multiply(Figure figure, Point by) {
    return map(figure, point -> PointFunctions.multiply(point, by));
  }

  @Builtin("path_div_pt")
  public static Figure divide(Figure figure, Point by) {
    return map(figure, point -> PointFunctions.divide(point, by));
  }

  @Builtin("path_add")
  public static @Nullable Figure join(Figure head, Figure tail) {
    return head.open() && tail.open()
        ? new Figure(Stream.concat(head.numbers().stream(), tail.numbers().stream()).toList(), true)
        : null;
  }

  @Builtin({"path_npoints", "poly_npoints"})
  public static int size(Figure figure) {
    return figure.numbers().size() / 2;
  }

  @Builtin(value = "sql_path_n_order", decides = "path_n_*")
  public static int compareSizes(Figure one, Figure other) {
    return size(one) - size(other);
  }

  @Builtin("path_isopen")
  public static boolean isOpen(Figure path) {
    return path.open();
  }

  @Builtin("path_isclosed")
  public static boolean isClosed(Figure path) {
    return !path.open();
  }

  @Builtin("path_open")
  public static Figure open(Figure path) {
    return new Figure(path.numbers(), true);
  }

  @Builtin({"path_close", "poly_path"})
  public static Figure close(Figure path) {
    return new Figure(path.numbers(), false);
  }

  @Builtin("path_poly")
  public static Figure toPolygon(Figure path) {
    if (path.open()) {
      throw Arguments.invalid("open path cannot be converted to polygon");
    }
    return path;
  }

  @Builtin("path_length")
  public static double length(Figure path) {
    return Segment.sides(path).stream().mapToDouble(Segment::length).reduce(0, CheckedFloats::plus);
  }

  @Builtin("path_area")
  public static @Nullable Double area(Figure path) {
    List<Point> points = path.points();
    double twice = 0;
    for (int i = 0; i < points.size(); i++) {
      Point next = points.get((i + 1) % points.size());
      twice =
          minus(
              plus(twice, times(points.get(i).x(), next.y())), times(points.get(i).y(), next.x()));
    }
    return path.open() ? null : (Double) (Math.abs(twice) / 2);
  }

  @Builtin("poly_center")
  public static Point centre(Figure polygon) {
    Point sum = polygon.points().stream().reduce(new Point(0, 0), PointFunctions::add);
    return new Point(sum.x() / size(polygon), sum.y() / size(polygon));
  }

  /// On its outline, or where that winds around the point.
  @Builtin("poly_contain_pt")
  public static boolean holds(Figure polygon, Point point) {
    if (Double.isNaN(point.x()) || Double.isNaN(point.y())) {
      throw PagewiseException.unsupported("placing a point that is not a number");
    }
    int turns = 0;
    for (Segment side : Segment.sides(polygon)) {
      Point from = PointFunctions.subtract(side.from(), point);
      Point to = PointFunctions.subtract(side.to(), point);
      double cross = from.x() * to.y() - from.y() * to.x();
      if (Roughly.equal(cross, 0) && Roughly.atMost(from.x() * to.x() + from.y() * to.y(), 0)) {
        return true;
      }
      if ((from.y() > 0) != (to.y() > 0) && (cross > 0) == (to.y() > 0)) {
        turns += to.y() > 0 ? 1 : -1;
      }
    }
    return turns != 0;
  }

  @Builtin({"pt_contained_poly", "on_ppath"})
  public static boolean liesIn(Point point, Figure figure) {
    return figure.open()
        ? Segment.sides(figure).stream().anyMatch(side -> side.holds(point))
        : holds(figure, point);
  }

  /// Each side of the part is cut where it meets the outline, and each piece must lie inside.
  @Builtin("poly_contain")
  public static boolean contains(Figure whole, Figure part) {
    List<Segment> outline = Segment.sides(whole);
    for (Segment side : Segment.sides(part)) {
      Stoppable.check();
      List<Point> cuts =
          Stream.concat(
                  Stream.of(side.from(), side.to()),
                  outline.stream().flatMap(other -> Stream.ofNullable(side.crossing(other))))
              .sorted(Comparator.comparingDouble(cut -> PointFunctions.distance(side.from(), cut)))
              .toList();
      if (!holds(whole, side.to())
          || !Segment.sides(Figure.of(cuts, true)).stream()
              .allMatch(piece -> holds(whole, piece.middle()))) {
        return false;
      }
    }
    return true;
  }

  @Builtin("poly_contained")
  public static boolean isContained(Figure part, Figure whole) {
    return contains(whole, part);
  }

  @Builtin("path_inter")
  public static boolean cross(Figure one, Figure other) {
    return BoxFunctions.overlap(one, other)
        && pairs(one, other, (side, second) -> side.crossing(second) != null).anyMatch(is -> is);
  }

  @Builtin("poly_overlap")
  public static boolean overlap(Figure one, Figure other) {
    return cross(one, other)
        || holds(other, one.points().getFirst())
        || holds(one, other.points().getFirst());
  }

  /// The same corners, from any start and in either direction.
  @Builtin("poly_same")
  public static boolean same(Figure one, Figure other) {
    List<Point> corners = one.points();
    int size = corners.size();
    for (List<Point> turned : List.of(other.points(), other.points().reversed())) {
      for (int start = 0; start < size && turned.size() == size; start++) {
        int shift = start;
        if (IntStream.range(0, size)
            .allMatch(i -> PointFunctions.same(corners.get(i), turned.get((i + shift) % size)))) {
          return true;
        }
      }
    }
    return false;
  }

  @Builtin("path_distance")
  public static @Nullable Double betweenPaths(Figure one, Figure other) {
    return pairs(one, other, (side, second) -> side.approach(second).distance())
        .min(Double::compare)
        .orElse(null);
  }

  @Builtin("poly_distance")
  public static @Nullable Double betweenPolygons(Figure one, Figure other) {
    return overlap(one, other) ? (Double) 0.0 : betweenPaths(one, other);
  }

  private static <T> Stream<T> pairs(
      Figure one, Figure other, BiFunction<Segment, Segment, T> measure) {
    List<Segment> others = Segment.sides(other);
    return Segment.sides(one).stream()
        .flatMap(
            side -> {
              Stoppable.check();
              return others.stream().map(second -> measure.apply(side, second));
            });
  }

  @Builtin({"dist_pathp", "dist_sp"})
  public static double outlineToPoint(Figure path, Point point) {
    return Segment.sides(path).stream()
        .map(side -> side.approach(point).distance())
        .min(Double::compare)
        .orElse(0.0);
  }

  @Builtin({"dist_ppath", "dist_ps"})
  public static double pointToOutline(Point point, Figure path) {
    return outlineToPoint(path, point);
  }

  @Builtin("dist_polyp")
  public static double toPoint(Figure polygon, Point point) {
    return holds(polygon, point) ? 0 : outlineToPoint(polygon, point);
  }

  @Builtin("dist_ppoly")
  public static double fromPoint(Point point, Figure polygon) {
    return toPoint(polygon, point);
  }
}
