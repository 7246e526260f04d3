package io.pagewise.extensions.postgis;

import io.pagewise.types.value.DatumReader;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/// A shape with coordinates, one position after the other, or else with parts.
public record Shape(ShapeKind kind, List<Double> coordinates, List<Shape> parts) {
  static Shape of(ShapeKind kind, List<Double> coordinates) {
    return new Shape(kind, coordinates, List.of());
  }

  static Shape ofParts(ShapeKind kind, List<Shape> parts) {
    return new Shape(kind, List.of(), parts);
  }

  /// Reads the coordinates of so many positions.
  static List<Double> read(DatumReader in, int positions, int dimensions, DoubleSupplier next) {
    in.check(positions >= 0 && 8L * positions * dimensions <= in.remaining(), "it ends early");
    return DoubleStream.generate(next).limit((long) positions * dimensions).boxed().toList();
  }

  boolean isEmpty() {
    return coordinates.isEmpty() && parts.stream().allMatch(Shape::isEmpty);
  }

  /// The lists of coordinates in it, at any depth.
  Stream<List<Double>> paths() {
    return Stream.concat(Stream.of(coordinates), parts.stream().flatMap(Shape::paths));
  }
}
