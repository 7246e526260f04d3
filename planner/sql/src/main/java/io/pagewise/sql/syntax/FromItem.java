package io.pagewise.sql.syntax;

import io.pagewise.engine.plan.JoinKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An item of a FROM clause, as written.
public sealed interface FromItem {
  /// @param asOf the point of FOR SYSTEM_TIME
  record Table(
      List<String> name,
      boolean only,
      @Nullable Expression asOf,
      @Nullable Alias alias,
      @Nullable Sample sample,
      int position)
      implements FromItem {
    public Table(List<String> name, boolean only, int position) {
      this(name, only, null, null, null, position);
    }
  }

  /// TABLESAMPLE, with the `seed` of REPEATABLE.
  record Sample(
      List<String> method, List<Expression> arguments, @Nullable Expression seed, int position) {}

  record Subquery(QueryExpression query, boolean lateral, @Nullable Alias alias, int position)
      implements FromItem {}

  /// One function, or several in `ROWS FROM (...)`.
  record Functions(List<TableFunction> functions, boolean ordinality, @Nullable Alias alias)
      implements FromItem {}

  /// @param columns the column definition list of a function that returns `record`
  record TableFunction(Expression call, List<ColumnDefinition> columns) {}

  record ColumnDefinition(String name, TypeName type, List<String> collation) {}

  /// @param usingAlias the name after `USING (...) AS`
  record Join(
      JoinKind kind,
      FromItem left,
      FromItem right,
      boolean natural,
      List<String> using,
      @Nullable String usingAlias,
      @Nullable Expression on,
      @Nullable Alias alias)
      implements FromItem {

    public Join named(Alias name) {
      return new Join(kind, left, right, natural, using, usingAlias, on, name);
    }
  }

  record Alias(String name, List<String> columns) {}
}
