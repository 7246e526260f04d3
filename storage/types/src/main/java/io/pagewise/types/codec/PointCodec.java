package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.FigureText;
import io.pagewise.types.value.FloatText;
import io.pagewise.types.value.Point;

/// `point`: two `float8` values.
final class PointCodec extends TypedCodec<Point> {
  PointCodec() {
    super("point", Point.class, Likeness.OPAQUE);
  }

  @Override
  protected Point read(DatumReader in) {
    return new Point(in.f64(), in.f64());
  }

  @Override
  protected void write(DatumWriter out, Point value) {
    out.f64(value.x()).f64(value.y());
  }

  @Override
  protected String format(Point value, TypeSettings settings) {
    int digits = settings.extraFloatDigits();
    return "("
        + FloatText.formatDouble(value.x(), digits)
        + ","
        + FloatText.formatDouble(value.y(), digits)
        + ")";
  }

  @Override
  protected Point parse(String text, int modifier, TypeSettings settings) {
    return new FigureText(name, text).point();
  }
}
