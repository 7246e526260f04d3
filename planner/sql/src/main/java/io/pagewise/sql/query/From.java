package io.pagewise.sql.query;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An item of a FROM clause. Any item may read the columns of earlier items and of outer queries.
public sealed interface From {
  /// An item with columns of its own. Ids are unique in a statement.
  sealed interface Source extends From {
    int id();
  }

  /// A table, partitioned table, materialized view or sequence. Its columns go by attribute number.
  ///
  /// @param point the position of its snapshot, or 0 for the query's own
  record Table(int id, int relation, boolean only, String alias, long point) implements Source {
    /// The catalog that describes it, given that of the query.
    public Catalog in(Catalog ofQuery) {
      return point == 0 ? ofQuery : ofQuery.at(point);
    }
  }

  /// `pagewise.transactions` or `pagewise.changes`. Its columns are all those of the scan's kind.
  record Changes(int id, ChangeScan scan) implements Source {}

  /// A temporary table.
  record Held(int id, HeldScan scan) implements Source {}

  /// An item whose rows and columns are those of a query.
  sealed interface Nested extends Source {
    Query query();
  }

  record Subquery(int id, Query query) implements Nested {}

  /// A `security_barrier` view. Only leakproof conditions may see the rows that it leaves out.
  record Barrier(int id, Query query) implements Nested {}

  /// The body of a `SECURITY DEFINER` function, of which the caller learns nothing but its result.
  ///
  /// @param rows the estimate that the function declares
  record DefinerBody(int id, Query query, String function, double rows) implements Nested {}

  record CommonTableUse(int id, int commonTable) implements Source {}

  record Values(int id, List<List<Expr>> rows, List<TypeRef> types) implements Source {}

  /// Functions side by side: a column for each call, then the ordinality. A call that returns rows
  /// is one column, whose fields are read with `Expr.Field`.
  record Functions(int id, List<Expr> calls, boolean ordinality) implements Source {}

  /// Both sides already yield `types`.
  record SetOperation(
      int id, SetOperator operator, boolean all, Query left, Query right, List<TypeRef> types)
      implements Source {}

  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /// `kind` is INNER, LEFT, RIGHT or FULL. A cross join has no condition.
  record Join(JoinKind kind, From left, From right, @Nullable Expr condition) implements From {}
}
