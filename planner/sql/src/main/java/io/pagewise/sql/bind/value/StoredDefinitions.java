package io.pagewise.sql.bind.value;

import io.pagewise.engine.plan.Expr;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.stored.StoredTrees;

/// SQL that the catalog keeps, such as a function's body or a domain's check. Any cast or call can
/// lead to some, and it can hold any construct in turn.
public interface StoredDefinitions {
  /// The body of a SQL function in place of its call, or the call if that cannot be.
  Expr inline(CatalogFunction function, Expr.Call call);

  StoredTrees trees();

  /// The query of a view.
  Query view(Relation view);
}
