package io.pagewise.types.codec;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value of a composite type, or of the anonymous type `record`. Dropped columns are left out.
/// Nobody changes `fields` after construction.
@SuppressWarnings("ArrayRecordComponent")
public record RowValue(
    int type, List<TypeRef> fieldTypes, List<String> names, @Nullable Object[] fields) {
  /// A row of a composite type, or of a domain over one, whose fields are all NULL.
  public static RowValue ofNulls(PgType type) {
    List<PgType.Field> fields = type.fields();
    return new RowValue(
        type.base().oid(),
        fields.stream().map(PgType.Field::type).toList(),
        fields.stream().map(PgType.Field::name).toList(),
        new Object[fields.size()]);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowValue row
        && type == row.type
        && fieldTypes.equals(row.fieldTypes)
        && names.equals(row.names)
        && Arrays.deepEquals(fields, row.fields);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(fields);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(fields);
  }
}
