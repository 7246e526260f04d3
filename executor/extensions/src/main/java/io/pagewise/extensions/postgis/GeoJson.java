package io.pagewise.extensions.postgis;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.system.SystemRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes a geometry as GeoJSON.
final class GeoJson {
  // The bits of the options.
  private static final int BOX = 1;
  static final int SHORT_SYSTEM = 2;
  private static final int LONG_SYSTEM = 4;
  private static final int UNUSUAL_SYSTEM = 8;
  private static final int WGS_84 = 4326;

  private final Geometry value;
  private final Coordinates coordinates;
  private final int dimensions;

  GeoJson(Geometry value, int digits) {
    this.value = value;
    coordinates = new Coordinates(value, digits);
    dimensions = value.hasZ() ? 3 : 2;
  }

  String write() {
    return object(value.shape(), "");
  }

  String write(int options, Catalog catalog) {
    boolean named =
        (options & (SHORT_SYSTEM | LONG_SYSTEM)) != 0
            || ((options & UNUSUAL_SYSTEM) != 0 && value.srid() != WGS_84);
    String system = named && value.srid() != 0 ? system(catalog, (options & LONG_SYSTEM) != 0) : "";
    return object(value.shape(), system + ((options & BOX) != 0 ? box() : ""));
  }

  private String system(Catalog catalog, boolean inFull) {
    SystemRow row =
        catalog.extensionRows("postgis", "spatial_ref_sys", "srid", value.srid()).stream()
            .filter(one -> !one.isNull("auth_name") && !one.isNull("auth_srid"))
            .findFirst()
            .orElseThrow(
                () ->
                    Geometry.invalid("SRID " + value.srid() + " unknown in spatial_ref_sys table"));
    return "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"%s%s%s%d\"}},"
        .formatted(
            inFull ? "urn:ogc:def:crs:" : "",
            row.text("auth_name"),
            inFull ? "::" : ":",
            row.integer("auth_srid"));
  }

  private String box() {
    if (value.shape().isEmpty()) {
      return "";
    }
    List<DoubleSummaryStatistics> axes =
        IntStream.range(0, dimensions).mapToObj(i -> value.axis(i).summaryStatistics()).toList();
    return Stream.concat(
            axes.stream().map(DoubleSummaryStatistics::getMin),
            axes.stream().map(DoubleSummaryStatistics::getMax))
        .map(
            bound ->
                new BigDecimal(bound)
                    .setScale(Math.clamp(coordinates.digits(), 0, 40), RoundingMode.HALF_EVEN)
                    .toPlainString())
        .collect(Collectors.joining(",", "\"bbox\":[", "],"));
  }

  private String object(Shape shape, String members) {
    ShapeKind kind = shape.kind();
    if (kind == ShapeKind.GEOMETRYCOLLECTION || kind == ShapeKind.TIN) {
      return "{\"type\":\"GeometryCollection\",%s\"geometries\":%s}"
          .formatted(members, list(shape.parts().stream().map(part -> object(part, ""))));
    }
    if (kind.compareTo(ShapeKind.GEOMETRYCOLLECTION) > 0 && kind != ShapeKind.TRIANGLE) {
      throw Geometry.invalid("'" + kind.label + "' geometry type not supported by GeoJSON");
    }
    return "{\"type\":\"%s\",%s\"coordinates\":%s}"
        .formatted(kind == ShapeKind.TRIANGLE ? "Polygon" : kind.label, members, nested(shape));
  }

  private String nested(Shape shape) {
    if (shape.isEmpty()) {
      return "[]";
    }
    Stream<String> positions = coordinates.positions(shape, dimensions, ",");
    return switch (shape.kind()) {
      case POINT -> list(positions);
      case LINESTRING -> list(positions.map(position -> "[" + position + "]"));
      case TRIANGLE -> "[" + nested(Shape.of(ShapeKind.LINESTRING, shape.coordinates())) + "]";
      default -> list(shape.parts().stream().map(this::nested));
    };
  }

  private static String list(Stream<String> elements) {
    return elements.collect(Collectors.joining(",", "[", "]"));
  }
}
