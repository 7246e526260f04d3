package io.pagewise.engine.hash;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.ColumnOrder;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Hashing;
import io.pagewise.engine.vector.Slots;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.List;

/// The equality of one key, on slots: how to code a column of them, and how to compare two.
public final class KeyColumn {
  private static final long NULL_SALT = 0x6A09_E667_F3BC_C909L;
  private static final int SHORT_TEXT = 7;

  private enum Method {
    WORD,
    FLOAT,
    DECIMAL,
    BYTES,
    PADDED,
    BOXED
  }

  private final PgType type;
  private final int collation;
  private final boolean nullsMatch;
  private final Method method;

  /// A key whose values have the types `left` and `right`, which share one equality.
  public KeyColumn(TypeRef left, TypeRef right, int collation, boolean nullsMatch, Types types) {
    this.type = types.get(left.oid());
    this.collation = collation;
    this.nullsMatch = nullsMatch;
    // Values of one char(n) type are all padded alike.
    boolean paddedAlike =
        left.modifier() >= 0 && left.modifier() == right.modifier() && left.oid() == right.oid();
    this.method =
        switch (type.codec().equality(collation)) {
          case PLAIN -> type.kind() == ValueKind.LONG ? Method.WORD : Method.BYTES;
          case PADDED -> paddedAlike ? Method.BYTES : Method.PADDED;
          case FLOAT -> Method.FLOAT;
          case DECIMAL -> Method.DECIMAL;
          case OPAQUE -> Method.BOXED;
        };
  }

  /// A grouping key, for which NULLs are equal.
  public static KeyColumn grouping(TypeRef type, Types types) {
    return new KeyColumn(type, type, type.collation(), true, types);
  }

  /// A key for the rows that a sort takes for peers.
  public static KeyColumn of(SortKey key, List<TypeRef> columns, Types types) {
    TypeRef type = columns.get(key.column());
    return new KeyColumn(type, type, key.collation(), true, types);
  }

  /// Sets `changes` to 1 for each row whose value differs from that of the row before.
  public void markChanges(Vector vector, int count, byte[] changes) {
    long data = vector.data();
    if (method == Method.WORD && !vector.hasNulls()) {
      for (int i = 1; i < count; i++) {
        long difference = Mem.i64(data + 8L * i) ^ Mem.i64(data + 8L * i - 8);
        changes[i] |= (byte) ((difference | -difference) >>> 63);
      }
      return;
    }
    for (int i = 1; i < count; i++) {
      boolean isNull = vector.isNull(i);
      if (changes[i] == 0
          && (isNull != vector.isNull(i - 1)
              || (!isNull && !equal(vector.slot(i), vector.slot(i - 1))))) {
        changes[i] = 1;
      }
    }
  }

  public boolean nullsMatch() {
    return nullsMatch;
  }

  /// Whether values are equal exactly when their 64-bit slots are.
  public boolean isWord() {
    return method == Method.WORD;
  }

  /// Appends this key to each code as one digit in base `radix`. A value too large for a digit is
  /// hashed instead. Returns whether all fitted.
  boolean appendDigit(Vector vector, int count, long[] codes, long radix) {
    long data = vector.data();
    boolean fitted = false;
    switch (method) {
      case WORD -> fitted = appendWords(data, count, codes, radix);
      case BYTES -> fitted = appendViews(data, count, codes, radix);
      case FLOAT, DECIMAL, PADDED, BOXED -> {
        for (int i = 0; i < count; i++) {
          codes[i] = codes[i] * radix + (vector.isNull(i) ? 0 : hash(vector.slot(i)));
        }
      }
    }
    if (nullsMatch && vector.hasNulls()) {
      for (int i = 0; i < count; i++) {
        if (vector.isNull(i)) {
          codes[i] += NULL_SALT;
          fitted = false;
        }
      }
    }
    return fitted;
  }

  private static boolean appendWords(long data, int count, long[] codes, long radix) {
    boolean fitted = true;
    for (int i = 0; i < count; i++) {
      long digit = Mem.i64(data + 8L * i);
      if (Long.compareUnsigned(digit, radix) >= 0) {
        digit = Hashing.mix(digit);
        fitted = false;
      }
      codes[i] = codes[i] * radix + digit;
    }
    return fitted;
  }

