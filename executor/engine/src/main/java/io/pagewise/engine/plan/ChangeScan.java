package io.pagewise.engine.plan;

import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Reads what was committed between two points, in order.
///
/// @param arguments one for each of the kind's parameters. A point is `text`, `timestamptz` or
///   `pg_lsn`, and NULL for its default.
/// @param columns the places of those to emit among the kind's columns, after which comes the
///   ordinality
/// @param toJsonb turns a value into `jsonb`
/// @param bypassesRowSecurity whether the role may see the rows of a table that has policies
public record ChangeScan(
    Kind kind,
    List<Expr> arguments,
    List<Integer> columns,
    Routine toJsonb,
    boolean bypassesRowSecurity)
    implements PlanNode.Leaf {
  public record Field(String name, TypeRef type) {}

  public enum Kind {
    TRANSACTIONS,
    CHANGES;

    /// Its function's name in the schema `pagewise`.
    public String function() {
      return name().toLowerCase(Locale.ROOT);
    }

    public List<String> parameters() {
      return this == CHANGES ? List.of("table", "since", "until") : List.of("since", "until");
    }

    public List<Field> fields() {
      var fields =
          new ArrayList<>(
              List.of(
                  new Field("xid", TypeRef.INT8),
                  new Field("commit_time", TypeRef.of(Oids.TIMESTAMPTZ)),
                  new Field("commit_lsn", TypeRef.of(Oids.PG_LSN))));
      fields.addAll(
          this == CHANGES
              ? List.of(
                  new Field("op", TypeRef.TEXT),
                  new Field("old", TypeRef.of(Oids.JSONB)),
                  new Field("new", TypeRef.of(Oids.JSONB)))
              : List.of(
                  new Field("schema_name", TypeRef.TEXT),
                  new Field("table_name", TypeRef.TEXT),
                  new Field("inserted", TypeRef.INT8),
                  new Field("updated", TypeRef.INT8),
                  new Field("deleted", TypeRef.INT8),
                  new Field("ddl", TypeRef.TEXT)));
      fields.add(new Field("ordinality", TypeRef.INT8));
      return fields;
    }
  }

  public List<Field> fields() {
    return columns.stream().map(kind.fields()::get).toList();
  }

  @Override
  public List<TypeRef> types() {
    return fields().stream().map(Field::type).toList();
  }

  public ChangeScan with(List<Expr> newArguments, List<Integer> newColumns) {
    return new ChangeScan(kind, newArguments, newColumns, toJsonb, bypassesRowSecurity);
  }
}
