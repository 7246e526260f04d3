package io.pagewise.functions.geometry;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// The built-ins of this package.
public final class GeometryProvider implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        PointFunctions.class,
        BoxFunctions.class,
        CircleFunctions.class,
        LineFunctions.class,
        PolygonFunctions.class);
  }
}
