package io.pagewise.functions.geometry;

import io.pagewise.types.value.Point;
import org.jspecify.annotations.Nullable;

/// The point of a figure that is nearest to another figure, and how near it is.
record Approach(Point point, double distance) {
  Approach orNearer(Approach other) {
    return Double.compare(other.distance, distance) < 0 ? other : this;
  }

  @Nullable Point pointIfKnown() {
    return Double.isNaN(distance) ? null : point;
  }
}
