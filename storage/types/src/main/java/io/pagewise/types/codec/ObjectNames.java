package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.SystemTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Finds objects that live in schemas by their names, and names them, under one search path.
public record ObjectNames(SystemTables system, List<Integer> searchPath, boolean quotesAll) {
  public ObjectNames(SystemTables system, List<Integer> searchPath) {
    this(system, searchPath, false);
  }

  public static ObjectNames of(SystemTables system, TypeSettings settings) {
    return new ObjectNames(system, settings.searchPath(), settings.quotesAll());
  }

  /// The objects that a name, with or without a schema, can mean. Hidden ones are left out.
  public List<ObjectRow> find(ObjectKind kind, List<String> name) {
    if (name.isEmpty()) {
      throw Identifiers.invalidName();
    }
    if (name.size() > 3) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR,
          "improper qualified name (too many dotted names): " + String.join(".", name));
    }
    if (name.size() == 3 && !name.getFirst().equals(system.database().name())) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "cross-database references are not implemented: " + String.join(".", name));
    }
    List<Integer> schemas =
        name.size() == 1 ? searchPath : List.of(schema(name.get(name.size() - 2)));
    List<ObjectRow> named = kind.named(system, name.getLast());
    Map<List<Integer>, ObjectRow> visible = new LinkedHashMap<>();
    for (int schema : schemas) {
      for (ObjectRow row : named) {
        if (row.namespace() == schema && row.isUsableIn(system)) {
          visible.putIfAbsent(row.signature(), row);
        }
      }
    }
    return List.copyOf(visible.values());
  }

  /// The OID of a schema. Raises 3F000.
  public int schema(String name) {
    List<ObjectRow> rows = ObjectKind.SCHEMA.named(system, name);
    if (rows.isEmpty()) {
      throw new PagewiseException(
          SqlState.INVALID_SCHEMA_NAME, "schema \"%s\" does not exist".formatted(name));
    }
    return rows.getFirst().oid();
  }

  /// Whether the object's name finds it without a schema.
  public boolean isVisible(ObjectRow row) {
    return namesakes(row).stream().anyMatch(other -> other.oid() == row.oid());
  }

  /// All that the object's name finds without a schema.
  List<ObjectRow> namesakes(ObjectRow row) {
    return find(row.kind(), List.of(row.name()));
  }

  /// The quoted name, with its schema if the search path would not find it.
  public String format(ObjectRow row) {
    return isVisible(row) ? unqualified(row) : qualified(row);
  }

  public String qualified(ObjectRow row) {
    return ObjectKind.SCHEMA
            .find(system, row.namespace())
            .map(schema -> quote(schema.name()) + ".")
            .orElse("")
        + unqualified(row);
  }

  private String unqualified(ObjectRow row) {
    String name = row.name();
    return row.kind() == ObjectKind.OPERATOR ? name : quote(name);
  }

  public String quote(String name) {
    return quotesAll
        ? '"' + name.replace("\"", "\"\"") + '"'
        : Identifiers.quote(name, system.majorVersion());
  }
}
