package io.pagewise.extensions.postgis;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.Depth;
import io.pagewise.types.value.FloatText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Reads well-known text, in the forms of both ISO and PostGIS.
final class WktReader {
  private static final Pattern KIND =
      Pattern.compile(
          ShapeKind.ALL.stream()
              .map(ShapeKind::name)
              .collect(Collectors.joining("|", "(?i)\\s*(", ")\\s*(ZM|Z|M|)")));
  private static final Pattern NUMBER =
      Pattern.compile("\\s*(-?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|(?i:NaN))");
  private static final Pattern EMPTY = Pattern.compile("(?i)\\s*EMPTY");
  private static final Pattern OPEN = Pattern.compile("\\s*\\(");
  private static final Pattern CLOSE = Pattern.compile("\\s*\\)");
  private static final Pattern COMMA = Pattern.compile("\\s*,");

  private final String text;
  private final Matcher matcher;
  private int at;
  private int dimensions;
  private boolean measured;

  private WktReader(String text) {
    this.text = text;
    matcher = KIND.matcher(text);
  }

  static Geometry read(String text) {
    var reader = new WktReader(text);
    Shape shape = reader.shape(null, 0);
    reader.require(text.substring(reader.at).isBlank(), "parse error - invalid geometry");
    boolean hasM = reader.measured || reader.dimensions == 4;
    return new Geometry(0, reader.dimensions > (hasM ? 3 : 2), hasM, shape);
  }

  /// @param usual its kind unless it names one
  private Shape shape(@Nullable ShapeKind usual, int depth) {
    ShapeKind kind = usual;
    if (accept(KIND)) {
      kind = ShapeKind.valueOf(matcher.group(1).toUpperCase(Locale.ROOT));
      if (!matcher.group(2).isEmpty()) {
        measured |= matcher.group(2).equalsIgnoreCase("M");
        useDimensions(2 + matcher.group(2).length());
      }
    }
    if (kind == null) {
      throw Geometry.invalid("parse error - invalid geometry");
    }
    if (accept(EMPTY)) {
      return Shape.of(kind, List.of());
    }
    if (!accept(OPEN)) {
      require(usual == ShapeKind.POINT, "parse error - invalid geometry");
      return Shape.of(kind, position());
    }
    List<Double> coordinates = new ArrayList<>();
    List<Shape> parts = new ArrayList<>();
    do {
      Stoppable.checkAfter(parts.size() + coordinates.size());
      if (kind.hasParts()) {
        parts.add(shape(kind.usualPart, Depth.below(depth)));
      } else {
        coordinates.addAll(position());
      }
    } while (kind != ShapeKind.POINT && accept(COMMA));
    require(accept(CLOSE), "parse error - invalid geometry");
    return checked(new Shape(kind, coordinates, parts));
  }

  private Shape checked(Shape shape) {
    switch (shape.kind()) {
      case LINESTRING -> requirePositions(shape, 2);
      case CIRCULARSTRING -> requirePositions(shape, 3);
      case TRIANGLE -> requireRing(shape);
      case POLYGON -> shape.parts().forEach(this::requireRing);
      default -> {}
    }
    return shape;
  }

  private void requirePositions(Shape path, int least) {
    require(path.coordinates().size() >= least * dimensions, "geometry requires more points");
  }

  private void requireRing(Shape ring) {
    requirePositions(ring, 4);
    List<Double> all = ring.coordinates();
    int last = all.size() - dimensions;
    require(
        all.subList(0, 2).equals(all.subList(last, last + 2)),
        "geometry contains non-closed rings");
  }

  private List<Double> position() {
    List<Double> position = new ArrayList<>();
    while (position.size() < 4 && accept(NUMBER)) {
      position.add(FloatText.parseDouble(matcher.group(1)));
    }
    require(position.size() >= 2, "parse error - invalid geometry");
    useDimensions(position.size());
    return position;
  }

  private void useDimensions(int count) {
    require(dimensions == 0 || dimensions == count, "can not mix dimensionality in a geometry");
    dimensions = count;
  }

  private boolean accept(Pattern token) {
    boolean found = matcher.usePattern(token).region(at, text.length()).lookingAt();
    at = found ? matcher.end() : at;
    return found;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Geometry.invalid(otherwise).withHint("Look near character " + (at + 1) + ".");
    }
  }
}
