package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import java.util.Comparator;

/// A type that was made from the input and output functions of a built-in one. It has that one's
/// order and binary form only if it was made from those functions too.
final class BorrowedCodec implements Codec {
  private final PgType type;
  private final Codec model;
  private final boolean sameOrder;
  private final boolean sameBinary;

  BorrowedCodec(PgType type, Codec model, boolean sameOrder, boolean sameBinary) {
    this.type = type;
    this.model = model;
    this.sameOrder = sameOrder;
    this.sameBinary = sameBinary;
  }

  private Codec ordered() {
    if (!sameOrder) {
      throw PagewiseException.unsupported("comparing values of type " + type.name());
    }
    return model;
  }

  private Codec binary(String direction) {
    if (sameBinary) {
      return model;
    }
    throw type.row().sendFunction() == 0
        ? Codecs.noBinaryForm(direction, type.name())
        : PagewiseException.unsupported("the binary form of type " + type.name());
  }

  @Override
  public ValueKind kind() {
    return model.kind();
  }

  @Override
  public Object decode(byte[] datum) {
    return model.decode(datum);
  }

  @Override
  public byte[] encode(Object value) {
    return model.encode(value);
  }

  @Override
  public String toText(Object value, TypeSettings settings) {
    return model.toText(value, settings);
  }

  @Override
  public Object fromText(String text, int modifier, TypeSettings settings) {
    return model.fromText(text, modifier, settings);
  }

  @Override
  public byte[] toBinary(Object value, TypeSettings settings) {
    return binary("output").toBinary(value, settings);
  }

  @Override
  public Object fromBinary(byte[] bytes, int modifier, TypeSettings settings) {
    return binary("input").fromBinary(bytes, modifier, settings);
  }

  @Override
  public Comparator<Object> order(int collation) {
    return ordered().order(collation);
  }

  @Override
  public boolean reproducesOrder() {
    return sameOrder;
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return ordered().equal(left, right, collation);
  }

  @Override
  public long hash(Object value, int collation) {
    return ordered().hash(value, collation);
  }

  @Override
  public Likeness equality(int collation) {
    return sameOrder ? model.equality(collation) : Likeness.OPAQUE;
  }

  @Override
  public Likeness ordering(int collation) {
    return sameOrder ? model.ordering(collation) : Likeness.OPAQUE;
  }
}
