package io.pagewise.optimizer.translate;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.SubqueryRef;
import io.pagewise.sql.query.WindowRef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Visits the FROM items and expression nodes of a query and of all queries nested in it.
final class QueryWalk {
  private final Consumer<From> items;
  private final Consumer<Expr> nodes;

  private QueryWalk(Consumer<From> items, Consumer<Expr> nodes) {
    this.items = items;
    this.nodes = nodes;
  }

  static void visit(Query query, Consumer<From> items, Consumer<Expr> nodes) {
    new QueryWalk(items, nodes).query(query);
  }

  /// The columns that an expression reads, less those of its own subqueries.
  static List<ColumnRef> freeColumns(Expr term) {
    var own = new HashSet<Integer>();
    var columns = new ArrayList<ColumnRef>();
    Consumer<From> items =
        item -> {
          if (item instanceof From.Source source) {
            own.add(source.id());
          }
        };
    Consumer<Expr> nodes =
        node -> {
          if (node instanceof SubqueryRef subquery) {
            own.add(subquery.id());
          } else if (node instanceof ColumnRef column) {
            columns.add(column);
          }
        };
    new QueryWalk(items, nodes).expression(term);
    columns.removeIf(column -> own.contains(column.source()));
    return columns;
  }

  /// The outputs and the keys of ORDER BY and DISTINCT ON, which are all computed at one stage.
  static List<Expr> results(Query query) {
    List<Expr> results = Terms.map(query.outputs(), Query.Output::value);
    query.orderBy().forEach(key -> results.add(key.value()));
    query.distinctOn().forEach(key -> results.add(key.value()));
    return results;
  }

  private void query(Query query) {
    query.with().forEach(table -> query(table.query()));
    query.from().forEach(this::item);
    if (query.grouping() != null) {
      query.grouping().keys().forEach(this::expression);
    }
    results(query).forEach(this::expression);
    expression(query.where());
    expression(query.having());
    expression(query.offset());
    expression(query.limit());
  }

  private void item(From item) {
    items.accept(item);
    switch (item) {
      case From.Table _, From.CommonTableUse _ -> {}
      case From.Nested nested -> query(nested.query());
      case From.Values values -> values.rows().forEach(row -> row.forEach(this::expression));
      case From.Held _ -> {}
      case From.Changes changes -> changes.scan().arguments().forEach(this::expression);
      case From.Functions functions -> functions.calls().forEach(this::expression);
      case From.SetOperation operation -> {
        query(operation.left());
        query(operation.right());
      }
      case From.Join join -> {
        item(join.left());
        item(join.right());
        expression(join.condition());
      }
    }
  }

  private void expression(@Nullable Expr term) {
    if (term == null) {
      return;
    }
    Exprs.visit(
        term,
        node -> {
          nodes.accept(node);
          if (node instanceof SubqueryRef subquery) {
            query(subquery.query());
          } else if (node instanceof WindowRef window) {
            expression(window.frame().start().offset());
            expression(window.frame().end().offset());
          }
        });
  }
}
