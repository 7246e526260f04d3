package io.pagewise.routines;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.optimizer.Plan;
import io.pagewise.sql.bind.definition.PlainBodies;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.query.Query;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A query that is ready to run on the variables of a call. One that is a plain expression needs no
/// plan.
final class CompiledSql {
  private final Statements statements;
  private final BoundQuery bound;
  private final List<TypeRef> types;
  private final List<String> names;
  private final @Nullable Evaluator expression;
  private @Nullable Plan plan;

  /// What the untyped variables that it reads held when it was bound: see [Locals#shape].
  final Map<Integer, List<?>> shapes = new HashMap<>();

  CompiledSql(Statements statements, BoundQuery bound, QueryContext context) {
    this.statements = statements;
    this.bound = bound;
    Query query = bound.query();
    types = query.types();
    names = query.outputs().stream().map(Query.Output::name).toList();
    expression =
        PlainBodies.isExpression(query)
            ? Interpreter.prepare(
                Exprs.rewrite(
                    query.outputs().getFirst().value(),
                    part ->
                        part instanceof Expr.Parameter(int slot, TypeRef type)
                            ? new Expr.Input(slot, type)
                            : part),
                context)
            : null;
  }

  /// A row of its columns that are all NULL.
  RowValue blank() {
    return row(new Object[types.size()]);
  }

  private RowValue row(@Nullable Object[] fields) {
    return new RowValue(Oids.RECORD, types, names, fields);
  }

  /// Hands over rows for as long as `out` wants more.
  void run(@Nullable Object[] values, QueryContext outer, Predicate<RowValue> out) {
    if (expression != null) {
      var _ = out.test(row(new @Nullable Object[] {expression.evaluate(values)}));
      return;
    }
    if (plan == null || !plan.reusable()) {
      plan = statements.plan(bound);
    }
    outer
        .session()
        .planRunner()
        .runInside(
            outer,
            plan.root(),
            Arrays.asList(values.clone()),
            batch -> {
              boolean more = true;
              for (int i = 0; more && i < batch.size(); i++) {
                more = out.test(row(batch.row(i)));
              }
              return more;
            });
  }

  /// The one value that it gives, or NULL for no row.
  Typed value(@Nullable Object[] values, QueryContext outer) {
    if (expression != null) {
      return new Typed(expression.evaluate(values), types.getFirst());
    }
    if (types.size() != 1) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "query returned " + types.size() + " columns");
    }
    List<RowValue> rows = new ArrayList<>();
    run(values, outer, row -> rows.add(row) && rows.size() < 2);
    if (rows.size() > 1) {
      throw new PagewiseException(
          SqlState.CARDINALITY_VIOLATION, "query returned more than one row");
    }
    return Typed.field(rows.isEmpty() ? blank() : rows.getFirst(), 0);
  }
}
