package io.pagewise.sql.syntax;

import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Query;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A query as written: a body, and the clauses that any body may have.
public record QueryExpression(
    @Nullable With with,
    Body body,
    List<SortItem> orderBy,
    @Nullable Expression offset,
    @Nullable Expression limit,
    boolean withTies) {

  public static QueryExpression of(Body body) {
    return new QueryExpression(null, body, List.of(), null, null, false);
  }

  /// `SELECT targets FROM from`.
  public static QueryExpression select(List<Target> targets, List<FromItem> from) {
    return of(new Select(false, List.of(), targets, from, null, List.of(), false, null, Map.of()));
  }

  /// Whether it is nothing but its body.
  public boolean bare() {
    return with == null && orderBy.isEmpty() && offset == null && limit == null;
  }

  public sealed interface Body {}

  public record Select(
      boolean distinct,
      List<Expression> distinctOn,
      List<Target> targets,
      List<FromItem> from,
      @Nullable Expression where,
      List<GroupItem> groupBy,
      boolean groupDistinct,
      @Nullable Expression having,
      Map<String, WindowDefinition> windows)
      implements Body {
    public Select withTargets(List<Target> others) {
      return new Select(
          distinct, distinctOn, others, from, where, groupBy, groupDistinct, having, windows);
    }
  }

  public record Values(List<List<Expression>> rows) implements Body {}

  public record SetOperation(
      From.SetOperator operator, boolean all, QueryExpression left, QueryExpression right)
      implements Body {}

  public record Target(Expression value, @Nullable String alias) {}

  public sealed interface GroupItem {}

  /// One expression, several in parentheses, or `()`.
  public record GroupKeys(List<Expression> keys) implements GroupItem {}

  public record Rollup(List<GroupKeys> items) implements GroupItem {}

  public record Cube(List<GroupKeys> items, int position) implements GroupItem {}

  public record GroupingSets(List<GroupItem> items) implements GroupItem {}

  public record With(boolean recursive, List<WithQuery> queries) {}

  public record WithQuery(
      String name,
      List<String> columns,
      Query.Materialize materialize,
      QueryExpression query,
      @Nullable Search search,
      @Nullable Cycle cycle,
      int position) {}

  public record Search(boolean breadthFirst, List<String> columns, String sequence, int position) {}

  public record Cycle(
      List<String> columns,
      String mark,
      Expression marked,
      Expression unmarked,
      String path,
      int position) {}
}
