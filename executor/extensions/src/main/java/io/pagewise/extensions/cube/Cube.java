package io.pagewise.extensions.cube;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The extension `cube`, as far as `earthdistance` and searches for neighbours need it.
public final class Cube implements Extension {
  @Override
  public String library() {
    return "cube";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Cube.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("cube_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return symbol.equals("cube_in") ? Optional.of(new CornersCodec()) : Optional.empty();
  }

  @Builtin("cube_f8")
  public static Corners point(double x) {
    return interval(x, x);
  }

  @Builtin("cube_f8_f8")
  public static Corners interval(double from, double to) {
    return Corners.of(List.of(from), List.of(to));
  }

  @Builtin("cube_c_f8")
  public static Corners extend(Corners cube, double x) {
    return extend(cube, x, x);
  }

  @Builtin("cube_c_f8_f8")
  public static Corners extend(Corners cube, double from, double to) {
    return Corners.of(
        Stream.concat(cube.first().stream(), Stream.of(from)).toList(),
        Stream.concat(cube.second().stream(), Stream.of(to)).toList());
  }

  @Builtin("cube_a_f8")
  public static Corners pointAt(ArrayValue coordinates) {
    return between(coordinates, coordinates);
  }

  @Builtin("cube_a_f8_f8")
  public static Corners between(ArrayValue first, ArrayValue second) {
    if (first.size() != second.size()) {
      throw new PagewiseException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "UR and LL arrays must be of same length");
    }
    return Corners.of(coordinates(first), coordinates(second));
  }

  private static List<Double> coordinates(ArrayValue array) {
    if (Arrays.asList(array.elements()).contains(null)) {
      throw new PagewiseException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot work with arrays containing NULLs");
    }
    return Arguments.withoutNulls(array).map(Double.class::cast).toList();
  }

  @Builtin("cube_dim")
  public static int dimensions(Corners cube) {
    return cube.size();
  }

  @Builtin("cube_is_point")
  public static boolean isPoint(Corners cube) {
    return cube.isPoint();
  }

  @Builtin("cube_ll_coord")
  public static double low(Corners cube, int dimension) {
    return cube.low(dimension - 1);
  }

  @Builtin("cube_ur_coord")
  public static double high(Corners cube, int dimension) {
    return cube.high(dimension - 1);
  }

  @Builtin("cube_contains")
  public static boolean contains(Corners whole, Corners part) {
    return IntStream.range(0, part.size())
        .noneMatch(i -> whole.low(i) > part.low(i) || whole.high(i) < part.high(i));
  }

  @Builtin("cube_contained")
  public static boolean isContained(Corners part, Corners whole) {
    return contains(whole, part);
  }

  @Builtin("cube_overlap")
  public static boolean overlap(Corners left, Corners right) {
    return gaps(left, right).allMatch(gap -> gap == 0);
  }

  @Builtin("cube_distance")
  public static double distance(Corners left, Corners right) {
    return Math.sqrt(gaps(left, right).reduce(0, (sum, gap) -> sum + gap * gap));
  }

  @Builtin("distance_taxicab")
  public static double taxicabDistance(Corners left, Corners right) {
    return gaps(left, right).reduce(0, Double::sum);
  }

  @Builtin("distance_chebyshev")
  public static double greatestDistance(Corners left, Corners right) {
    return gaps(left, right).reduce(0, Math::max);
  }

  private static DoubleStream gaps(Corners left, Corners right) {
    return IntStream.range(0, Math.max(left.size(), right.size()))
        .mapToDouble(
            i ->
                left.high(i) < right.low(i)
                    ? right.low(i) - left.high(i)
                    : right.high(i) < left.low(i) ? left.low(i) - right.high(i) : 0);
  }

  /// Dimensions are added only when it grows.
  @Builtin("cube_enlarge")
  public static Corners enlarge(Corners cube, double radius, int dimensions) {
    List<Double> lows = new ArrayList<>();
    List<Double> highs = new ArrayList<>();
    int size = Math.max(cube.size(), radius > 0 ? Math.min(dimensions, Corners.MAX_SIZE) : 0);
    for (int i = 0; i < size; i++) {
      double low = cube.low(i) - radius;
      double high = cube.high(i) + radius;
      lows.add(low > high ? (low + high) / 2 : low);
      highs.add(low > high ? (low + high) / 2 : high);
    }
    return Corners.of(lows, highs);
  }
}
