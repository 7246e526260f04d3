package io.pagewise.sql.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A statement about a temporary table or view, read in full.
public sealed interface Change {
  enum OnCommit {
    PRESERVE,
    DELETE,
    DROP
  }

  /// @param serial whether it counts by itself
  record Column(
      String name, TypeName type, boolean notNull, @Nullable Expression initial, boolean serial) {}

  /// @param uniqueKeys those of PRIMARY KEY and UNIQUE
  record CreateTable(
      boolean ifAbsent,
      List<Column> columns,
      List<List<String>> uniqueKeys,
      List<Expression> checks,
      OnCommit onCommit)
      implements Change {}

  /// @param tag what it reports if it is not to have the query's rows, or else null
  record CreateAs(
      boolean ifAbsent,
      List<String> columns,
      QueryExpression query,
      OnCommit onCommit,
      @Nullable String tag)
      implements Change {}

  record CreateView(boolean replace, List<String> columns, QueryExpression query)
      implements Change {}

  /// @param source null for DEFAULT VALUES
  record Insert(List<String> columns, @Nullable QueryExpression source) implements Change {}

  record CopyIn(List<String> columns, List<Statement.Option> options) implements Change {}

  /// UPDATE, or without `values`, DELETE.
  ///
  /// @param from the table, and the items of FROM or USING
  record Alter(Map<String, Expression> values, List<FromItem> from, @Nullable Expression where)
      implements Change {}

  record Drop(List<List<String>> names, boolean views, boolean ifPresent, boolean cascade)
      implements Change {}

  record Truncate(List<List<String>> names) implements Change {}

  /// CREATE INDEX, ANALYZE and VACUUM, which such a table does without.
  record Upkeep() implements Change {}
}
