package io.pagewise.types.codec;

import static java.util.Objects.requireNonNull;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.Arrays;
import java.util.Comparator;

/// A codec whose values are of one class. Unless a subclass says otherwise, the binary form is the
/// stored one in big-endian, and equality follows the order.
public abstract class TypedCodec<T> implements Codec {
  /// The type's name in messages.
  protected final String name;

  private final Class<T> box;
  private final Likeness likeness;

  protected TypedCodec(String name, Class<T> box, Likeness likeness) {
    this.name = name;
    this.box = box;
    this.likeness = likeness;
  }

  protected abstract T read(DatumReader in);

  protected abstract void write(DatumWriter out, T value);

  protected abstract String format(T value, TypeSettings settings);

  protected abstract T parse(String text, int modifier, TypeSettings settings);

  protected T receive(DatumReader in, int modifier, TypeSettings settings) {
    return read(in);
  }

  protected void send(DatumWriter out, T value, TypeSettings settings) {
    write(out, value);
  }

  protected Comparator<T> comparator(int collation) {
    throw new PagewiseException(
        SqlState.UNDEFINED_FUNCTION, "could not identify a comparison function for type " + name);
  }

  /// The same number for equal values. The default serves types whose equal values are identical.
  protected long hashOf(T value, int collation) {
    return Arrays.hashCode(encode(value));
  }

  protected final T cast(Object value) {
    return box.cast(value);
  }

  @Override
  public ValueKind kind() {
    return ValueKind.BYTES;
  }

  @Override
  public Object decode(byte[] datum) {
    return requireNonNull(read(DatumReader.stored(datum, name)));
  }

  @Override
  public byte[] encode(Object value) {
    DatumWriter out = DatumWriter.stored();
    write(out, cast(value));
    return out.toBytes();
  }

  @Override
  public final String toText(Object value, TypeSettings settings) {
    return format(cast(value), settings);
  }

  @Override
  public final Object fromText(String text, int modifier, TypeSettings settings) {
    return parse(text, modifier, settings);
  }

  @Override
  public final byte[] toBinary(Object value, TypeSettings settings) {
    DatumWriter out = DatumWriter.binary();
    send(out, cast(value), settings);
    return out.toBytes();
  }

  @Override
  public final Object fromBinary(byte[] bytes, int modifier, TypeSettings settings) {
    DatumReader in = DatumReader.binary(bytes, name);
    T value = receive(in, modifier, settings);
    in.check(in.remaining() == 0, "bytes are left over");
    return value;
  }

  @Override
  public final Comparator<Object> order(int collation) {
    Comparator<T> comparator = comparator(collation);
    return (left, right) -> comparator.compare(cast(left), cast(right));
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return comparator(collation).compare(cast(left), cast(right)) == 0;
  }

  @Override
  public final long hash(Object value, int collation) {
    long mixed = hashOf(cast(value), collation) * 0x9E37_79B9_7F4A_7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    return mixed ^ (mixed >>> 32);
  }

  @Override
  public Likeness equality(int collation) {
    return likeness;
  }

  @Override
  public Likeness ordering(int collation) {
    return likeness;
  }

  protected final PagewiseException noBinaryForm(String direction) {
    return Codecs.noBinaryForm(direction, name);
  }

  /// The value, if its stored form can hold it. Only writing that form finds out.
  protected final T storable(T value) {
    write(DatumWriter.stored(), value);
    return value;
  }
}
