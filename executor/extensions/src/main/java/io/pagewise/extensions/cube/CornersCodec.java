package io.pagewise.extensions.cube;

import io.pagewise.extensions.FloatLists;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.FloatText;
import io.pagewise.types.value.InputText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// `cube` is a u32 number of dimensions, whose top bit marks a point, and one or two corners.
final class CornersCodec extends TypedCodec<Corners> {
  private static final int IS_POINT = 1 << 31;
  private static final String CORNER = "\\s*\\(([^()]*)\\)\\s*";
  private static final Pattern BRACKETS = Pattern.compile("(?s)\\[(.*,.*)]");
  private static final Pattern TWO_CORNERS = Pattern.compile(CORNER + "," + CORNER);
  private static final Pattern ONE_CORNER = Pattern.compile(CORNER);

  CornersCodec() {
    super("cube", Corners.class, Likeness.OPAQUE);
  }

  @Override
  protected Corners read(DatumReader in) {
    int header = in.i32();
    int size = header & ~IS_POINT;
    in.check(size <= Corners.MAX_SIZE, "it has too many dimensions");
    List<Double> first = Stream.generate(in::f64).limit(size).toList();
    return new Corners(first, header < 0 ? first : Stream.generate(in::f64).limit(size).toList());
  }

  @Override
  protected void write(DatumWriter out, Corners value) {
    out.i32(value.size() | (value.isPoint() ? IS_POINT : 0));
    value.first().forEach(out::f64);
    if (!value.isPoint()) {
      value.second().forEach(out::f64);
    }
  }

  @Override
  protected String format(Corners value, TypeSettings settings) {
    String first = corner(value.first(), settings);
    return value.isPoint() ? first : first + "," + corner(value.second(), settings);
  }

  private static String corner(List<Double> coordinates, TypeSettings settings) {
    return coordinates.stream()
        .map(x -> FloatText.formatDouble(x, settings.extraFloatDigits()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  @Override
  protected Corners parse(String text, int modifier, TypeSettings settings) {
    Matcher two = TWO_CORNERS.matcher(BRACKETS.matcher(InputText.trim(text)).replaceFirst("$1"));
    Matcher one = ONE_CORNER.matcher(text);
    boolean box = two.matches();
    List<Double> first = numbers(box ? two.group(1) : one.matches() ? one.group(1) : text, text);
    List<Double> second = box ? numbers(two.group(2), text) : first;
    if (text.isBlank() || first.size() != second.size() || first.size() > Corners.MAX_SIZE) {
      throw InputText.invalid(name, text);
    }
    return Corners.of(first, second);
  }

  private List<Double> numbers(String list, String text) {
    return list.isBlank() ? List.of() : FloatLists.parse(list, name, text, FloatText::parseDouble);
  }

  /// The shared dimensions count first, by their low ends and then their high ones.
  @Override
  protected Comparator<Corners> comparator(int collation) {
    return (left, right) -> {
      int shared = Math.min(left.size(), right.size());
      int all = Math.max(left.size(), right.size());
      int order = compare(left, right, 0, shared);
      order = order != 0 ? order : compare(left, right, shared, all);
      return order != 0 ? order : left.size() - right.size();
    };
  }

  private static int compare(Corners left, Corners right, int from, int to) {
    for (ToDoubleBiFunction<Corners, Integer> end :
        List.<ToDoubleBiFunction<Corners, Integer>>of(Corners::low, Corners::high)) {
      for (int i = from; i < to; i++) {
        double difference = end.applyAsDouble(left, i) - end.applyAsDouble(right, i);
        if (difference < 0 || difference > 0) {
          return difference < 0 ? -1 : 1;
        }
      }
    }
    return 0;
  }

  @Override
  protected long hashOf(Corners value, int collation) {
    return Arrays.hashCode(
        IntStream.range(0, value.size()).mapToDouble(i -> value.low(i) + 0.0).toArray());
  }
}
