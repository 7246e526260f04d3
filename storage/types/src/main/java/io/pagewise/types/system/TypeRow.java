package io.pagewise.types.system;

import java.util.List;
import java.util.Optional;

/// A row of `pg_type`: a type. OIDs that do not apply are 0.
public final class TypeRow extends CatalogRow {
  private static final String CATALOG = "pg_type";

  private TypeRow(SystemRow row) {
    super(row);
  }

  public static Optional<TypeRow> find(SystemTables system, int oid) {
    return first(typed(system.where(CATALOG, "oid", oid)));
  }

  private static List<TypeRow> typed(List<SystemRow> rows) {
    return wrap(rows, TypeRow::new);
  }

  public int oid() {
    return row.oid("oid");
  }

  public String name() {
    return row.text("typname");
  }

  public int namespace() {
    return row.oid("typnamespace");
  }

  public TypeKind kind() {
    return TypeKind.of(row.letter("typtype"));
  }

  /// In bytes; -1 for a varlena, -2 for a C string.
  public int length() {
    return row.integer("typlen");
  }

  public boolean isByValue() {
    return row.bool("typbyval");
  }

  /// The group within which types may be unified. Users can make up letters of their own.
  public char category() {
    return row.letter("typcategory");
  }

  /// Whether others of its category give way to it.
  public boolean isPreferred() {
    return row.bool("typispreferred");
  }

  /// What separates its values in an array's text.
  public char delimiter() {
    return row.letter("typdelim");
  }

  /// The relation that holds the columns of a composite type.
  public int relation() {
    return row.oid("typrelid");
  }

  /// Set for `name` and `point` too, which are no arrays.
  public int elementType() {
    return row.oid("typelem");
  }

  public int arrayType() {
    return row.oid("typarray");
  }

  public int collation() {
    return row.oid("typcollation");
  }

  /// The type right under a domain, which may be another domain.
  public int baseType() {
    return row.oid("typbasetype");
  }

  /// The modifier that a domain gives its base type, or -1.
  public int baseModifier() {
    return row.integer("typtypmod");
  }

  /// Whether it is a domain that forbids NULL.
  public boolean isNotNull() {
    return row.bool("typnotnull");
  }

  /// In bytes.
  public int alignment() {
    return alignment("typalign");
  }

  public int inputFunction() {
    return row.oid("typinput");
  }

  public int outputFunction() {
    return row.oid("typoutput");
  }

  public int subscriptFunction() {
    return row.oid("typsubscript");
  }

  public int sendFunction() {
    return row.oid("typsend");
  }

  /// The types that an input function reads.
  public static List<TypeRow> withInput(SystemTables system, int function) {
    return typed(system.where(CATALOG, "typinput", function));
  }

  public int modifierInputFunction() {
    return row.oid("typmodin");
  }

  public int modifierOutputFunction() {
    return row.oid("typmodout");
  }
}
