package io.pagewise.extensions.postgis;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes well-known text as ISO has it.
final class WktWriter {
  private final Geometry value;
  private final Coordinates coordinates;

  WktWriter(Geometry value, int digits) {
    this.value = value;
    coordinates = new Coordinates(value, digits);
  }

  String write() {
    return named(value.shape());
  }

  private String named(Shape shape) {
    String extra = (value.hasZ() ? "Z" : "") + (value.hasM() ? "M" : "");
    String body = body(shape);
    String gap = extra.isEmpty() ? (body.startsWith("(") ? "" : " ") : " " + extra + " ";
    return shape.kind().name() + gap + body;
  }

  private String body(Shape shape) {
    if (shape.coordinates().isEmpty() && shape.parts().isEmpty()) {
      return "EMPTY";
    }
    String inner =
        Stream.concat(
                coordinates.positions(shape, value.dimensions(), " "),
                shape.parts().stream()
                    .map(part -> part.kind() == shape.kind().usualPart ? body(part) : named(part)))
            .collect(Collectors.joining(",", "(", ")"));
    return shape.kind() == ShapeKind.TRIANGLE ? "(" + inner + ")" : inner;
  }
}
