package io.pagewise.types.system;

import io.pagewise.types.value.AclItem;
import java.util.List;
import java.util.Optional;

/// A row of `pg_attribute`: a column, which may be a dropped one or a system column.
public final class AttributeRow extends CatalogRow {
  private static final String CATALOG = "pg_attribute";

  private AttributeRow(SystemRow row) {
    super(row);
  }

  public static List<AttributeRow> ofRelation(SystemTables system, int relation) {
    return typed(system.where(CATALOG, "attrelid", relation));
  }

  private static List<AttributeRow> typed(List<SystemRow> rows) {
    return wrap(rows, AttributeRow::new);
  }

  /// From 1. System columns have negative numbers.
  public int number() {
    return row.integer("attnum");
  }

  public String name() {
    return row.text("attname");
  }

  /// In bytes; -1 for a varlena, -2 for a C string.
  public int length() {
    return row.integer("attlen");
  }

  public boolean isByValue() {
    return row.bool("attbyval");
  }

  public boolean isDropped() {
    return row.bool("attisdropped");
  }

  /// From 18 on, the constraint behind this may not have been validated.
  public boolean isDeclaredNotNull() {
    return row.bool("attnotnull");
  }

  /// Each as `name=value`.
  public List<String> options() {
    return row.texts("attoptions");
  }

  public int type() {
    return row.oid("atttypid");
  }

  public int typeModifier() {
    return row.integer("atttypmod");
  }

  public int collation() {
    return row.oid("attcollation");
  }

  /// In bytes.
  public int alignment() {
    return alignment("attalign");
  }

  /// Whether it is GENERATED ALWAYS AS IDENTITY.
  public boolean isAlwaysIdentity() {
    return row.letter("attidentity") == 'a';
  }

  /// Whether it is computed from the other columns, stored or not.
  public boolean isGenerated() {
    return row.letter("attgenerated") != 0;
  }

  /// Whether it is generated when it is read, and so not stored.
  public boolean isVirtual() {
    return row.letter("attgenerated") == 'v';
  }

  /// An array whose one element is the value of rows that were written before the column was added.
  public Optional<byte[]> missingValueArray() {
    return !isDropped() && row.bool("atthasmissing") && !row.isNull("attmissingval")
        ? Optional.of(row.datum("attmissingval"))
        : Optional.empty();
  }

  /// What was granted on the column itself.
  public List<AclItem> grants() {
    return storedGrants("attacl").orElse(List.of());
  }
}
