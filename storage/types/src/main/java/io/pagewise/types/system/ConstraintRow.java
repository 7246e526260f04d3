package io.pagewise.types.system;

import java.util.List;
import java.util.Optional;

/// A row of `pg_constraint`: a constraint of a table or a domain.
public final class ConstraintRow extends CatalogRow {
  private static final String CATALOG = "pg_constraint";

  private ConstraintRow(SystemRow row) {
    super(row);
  }

  public static Optional<ConstraintRow> find(SystemTables system, int oid) {
    return first(typed(system.where(CATALOG, "oid", oid)));
  }

  public static List<ConstraintRow> ofRelation(SystemTables system, int relation) {
    return typed(system.where(CATALOG, "conrelid", relation));
  }

  /// The foreign keys that point to a table.
  public static List<ConstraintRow> referencing(SystemTables system, int relation) {
    return typed(system.where(CATALOG, "confrelid", relation));
  }

  public static List<ConstraintRow> ofDomain(SystemTables system, int type) {
    return typed(system.where(CATALOG, "contypid", type));
  }

  private static List<ConstraintRow> typed(List<SystemRow> rows) {
    return wrap(rows, ConstraintRow::new);
  }

  public String name() {
    return row.text("conname");
  }

  public ConstraintKind kind() {
    return ConstraintKind.of(row.letter("contype"));
  }

  /// 0 for a domain's.
  public int relation() {
    return row.oid("conrelid");
  }

  /// The index that enforces it, or that a foreign key searches.
  public int index() {
    return row.oid("conindid");
  }

  public int[] attributes() {
    return row.integers("conkey");
  }

  public boolean isDeferrable() {
    return row.bool("condeferrable");
  }

  public boolean isInitiallyDeferred() {
    return row.bool("condeferred");
  }

  public boolean isValidated() {
    return row.bool("convalidated");
  }

  public boolean isNoInherit() {
    return row.bool("connoinherit");
  }

  /// Whether its last column is WITHOUT OVERLAPS or a PERIOD. Always false before 18.
  public boolean hasPeriod() {
    return laterFlag("conperiod");
  }

  public Optional<String> checkTree() {
    return optionalText("conbin");
  }

  public int[] exclusionOperators() {
    return row.integers("conexclop");
  }

  public int referencedRelation() {
    return row.oid("confrelid");
  }

  public int[] referencedAttributes() {
    return row.integers("confkey");
  }

  /// `NO_ACTION` unless it is a foreign key.
  public ReferentialAction onUpdate() {
    return ReferentialAction.of(row.letter("confupdtype"));
  }

  /// `NO_ACTION` unless it is a foreign key.
  public ReferentialAction onDelete() {
    return ReferentialAction.of(row.letter("confdeltype"));
  }

  /// Always true before 18.
  public boolean isEnforced() {
    return !row.has("conenforced") || row.bool("conenforced");
  }

  public boolean isMatchFull() {
    return row.letter("confmatchtype") == 'f';
  }

  /// The columns that ON DELETE SET is limited to, which it can be from 15 on.
  public int[] attributesSetOnDelete() {
    return row.has("confdelsetcols") ? row.integers("confdelsetcols") : new int[0];
  }
}
