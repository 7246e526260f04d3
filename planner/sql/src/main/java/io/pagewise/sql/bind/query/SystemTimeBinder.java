package io.pagewise.sql.bind.query;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.change.Points;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.RelationKind;
import java.util.List;

/// Finds the table that `FOR SYSTEM_TIME AS OF` means.
public final class SystemTimeBinder {
  /// @param catalog that of the point
  record Found(Catalog catalog, Relation relation) {}

  private final Catalog catalog;
  private final SessionState session;
  private final ExpressionGrammar expressions;
  private final Names names;
  private final Access access;
  private final Coercion coercion;

  public SystemTimeBinder(
      Catalog catalog,
      SessionState session,
      ExpressionGrammar expressions,
      Names names,
      Access access,
      Coercion coercion) {
    this.catalog = catalog;
    this.session = session;
    this.expressions = expressions;
    this.names = names;
    this.access = access;
    this.coercion = coercion;
  }

  Found bind(FromItem.Table table, Expression written) {
    access.past("use FOR SYSTEM_TIME");
    Expr value = coercion.typed(expressions.bind(written, Clause.HISTORY));
    int type = value.type().oid();
    if (!(value instanceof Expr.Constant constant)
        || constant.value() == null
        || !(type == Oids.TEXT || Points.isPointType(type))) {
      throw Faults.at(
              written.start(),
              SqlState.FEATURE_NOT_SUPPORTED,
              "the point of FOR SYSTEM_TIME AS OF must be a literal")
          .withHint(
              "The table's columns depend on it. Write it in quotes, or use set_config('pagewise.as_of', ...).");
    }
    Catalog then =
        Faults.placed(
            written.start(),
            () ->
                session
                    .visit(Points.of(requireNonNull(constant.value()), type))
                    .catalogOf(catalog.database()));
    Relation relation = relation(table, then);
    if (relation.kind() == RelationKind.VIEW) {
      throw PagewiseException.unsupported("FOR SYSTEM_TIME on a view")
          .at(table.position())
          .withHint("Use it on the view's tables, or SET pagewise.as_of.");
    }
    return new Found(then, relation);
  }

  /// The one that had the name then, or else the one that has it now.
  private Relation relation(FromItem.Table table, Catalog then) {
    List<String> name = table.name();
    names.checkQualifiers(name, 3, table.position());
    return (name.size() == 1 ? session.schemaNames() : List.of(name.get(name.size() - 2)))
        .stream()
            .flatMap(schema -> ObjectKind.SCHEMA.named(then.system(), schema).stream())
            .flatMap(schema -> then.findRelation(schema.oid(), name.getLast()).stream())
            .findFirst()
            .or(
                () ->
                    ClassRow.find(then.system(), names.relation(name, table.position()).oid())
                        .map(row -> then.relation(row.oid())))
            .orElseThrow(
                () ->
                    Faults.at(
                        table.position(),
                        SqlState.UNDEFINED_TABLE,
                        "relation \"" + String.join(".", name) + "\" did not exist at that point"));
  }
}
