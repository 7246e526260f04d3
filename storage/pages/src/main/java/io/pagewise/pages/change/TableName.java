package io.pagewise.pages.change;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ObjectKind;

/// A table, by what it was called at one moment.
public record TableName(int oid, String schema, String name) {
  static TableName of(Catalog catalog, int oid) {
    ClassRow row = ClassRow.get(catalog.system(), oid);
    return new TableName(
        oid, ObjectKind.SCHEMA.get(catalog.system(), row.namespace()).name(), row.name());
  }

  /// As SQL writes it.
  @Override
  public String toString() {
    return Identifiers.quote(schema) + "." + Identifiers.quote(name);
  }
}
