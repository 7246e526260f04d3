package io.pagewise.planner.query;

import io.pagewise.executor.expr.Expr;
import io.pagewise.storage.type.TypeRef;
import java.util.List;

/// `GROUPING(...)` over keys of the query's grouping.
public record GroupingRef(List<Expr> children) implements Expr.Unplanned {
  @Override
  public TypeRef type() {
    return TypeRef.INT4;
  }

  @Override
  public Expr withChildren(List<Expr> children) {
    return new GroupingRef(children);
  }
}
