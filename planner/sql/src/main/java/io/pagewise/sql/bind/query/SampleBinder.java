package io.pagewise.sql.bind.query;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.sql.bind.definition.Relations;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.FunctionCalls;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.RelationKind;
import java.util.List;

/// TABLESAMPLE, as a condition on each row's place in its file.
public final class SampleBinder {
  private final Ids ids;
  private final ExpressionGrammar expressions;
  private final Coercion coercion;
  private final FunctionCalls functions;

  public SampleBinder(
      Ids ids, ExpressionGrammar expressions, Coercion coercion, FunctionCalls functions) {
    this.ids = ids;
    this.expressions = expressions;
    this.coercion = coercion;
    this.functions = functions;
  }

  public From bind(FromItem.Sample sample, Relation relation, Relations.Open open) {
    if (!relation.kind().isTable() && relation.kind() != RelationKind.MATERIALIZED_VIEW) {
      throw misplaced(sample);
    }
    String method = sample.method().getLast();
    if (!method.equals("system") && !method.equals("bernoulli")) {
      throw Faults.at(
          sample.position(),
          SqlState.UNDEFINED_OBJECT,
          "tablesample method " + String.join(".", sample.method()) + " does not exist");
    }
    if (sample.arguments().size() != 1) {
      throw Faults.at(
          sample.position(),
          SqlState.INVALID_TABLESAMPLE_ARGUMENT,
          "tablesample method %s requires 1 argument, not %d"
              .formatted(method, sample.arguments().size()));
    }
    Expr percent =
        coercion.require(
            expressions.bind(sample.arguments().getFirst(), Clause.FROM_FUNCTION),
            Oids.FLOAT4,
            "TABLESAMPLE");
    Expr seed =
        sample.seed() == null
            ? functions.builtin("random")
            : coercion.require(
                expressions.bind(sample.seed(), Clause.FROM_FUNCTION), Oids.FLOAT8, "REPEATABLE");
    // The arguments are computed once, as the only row of the join's other side.
    int id = ids.nextSource();
    var arguments =
        new From.Values(id, List.of(List.of(percent, seed)), List.of(percent.type(), seed.type()));
    Expr chosen =
        Calls.syntax(
            "sql_table_sample",
            false,
            TypeRef.BOOL,
            List.of(
                open.read(SystemColumns.CTID),
                new Expr.Constant(method.equals("bernoulli"), TypeRef.BOOL),
                new ColumnRef(id, 1, percent.type()),
                new ColumnRef(id, 2, seed.type())));
    return new From.Join(JoinKind.INNER, open.source(), arguments, chosen);
  }

  static PagewiseException misplaced(FromItem.Sample sample) {
    return Faults.at(
        sample.position(),
        SqlState.FEATURE_NOT_SUPPORTED,
        "TABLESAMPLE clause can only be applied to tables and materialized views");
  }
}
