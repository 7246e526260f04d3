package io.pagewise.types.system;

import java.util.List;
import java.util.Optional;

/// A catalog of objects that have an OID and a name, for code that treats several of them alike.
public enum ObjectKind {
  RELATION("pg_class", "rel"),
  TYPE("pg_type", "typ"),
  FUNCTION("pg_proc", "pro"),
  OPERATOR("pg_operator", "opr"),
  OPERATOR_CLASS("pg_opclass", "opc"),
  OPERATOR_FAMILY("pg_opfamily", "opf"),
  COLLATION("pg_collation", "coll"),
  CONVERSION("pg_conversion", "con"),
  STATISTICS("pg_statistic_ext", "stx"),
  TEXT_SEARCH_CONFIGURATION("pg_ts_config", "cfg"),
  TEXT_SEARCH_DICTIONARY("pg_ts_dict", "dict"),
  TEXT_SEARCH_PARSER("pg_ts_parser", "prs"),
  TEXT_SEARCH_TEMPLATE("pg_ts_template", "tmpl"),
  SCHEMA("pg_namespace", "nsp"),
  ROLE("pg_authid", "rol"),
  DATABASE("pg_database", "dat"),
  LANGUAGE("pg_language", "lan"),
  /// The one kind without a name.
  LARGE_OBJECT("pg_largeobject_metadata", "lom"),
  TABLESPACE("pg_tablespace", "spc"),
  FOREIGN_DATA_WRAPPER("pg_foreign_data_wrapper", "fdw"),
  SERVER("pg_foreign_server", "srv");

  private final String catalog;
  final String nameColumn;
  final String namespaceColumn;
  final String ownerColumn;
  final String grantsColumn;

  /// @param prefix what the names of the catalog's columns start with
  ObjectKind(String catalog, String prefix) {
    this.catalog = catalog;
    nameColumn = prefix + "name";
    namespaceColumn = prefix + "namespace";
    ownerColumn = prefix.equals("dat") ? "datdba" : prefix + "owner";
    grantsColumn = prefix + "acl";
  }

  public List<ObjectRow> all(SystemTables system) {
    return typed(system.all(catalog));
  }

  public Optional<ObjectRow> find(SystemTables system, int oid) {
    return CatalogRow.first(typed(system.where(catalog, "oid", oid)));
  }

  /// An object that a row refers to, and which must therefore exist.
  public ObjectRow get(SystemTables system, int oid) {
    return new ObjectRow(this, CatalogRow.required(system, catalog, "oid", oid));
  }

  /// The objects of a name, in all schemas.
  public List<ObjectRow> named(SystemTables system, String name) {
    return typed(system.where(catalog, nameColumn, name));
  }

  private List<ObjectRow> typed(List<SystemRow> rows) {
    return CatalogRow.wrap(rows, row -> new ObjectRow(this, row));
  }
}
