package io.pagewise.executor.runtime;

import io.pagewise.executor.expr.Expr;
import org.jspecify.annotations.Nullable;

/// Runs subqueries for the expression evaluator, which sits below the operators.
public interface SubplanRunner {
  /// See [QueryContext#evaluateSubplan].
  @Nullable Object evaluate(Expr.Subplan subplan, @Nullable Object[] row, QueryContext context);
}
