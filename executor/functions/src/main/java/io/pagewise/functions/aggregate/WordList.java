package io.pagewise.functions.aggregate;

import io.pagewise.engine.vector.Slots;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/// Integers or floats that are boxed only when they are read. It can only grow.
final class WordList extends AbstractList<Object> implements RandomAccess {
  private final PgType type;
  private long[] words = new long[8];
  private int size;

  WordList(PgType type) {
    this.type = type;
  }

  static boolean serves(PgType type) {
    return type.kind() == ValueKind.LONG || type.kind() == ValueKind.DOUBLE;
  }

  /// Adds a value as its slot holds it.
  void addWord(long word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, Math.multiplyExact(size, 2));
    }
    words[size++] = word;
  }

  @Override
  public boolean add(Object value) {
    addWord(
        value instanceof Double real ? Double.doubleToRawLongBits(real) : Slots.unboxLong(value));
    return true;
  }

  @Override
  public Object get(int index) {
    long word = words[Objects.checkIndex(index, size)];
    return type.kind() == ValueKind.DOUBLE
        ? (Object) Double.longBitsToDouble(word)
        : Slots.boxLong(type, word);
  }

  @Override
  public int size() {
    return size;
  }
}
