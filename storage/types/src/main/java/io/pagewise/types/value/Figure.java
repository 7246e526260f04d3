package io.pagewise.types.value;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A `lseg`, `box`, `line`, `circle`, `path` or `polygon`, as the numbers of its text in order.
///
/// @param open whether it is a segment or a path that does not return to its start
public record Figure(List<Double> numbers, boolean open) {
  public static Figure of(List<Point> points, boolean open) {
    return new Figure(
        points.stream().flatMap(point -> Stream.of(point.x(), point.y())).toList(), open);
  }

  /// Its numbers in pairs. The radius of a circle is left out.
  public List<Point> points() {
    return IntStream.range(0, numbers.size() / 2)
        .mapToObj(i -> new Point(numbers.get(2 * i), numbers.get(2 * i + 1)))
        .toList();
  }
}
