package io.pagewise.types.codec;

import java.util.Comparator;

/// One type's bytes, text and order. Values are boxed as [ValueKind] says, and are never null.
///
/// A value's own `equals` is identity: it tells apart values that print differently, such as 1.0
/// and 1.00, or `1 day` and `24:00:00`. SQL's equality is [#equal].
public interface Codec {
  ValueKind kind();

  /// Reads a stored value: a fixed-length one as it stands, a varlena detoasted and without its
  /// header. A `name` may come with or without its padding. Damage raises XX001.
  Object decode(byte[] datum);

  /// The inverse of [#decode]. A `name` is not padded.
  byte[] encode(Object value);

  String toText(Object value, TypeSettings settings);

  /// The type's input function. `modifier` is -1 where there is none.
  Object fromText(String text, int modifier, TypeSettings settings);

  /// The protocol's binary form, with text in UTF-8.
  byte[] toBinary(Object value, TypeSettings settings);

  Object fromBinary(byte[] bytes, int modifier, TypeSettings settings);

  /// The order of the type's default B-tree operator class. `collation` is an OID, or 0.
  Comparator<Object> order(int collation);

  /// False for a type that PostgreSQL can sort, but [#order] cannot.
  default boolean reproducesOrder() {
    return true;
  }

  /// Equality, which needs no locale unless the collation is nondeterministic.
  boolean equal(Object left, Object right, int collation);

  /// A hash that agrees with [#equal]. It is not PostgreSQL's.
  long hash(Object value, int collation);

  Likeness equality(int collation);

  Likeness ordering(int collation);
}
