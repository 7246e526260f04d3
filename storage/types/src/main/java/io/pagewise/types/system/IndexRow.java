package io.pagewise.types.system;

import java.util.List;
import java.util.Optional;

/// A row of `pg_index`: what an index has beyond its row of `pg_class`.
public final class IndexRow extends CatalogRow {
  private static final String CATALOG = "pg_index";
  private static final int DESCENDING = 1;
  private static final int NULLS_FIRST = 2;

  private IndexRow(SystemRow row) {
    super(row);
  }

  public static Optional<IndexRow> find(SystemTables system, int index) {
    return first(typed(system.where(CATALOG, "indexrelid", index)));
  }

  public static List<IndexRow> ofTable(SystemTables system, int table) {
    return typed(system.where(CATALOG, "indrelid", table));
  }

  private static List<IndexRow> typed(List<SystemRow> rows) {
    return wrap(rows, IndexRow::new);
  }

  public int oid() {
    return row.oid("indexrelid");
  }

  public int table() {
    return row.oid("indrelid");
  }

  /// With the INCLUDE columns.
  public int columnCount() {
    return row.integer("indnatts");
  }

  public int keyCount() {
    return row.integer("indnkeyatts");
  }

  /// For each column, the table's attribute number, or 0 for the next expression.
  public int[] attributes() {
    return row.integers("indkey");
  }

  /// One for each key.
  public int[] operatorClasses() {
    return row.integers("indclass");
  }

  /// One for each key.
  public int[] collations() {
    return row.integers("indcollation");
  }

  public boolean isUnique() {
    return row.bool("indisunique");
  }

  /// Always false before 15.
  public boolean treatsNullsAsEqual() {
    return laterFlag("indnullsnotdistinct");
  }

  public boolean isExclusion() {
    return row.bool("indisexclusion");
  }

  public boolean isPrimaryKey() {
    return row.bool("indisprimary");
  }

  /// False if its uniqueness check can be deferred.
  public boolean isImmediate() {
    return row.bool("indimmediate");
  }

  /// Whether queries may use it.
  public boolean isValid() {
    return row.bool("indisvalid");
  }

  /// Whether writers keep it up.
  public boolean isReady() {
    return row.bool("indisready");
  }

  /// False once it is being dropped.
  public boolean isLive() {
    return row.bool("indislive");
  }

  public boolean isReplicaIdentity() {
    return row.bool("indisreplident");
  }

  public Optional<String> expressionsTree() {
    return optionalText("indexprs");
  }

  public Optional<String> predicateTree() {
    return optionalText("indpred");
  }

  /// @param key counted from 0
  public boolean isDescending(int key) {
    return (row.integers("indoption")[key] & DESCENDING) != 0;
  }

  /// @param key counted from 0
  public boolean hasNullsFirst(int key) {
    return (row.integers("indoption")[key] & NULLS_FIRST) != 0;
  }
}