  /// A short text's digit is its bytes above three bits of length.
  private static boolean appendViews(long data, int count, long[] codes, long radix) {
    boolean fitted = true;
    for (int i = 0; i < count; i++) {
      long view = data + (long) Views.SIZE * i;
      int length = Views.length(view);
      long digit = Mem.i64(view + 4) << 3 | length;
      if (length > SHORT_TEXT || digit >= radix) {
        digit = Views.hash(view);
        fitted = false;
      }
      codes[i] = codes[i] * radix + digit;
    }
    return fitted;
  }

  /// Adds a hash of each value, which depends on nothing else, to `sums`.
  public void addHashes(Vector vector, int count, long[] sums) {
    long data = vector.data();
    switch (method) {
      // The slot of a NULL is that of 0 or of an empty text.
      case WORD -> {
        for (int i = 0; i < count; i++) {
          sums[i] += Hashing.mix(Mem.i64(data + 8L * i));
        }
      }
      case BYTES -> {
        for (int i = 0; i < count; i++) {
          sums[i] += Views.hash(data + (long) Views.SIZE * i);
        }
      }
      case FLOAT, DECIMAL, PADDED, BOXED -> {
        for (int i = 0; i < count; i++) {
          sums[i] += vector.isNull(i) ? 0 : hash(vector.slot(i));
        }
      }
    }
  }

  private long hash(long slot) {
    return switch (method) {
      case WORD -> Hashing.mix(Mem.i64(slot));
      case FLOAT -> Hashing.mix(ColumnOrder.floatKey(Mem.f64(slot)));
      case DECIMAL -> Decimals.hash(Mem.i64(slot));
      case BYTES -> Views.hash(slot);
      case PADDED -> Views.hashPadded(slot);
      case BOXED -> Hashing.mix(type.codec().hash(Slots.box(type, slot), collation));
    };
  }

  /// Compares the slots of two values that are not NULL.
  boolean equal(long left, long right) {
    return switch (method) {
      case WORD -> Mem.i64(left) == Mem.i64(right);
      case FLOAT -> ColumnOrder.floatKey(Mem.f64(left)) == ColumnOrder.floatKey(Mem.f64(right));
      case DECIMAL -> Decimals.compare(Mem.i64(left), Mem.i64(right)) == 0;
      case BYTES -> Views.equal(left, right);
      case PADDED -> Views.comparePadded(left, right) == 0;
      case BOXED ->
          (type.kind() == ValueKind.BYTES && Views.equal(left, right))
              || type.codec().equal(Slots.box(type, left), Slots.box(type, right), collation);
    };
  }

  /// Whether row `selection[i]` of a vector equals the slot at `offset` in `rows[i]`, for every
  /// `i`. Both sides must have their NULLs, whose slots are zeros, in the same places.
  boolean allEqual(Vector vector, int[] selection, long[] rows, int count, int offset) {
    if (method == Method.WORD) {
      return allWordsEqual(vector.data(), selection, rows, count, offset);
    }
    if (method == Method.BYTES) {
      return allViewsEqual(vector.data(), selection, rows, count, offset);
    }
    for (int i = 0; i < count; i++) {
      if (!vector.isNull(selection[i]) && !equal(vector.slot(selection[i]), rows[i] + offset)) {
        return false;
      }
    }
    return true;
  }

  private static boolean allWordsEqual(
      long data, int[] selection, long[] rows, int count, int offset) {
    long differences = 0;
    for (int i = 0; i < count; i++) {
      differences |= Mem.i64(data + 8L * selection[i]) ^ Mem.i64(rows[i] + offset);
    }
    return differences == 0;
  }

  private static boolean allViewsEqual(
      long data, int[] selection, long[] rows, int count, int offset) {
    for (int i = 0; i < count; i++) {
      if (!Views.equal(data + (long) Views.SIZE * selection[i], rows[i] + offset)) {
        return false;
      }
    }
    return true;
  }
}
