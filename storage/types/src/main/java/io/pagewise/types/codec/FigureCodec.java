package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Figure;
import io.pagewise.types.value.FigureText;
import io.pagewise.types.value.FloatText;
import io.pagewise.types.value.Line;
import io.pagewise.types.value.Point;
import io.pagewise.types.value.Roughly;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The geometric types other than `point`.
///
/// Each is stored as `float8` values. A `path` has three 32-bit words before them (the number of
/// points, whether it is closed, padding), and a `polygon` has that number and its bounding box.
final class FigureCodec extends TypedCodec<Figure> {
  private static final int BOUNDING_BOX_BYTES = 32;

  private final int oid;

  /// How many numbers each value has, or 0 for any number of points.
  private final int size;

  FigureCodec(PgType type) {
    super(type.name(), Figure.class, Likeness.OPAQUE);
    oid = type.oid();
    size = Math.max(type.length(), 0) / Double.BYTES;
  }

  private Figure readNumbers(DatumReader in, int points, boolean open) {
    in.check(size > 0 || points > 0, "it has no points");
    return new Figure(Stream.generate(in::f64).limit(size > 0 ? size : 2L * points).toList(), open);
  }

  @Override
  protected Figure read(DatumReader in) {
    int points = size > 0 ? 0 : in.count(16);
    boolean open = oid == Oids.PATH ? in.i32() == 0 : oid == Oids.LSEG;
    if (size == 0) {
      in.seek(in.position() + (oid == Oids.PATH ? 4L : BOUNDING_BOX_BYTES));
    }
    return readNumbers(in, points, open);
  }

  /// Nothing reads the bounding box back, so it stays zero.
  @Override
  protected void write(DatumWriter out, Figure value) {
    if (oid == Oids.PATH) {
      out.i32(value.numbers().size() / 2).i32(value.open() ? 0 : 1).i32(0);
    } else if (oid == Oids.POLYGON) {
      out.i32(value.numbers().size() / 2).zeros(BOUNDING_BOX_BYTES);
    }
    value.numbers().forEach(out::f64);
  }

  @Override
  protected Figure receive(DatumReader in, int modifier, TypeSettings settings) {
    boolean open = oid == Oids.PATH ? in.u8() == 0 : oid == Oids.LSEG;
    return readNumbers(in, size > 0 ? 0 : in.count(16), open);
  }

  @Override
  protected void send(DatumWriter out, Figure value, TypeSettings settings) {
    if (oid == Oids.PATH) {
      out.u8(value.open() ? 0 : 1);
    }
    if (size == 0) {
      out.i32(value.numbers().size() / 2);
    }
    value.numbers().forEach(out::f64);
  }

  @Override
  protected String format(Figure value, TypeSettings settings) {
    List<String> numbers =
        value.numbers().stream()
            .map(number -> FloatText.formatDouble(number, settings.extraFloatDigits()))
            .toList();
    String points =
        IntStream.range(0, numbers.size() / 2)
            .mapToObj(i -> "(" + numbers.get(2 * i) + "," + numbers.get(2 * i + 1) + ")")
            .collect(Collectors.joining(","));
    return switch (oid) {
      case Oids.LINE -> "{" + String.join(",", numbers) + "}";
      case Oids.CIRCLE -> "<" + points + "," + numbers.getLast() + ">";
      case Oids.BOX -> points;
      default -> value.open() ? "[" + points + "]" : "(" + points + ")";
    };
  }

  @Override
  protected Figure parse(String text, int modifier, TypeSettings settings) {
    var reader = new FigureText(name, text);
    if (oid == Oids.CIRCLE) {
      return reader.circle();
    }
    Figure line = oid == Oids.LINE ? reader.coefficients() : null;
    if (line != null) {
      requireLine(line.numbers().get(0), line.numbers().get(1), "A and B cannot both be zero");
      return line;
    }
    Figure figure = reader.points(oid != Oids.BOX && oid != Oids.POLYGON);
    List<Double> numbers = figure.numbers();
    reader.require(size == 0 || numbers.size() == 4);
    if (oid == Oids.LINE) {
      Point from = figure.points().getFirst();
      Point to = figure.points().getLast();
      requireLine(from.x() - to.x(), from.y() - to.y(), "must be two distinct points");
      return Line.through(from, from.slopeTo(to)).figure();
    }
    if (oid == Oids.BOX) {
      // The upper right corner comes first.
      List<Double> across = Stream.of(numbers.get(0), numbers.get(2)).sorted().toList();
      List<Double> up = Stream.of(numbers.get(1), numbers.get(3)).sorted().toList();
      return new Figure(
          List.of(across.getLast(), up.getLast(), across.getFirst(), up.getFirst()), false);
    }
    return new Figure(numbers, oid == Oids.LSEG || figure.open());
  }

  private static void requireLine(double one, double other, String otherwise) {
    if (Roughly.equal(one, 0) && Roughly.equal(other, 0)) {
      throw new PagewiseException(
          SqlState.INVALID_TEXT_REPRESENTATION, "invalid line specification: " + otherwise);
    }
  }
}
