package io.pagewise.extensions.postgis;

import io.pagewise.types.value.FloatText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Prints coordinates in their fewest digits, rounded to at most `digits` after the point.
record Coordinates(Geometry value, int digits) {
  /// The first `shown` coordinates of each of a shape's own positions.
  Stream<String> positions(Shape shape, int shown, String separator) {
    int size = value.dimensions();
    return IntStream.range(0, shape.coordinates().size() / size)
        .mapToObj(
            i ->
                shape.coordinates().subList(i * size, i * size + shown).stream()
                    .map(this::print)
                    .collect(Collectors.joining(separator)));
  }

  String print(double number) {
    if (!Double.isFinite(number)) {
      return Double.toString(number);
    }
    var exact = new BigDecimal(FloatText.formatDouble(number, 1));
    double size = Math.abs(number);
    if (size == 0 || (size > 1e-8 && size < 1e15)) {
      return rounded(exact);
    }
    int exponent = exact.precision() - exact.scale() - 1;
    return rounded(exact.movePointLeft(exponent)) + (exponent < 0 ? "e" : "e+") + exponent;
  }

  private String rounded(BigDecimal number) {
    return number
        .setScale(Math.clamp(digits, 0, 40), RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }
}
