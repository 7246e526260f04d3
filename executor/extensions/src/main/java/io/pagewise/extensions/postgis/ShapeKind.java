package io.pagewise.extensions.postgis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The kinds of shape, in the order of their stored codes, from 1.
public enum ShapeKind {
  POINT("Point", 1, null),
  LINESTRING("LineString", 2, null),
  POLYGON("Polygon", 3, LINESTRING),
  MULTIPOINT("MultiPoint", 4, POINT),
  MULTILINESTRING("MultiLineString", 5, LINESTRING),
  MULTIPOLYGON("MultiPolygon", 6, POLYGON),
  GEOMETRYCOLLECTION("GeometryCollection", 7, null),
  CIRCULARSTRING("CircularString", 8, null),
  COMPOUNDCURVE("CompoundCurve", 9, LINESTRING),
  CURVEPOLYGON("CurvePolygon", 10, LINESTRING),
  MULTICURVE("MultiCurve", 11, LINESTRING),
  MULTISURFACE("MultiSurface", 12, POLYGON),
  POLYHEDRALSURFACE("PolyhedralSurface", 15, POLYGON),
  TRIANGLE("Triangle", 17, null),
  TIN("Tin", 16, TRIANGLE);

  static final List<ShapeKind> ALL = List.of(values());

  final String label;
  final int binaryCode;

  /// The kind of those parts that well-known text does not name.
  final @Nullable ShapeKind usualPart;

  ShapeKind(String label, int binaryCode, @Nullable ShapeKind usualPart) {
    this.label = label;
    this.binaryCode = binaryCode;
    this.usualPart = usualPart;
  }

  int storedCode() {
    return ALL.indexOf(this) + 1;
  }

  /// Whether it has parts and no coordinates. The parts of a polygon are its rings.
  boolean hasParts() {
    return usualPart != null || this == GEOMETRYCOLLECTION;
  }
}
