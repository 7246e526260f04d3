package io.pagewise.routines;

import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import org.jspecify.annotations.Nullable;

/// A value with its type.
record Typed(@Nullable Object value, TypeRef type) {
  static Typed text(@Nullable String value) {
    return new Typed(value, TypeRef.TEXT);
  }

  static Typed of(RowValue row) {
    return new Typed(row, TypeRef.of(row.type()));
  }

  static Typed field(RowValue row, int index) {
    return new Typed(row.fields()[index], row.fieldTypes().get(index));
  }
}
