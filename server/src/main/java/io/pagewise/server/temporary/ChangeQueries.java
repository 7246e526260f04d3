package io.pagewise.server.temporary;

import static java.util.Objects.requireNonNull;

import io.pagewise.sql.bind.context.TemporaryRelations;
import io.pagewise.sql.syntax.Change;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.sql.syntax.WindowDefinition;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The query whose rows a statement writes into a temporary table. It has the table's columns, then
/// the results of its checks, and for UPDATE and DELETE the number of the old row.
final class ChangeQueries {
  private static final String SOURCE = "\0source";
  private static final Expression NULL = new Expression.Literal(Expression.LiteralKind.NULL, "", 0);

  private final TemporaryTable table;

  ChangeQueries(TemporaryTable table) {
    this.table = table;
  }

  static QueryExpression all(String name) {
    var star = new QueryExpression.Target(new Expression.Name(List.of(), true, 0), null);
    return QueryExpression.select(List.of(star), List.of(temporary(name)));
  }

  private static FromItem temporary(String name) {
    return new FromItem.Table(List.of("pg_temp", name), false, 0);
  }

  private static Expression name(String... parts) {
    return new Expression.Name(List.of(parts), false, 0);
  }

  /// @param width the number of columns of a query
  QueryExpression insert(Change.Insert insert, ToIntFunction<QueryExpression> width) {
    QueryExpression source = insert.source();
    List<TemporaryTable.Column> given = List.of();
    List<FromItem> from = List.of();
    if (source != null) {
      int count =
          source.body() instanceof QueryExpression.Values(var rows)
              ? rows.getFirst().size()
              : width.applyAsInt(source);
      given = table.columns(insert.columns());
      if (count > given.size() || (count < given.size() && !insert.columns().isEmpty())) {
        throw new PagewiseException(
            SqlState.SYNTAX_ERROR,
            "INSERT has %d values for %d columns".formatted(count, given.size()));
      }
      given = given.subList(0, count);
      var alias =
          new FromItem.Alias(SOURCE, given.stream().map(TemporaryTable.Column::name).toList());
      from = List.of(new FromItem.Subquery(typed(source, given), false, alias, 0));
    }
    List<QueryExpression.Target> values = new ArrayList<>();
    for (TemporaryTable.Column column : table.columns()) {
      values.add(
          target(column, given.contains(column) ? name(SOURCE, column.name()) : omitted(column)));
    }
    return checked(QueryExpression.select(values, from), List.of());
  }

  /// Untyped literals and parameters take the types of their columns.
  private QueryExpression typed(QueryExpression source, List<TemporaryTable.Column> columns) {
    QueryExpression.Body body =
        switch (source.body()) {
          case QueryExpression.Values(var rows) ->
              new QueryExpression.Values(rows.stream().map(row -> typed(row, columns)).toList());
          case QueryExpression.Select select when select.targets().size() == columns.size() ->
              select.withTargets(
                  IntStream.range(0, columns.size())
                      .mapToObj(i -> typed(select.targets().get(i), columns.get(i)))
                      .toList());
          default -> source.body();
        };
    return new QueryExpression(
        source.with(), body, source.orderBy(), source.offset(), source.limit(), source.withTies());
  }

  private List<Expression> typed(List<Expression> row, List<TemporaryTable.Column> columns) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> i < columns.size() ? target(columns.get(i), row.get(i)).value() : row.get(i))
        .toList();
  }

  private QueryExpression.Target typed(
      QueryExpression.Target written, TemporaryTable.Column column) {
    return written.value() instanceof Expression.Literal
            || written.value() instanceof Expression.Parameter
        ? new QueryExpression.Target(target(column, written.value()).value(), written.alias())
        : written;
  }

  private QueryExpression.Target target(TemporaryTable.Column column, Expression written) {
    Expression value = written;
    if (written instanceof Expression.ValueFunction word && word.name().equals("default")) {
      if (column.serial()) {
        throw PagewiseException.unsupported("DEFAULT for a serial column of a temporary table")
            .withHint("Leave the column out.");
      }
      value = omitted(column);
    }
    return new QueryExpression.Target(
        new Expression.Assigned(value, column.name(), column.type()), column.name());
  }

  private Expression omitted(TemporaryTable.Column column) {
    if (!column.serial()) {
      return column.initial() != null ? column.initial() : NULL;
    }
    Expression number =
        new Expression.Call(
            List.of("pg_catalog", "row_number"),
            List.of(),
            List.of(),
            false,
            Expression.Aggregation.NONE,
            new WindowDefinition(null, false, List.of(), List.of(), null, 0),
            0);
    Expression last =
        new Expression.Literal(Expression.LiteralKind.NUMBER, table.counter().toString(), 0);
    return new Expression.Operation(List.of("pg_catalog", "+"), number, last, 0);
  }

  QueryExpression alter(Change.Alter alter) {
    String alias = requireNonNull(((FromItem.Table) alter.from().getFirst()).alias()).name();
    table.columns(List.copyOf(alter.values().keySet()));
    List<QueryExpression.Target> values = new ArrayList<>();
    for (TemporaryTable.Column column : table.columns()) {
      values.add(
          target(column, alter.values().getOrDefault(column.name(), name(alias, column.name()))));
    }
    values.add(
        new QueryExpression.Target(
            name(alias, TemporaryRelations.ROW_NUMBER), TemporaryRelations.ROW_NUMBER));
    var select =
        new QueryExpression.Select(
            false,
            List.of(),
            values,
            alter.from(),
            alter.where(),
            List.of(),
            false,
            null,
            Map.of());
    return checked(QueryExpression.of(select), List.of(name(TemporaryRelations.ROW_NUMBER)));
  }

  private QueryExpression checked(QueryExpression rows, List<Expression> further) {
    List<QueryExpression.Target> outputs =
        Stream.of(
                table.columns().stream().map(column -> name(column.name())),
                table.checks().stream()
                    .<Expression>map(check -> new Expression.BooleanTest(check, false, true, 0)),
                further.stream())
            .flatMap(part -> part)
            .map(value -> new QueryExpression.Target(value, null))
            .toList();
    return QueryExpression.select(
        outputs,
        List.of(
            new FromItem.Subquery(rows, false, new FromItem.Alias(table.name(), List.of()), 0)));
  }

  /// The keys that several rows have.
  QueryExpression duplicates(UniqueKey key) {
    List<Expression> columns = key.columns.stream().map(ChangeQueries::name).toList();
    Expression row = new Expression.Row(columns, true, 0);
    Expression several =
        new Expression.Operation(
            List.of("pg_catalog", ">"),
            Expression.Call.builtin("count", 0, columns.getFirst()),
            new Expression.Literal(Expression.LiteralKind.NUMBER, "1", 0),
            0);
    return QueryExpression.of(
        new QueryExpression.Select(
            false,
            List.of(),
            List.of(
                new QueryExpression.Target(
                    new Expression.Cast(row, TypeName.builtin("text", 0), 0), null)),
            List.of(temporary(table.name())),
            new Expression.NullTest(row, true, 0),
            List.of(new QueryExpression.GroupKeys(columns)),
            false,
            several,
            Map.of()));
  }
}
