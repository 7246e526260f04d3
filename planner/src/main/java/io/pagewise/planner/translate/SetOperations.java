package io.pagewise.planner.translate;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.expr.Exprs;
import io.pagewise.executor.expr.Routine;
import io.pagewise.executor.plan.AggregateCall;
import io.pagewise.planner.query.From;
import io.pagewise.planner.relational.PgFilter;
import io.pagewise.planner.relational.PgProject;
import io.pagewise.planner.relational.PgRel;
import io.pagewise.planner.relational.PgStep;
import io.pagewise.planner.relational.PgUnion;
import io.pagewise.planner.relational.Step;
import io.pagewise.planner.scalar.Operators;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.List;

/// Translates UNION, INTERSECT and EXCEPT. The last two count each distinct row on both sides.
final class SetOperations {
  private static final int GENERATE_SERIES_INT8 = 1069;

  private SetOperations() {}

  /// The same rows with exactly these modifiers and collations.
  static PgRel typed(PgRel rel, List<TypeRef> types) {
    return PgProject.of(
        rel,
        Terms.map(
            Terms.columns(types), column -> Terms.substitute(column, Terms.columns(rel.types()))));
  }

  static PgRel combine(From.SetOperation operation, PgRel left, PgRel right, Operators operators) {
    if (operation.operator() == From.SetOperator.UNION) {
      PgRel all = new PgUnion(List.of(left, right));
      return operation.all() ? all : PgStep.distinct(all);
    }
    int width = left.width();
    PgRel marked =
        new PgUnion(
            List.of(marked(left, Exprs.TRUE, Exprs.FALSE), marked(right, Exprs.FALSE, Exprs.TRUE)));
    List<AggregateCall> counts =
        List.of(Groupings.countRows(operators, width), Groupings.countRows(operators, width + 1));
    PgRel counted = new PgStep(marked, new Step.Aggregate(width, counts));
    Expr inLeft = new Expr.Input(width, TypeRef.INT8);
    Expr inRight = new Expr.Input(width + 1, TypeRef.INT8);
    boolean intersect = operation.operator() == From.SetOperator.INTERSECT;
    PgRel result;
    if (operation.all()) {
      Expr copies =
          intersect
              ? new Expr.Extreme(false, List.of(inLeft, inRight), TypeRef.INT8)
              : operators.call("-", inLeft, inRight);
      Routine series = operators.routine(GENERATE_SERIES_INT8);
      Expr repeat =
          new Expr.Call(series, 0, List.of(Terms.bigint(1), copies), 0, false, TypeRef.INT8);
      result = new PgStep(counted, new Step.ProjectSet(List.of(repeat), false));
    } else {
      Expr zero = Terms.bigint(0);
      result =
          PgFilter.of(
              counted,
              List.of(
                  operators.call(">", inLeft, zero),
                  operators.call(intersect ? ">" : "=", inRight, zero)));
    }
    return PgProject.of(result, Terms.columns(left.types()));
  }

  private static PgRel marked(PgRel rel, Expr isLeft, Expr isRight) {
    return PgProject.of(rel, Terms.concat(Terms.columns(rel.types()), List.of(isLeft, isRight)));
  }
}
