package io.pagewise.pages.change;

import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// The tables that a name means over time: the one that has it at a chosen moment, whatever it was
/// called before, and any that had it when it was changed. Their partitions and heirs count too.
/// For one thread.
public final class TableFilter {
  public static final TableFilter ALL = new TableFilter("", List.of(), "", 0);

  private final String written;
  private final List<String> schemas;
  private final String name;
  private final int oid;
  private boolean found;

  private TableFilter(String written, List<String> schemas, String name, int oid) {
    this.written = written;
    this.schemas = schemas;
    this.name = name;
    this.oid = oid;
    this.found = oid != 0 || name.isEmpty();
  }

  /// @param written as SQL writes it, with or without its schema
  /// @param searchPath the schemas in which to look for a name without one
  public static TableFilter of(String written, Catalog catalog, List<String> searchPath) {
    List<String> parts = Identifiers.split(written, '.');
    if (parts.isEmpty() || parts.size() > 2) {
      throw new PagewiseException(
              SqlState.INVALID_NAME, "\"" + written + "\" is not the name of a table")
          .withHint("Write it as table or schema.table.");
    }
    List<String> schemas = parts.size() == 2 ? List.of(parts.getFirst()) : searchPath;
    for (String schema : schemas) {
      for (ObjectRow row : ObjectKind.SCHEMA.named(catalog.system(), schema)) {
        Relation relation = catalog.findRelation(row.oid(), parts.getLast()).orElse(null);
        if (relation != null) {
          requireLogged(relation.row());
          return new TableFilter(written, List.of(schema), parts.getLast(), relation.oid());
        }
      }
    }
    return new TableFilter(written, schemas, parts.getLast(), 0);
  }

  private static void requireLogged(ClassRow row) {
    if (!TableVersion.isReported(row)) {
      throw new PagewiseException(
              SqlState.WRONG_OBJECT_TYPE,
              "\"" + row.name() + "\" is not an ordinary or partitioned table")
          .withHint("Changes are kept for those alone, and not for system catalogs.");
    }
    if (!row.isPermanent()) {
      throw new PagewiseException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "table \"" + row.name() + "\" is unlogged, so WAL does not have its changes");
    }
  }

  boolean accepts(TableVersion table) {
    if (name.isEmpty()) {
      return true;
    }
    for (TableName each : table.lineage()) {
      if (each.oid() == oid || (each.name().equals(name) && schemas.contains(each.schema()))) {
        found = true;
        return true;
      }
    }
    return false;
  }

  /// Raises 42P01 if no table has had the name, in the range that was read or at its end.
  void requireFound(Supplier<Optional<Catalog>> atEnd) {
    if (!found && atEnd.get().filter(catalog -> of(written, catalog, schemas).found).isEmpty()) {
      throw new PagewiseException(
              SqlState.UNDEFINED_TABLE,
              "relation \"" + written + "\" does not exist, and did not in that range")
          .withHint("Add its schema, and put a name with capitals in double quotes.");
    }
  }
}
