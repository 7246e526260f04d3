package io.pagewise.extensions.cube;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.stream.IntStream;

/// A `cube`, by two opposite corners. In the dimensions that it lacks it lies at 0.
public record Corners(List<Double> first, List<Double> second) {
  static final int MAX_SIZE = 100;

  static Corners of(List<Double> first, List<Double> second) {
    if (first.size() > MAX_SIZE) {
      throw new PagewiseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "can't extend cube")
          .withDetail("A cube has at most " + MAX_SIZE + " dimensions.");
    }
    var corners = new Corners(first, second);
    return corners.isPoint() ? new Corners(first, first) : corners;
  }

  int size() {
    return first.size();
  }

  boolean isPoint() {
    return first.equals(second)
        || IntStream.range(0, size()).allMatch(i -> (double) first.get(i) == second.get(i));
  }

  double low(int i) {
    return i < 0 || i >= size() ? 0 : first.get(i) < second.get(i) ? first.get(i) : second.get(i);
  }

  double high(int i) {
    return i < 0 || i >= size() ? 0 : first.get(i) > second.get(i) ? first.get(i) : second.get(i);
  }
}
