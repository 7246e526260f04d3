package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.Comparator;

/// A type that is an integer of 1 to 8 bytes.
abstract class LongCodec extends TypedCodec<Long> {
  private final int width;
  private final boolean signed;

  LongCodec(String name, int width, boolean signed) {
    super(name, Long.class, Likeness.PLAIN);
    this.width = width;
    this.signed = signed;
  }

  int width() {
    return width;
  }

  @Override
  public ValueKind kind() {
    return ValueKind.LONG;
  }

  @Override
  protected Long read(DatumReader in) {
    long value = in.unsigned(width);
    int unused = Long.SIZE - 8 * width;
    return signed ? (value << unused) >> unused : value;
  }

  @Override
  protected void write(DatumWriter out, Long value) {
    out.integer(value, width);
  }

  @Override
  protected String format(Long value, TypeSettings settings) {
    return signed ? Long.toString(value) : Long.toUnsignedString(value);
  }

  @Override
  protected Comparator<Long> comparator(int collation) {
    return signed ? Long::compare : Long::compareUnsigned;
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return left.equals(right);
  }

  @Override
  protected long hashOf(Long value, int collation) {
    return value;
  }

  @Override
  public Likeness ordering(int collation) {
    return signed || width < 8 ? Likeness.PLAIN : Likeness.OPAQUE;
  }
}
