package io.pagewise.extensions.postgis;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// A `geometry` or `geography`.
///
/// @param srid its reference system, or 0
public record Geometry(int srid, boolean hasZ, boolean hasM, Shape shape) {
  static final int MAX_SRID = 999_999;

  int dimensions() {
    return 2 + (hasZ ? 1 : 0) + (hasM ? 1 : 0);
  }

  Geometry withSrid(int other) {
    if (other > MAX_SRID) {
      throw PagewiseException.unsupported("an SRID above " + MAX_SRID);
    }
    return new Geometry(Math.max(other, 0), hasZ, hasM, shape);
  }

  /// The values of one axis, at any depth.
  DoubleStream axis(int axis) {
    return shape
        .paths()
        .flatMapToDouble(
            path ->
                IntStream.range(0, path.size() / dimensions())
                    .mapToDouble(i -> path.get(i * dimensions() + axis)));
  }

  /// PostGIS raises most of its errors with this code.
  static PagewiseException invalid(String message) {
    return new PagewiseException(SqlState.INTERNAL_ERROR, message);
  }
}
