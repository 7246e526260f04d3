package io.pagewise.sql.query;

import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.plan.WindowFrame;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Rebuilds a typed tree, subqueries included. As it stands it copies; subclasses change or observe
/// the nodes that they care for.
public class QueryRewriter {
  private int depth;

  /// How many queries have been entered and not left.
  protected final int depth() {
    return depth;
  }

  /// Sees each id of a source, subquery or WITH query where it is defined.
  protected int define(int id) {
    return id;
  }

  public Expr expression(Expr expr) {
    if (expr instanceof SubqueryRef(var kind, int id, Query query, Expr test, TypeRef type)) {
      return new SubqueryRef(kind, define(id), query(query), optional(test), type);
    }
    if (expr instanceof WindowRef window) {
      var frame = window.frame();
      var framed =
          new WindowFrame(
              frame.mode(), bound(frame.start()), bound(frame.end()), frame.exclusion());
      return Exprs.mapChildren(
          new WindowRef(window.call(), window.partition(), window.order(), framed),
          this::expression);
    }
    return Exprs.mapChildren(expr, this::expression);
  }

  public Query query(Query query) {
    depth++;
    Query.Grouping grouping = query.grouping();
    var rewritten =
        new Query(
            map(
                query.with(),
                table ->
                    new Query.CommonTable(
                        define(table.id()),
                        table.name(),
                        query(table.query()),
                        table.recursive(),
                        table.materialize())),
            map(query.from(), this::from),
            optional(query.where()),
            grouping == null
                ? null
                : new Query.Grouping(map(grouping.keys(), this::expression), grouping.sets()),
            optional(query.having()),
            map(query.outputs(), output -> output.withValue(expression(output.value()))),
            query.distinct(),
            keys(query.distinctOn()),
            keys(query.orderBy()),
            optional(query.offset()),
            optional(query.limit()),
            query.withTies());
    depth--;
    return rewritten;
  }

  public From from(From item) {
    return switch (item) {
      case From.Table table ->
          new From.Table(
              define(table.id()), table.relation(), table.only(), table.alias(), table.point());
      case From.Held(int id, HeldScan scan) -> new From.Held(define(id), scan);
      case From.Changes(int id, ChangeScan scan) ->
          new From.Changes(
              define(id), scan.with(map(scan.arguments(), this::expression), scan.columns()));
      case From.Subquery(int id, Query query) -> new From.Subquery(define(id), query(query));
      case From.Barrier(int id, Query query) -> new From.Barrier(define(id), query(query));
      case From.DefinerBody body ->
          new From.DefinerBody(
              define(body.id()), query(body.query()), body.function(), body.rows());
      case From.CommonTableUse(int id, int table) -> new From.CommonTableUse(define(id), table);
      case From.Values(int id, var rows, var types) ->
          new From.Values(define(id), map(rows, row -> map(row, this::expression)), types);
      case From.Functions(int id, var calls, boolean ordinality) ->
          new From.Functions(define(id), map(calls, this::expression), ordinality);
      case From.SetOperation(
              int id,
              var operator,
              boolean all,
              Query left,
              Query right,
              var types) ->
          new From.SetOperation(define(id), operator, all, query(left), query(right), types);
      case From.Join(var kind, From left, From right, Expr condition) ->
          new From.Join(kind, from(left), from(right), optional(condition));
    };
  }

  public final List<Query.OrderKey> keys(List<Query.OrderKey> keys) {
    return map(
        keys,
        key -> new Query.OrderKey(expression(key.value()), key.descending(), key.nullsFirst()));
  }

  public final @Nullable Expr optional(@Nullable Expr expr) {
    return expr == null ? null : expression(expr);
  }

  private WindowFrame.Bound bound(WindowFrame.Bound bound) {
    return new WindowFrame.Bound(bound.edge(), optional(bound.offset()), bound.inRange());
  }

  private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
    var changed = new ArrayList<T>(items.size());
    for (T item : items) {
      changed.add(change.apply(item));
    }
    return Collections.unmodifiableList(changed);
  }

  /// Visits every node of an expression and of its subqueries, parents first.
  public static void visit(Expr root, Consumer<Expr> visitor) {
    new QueryRewriter() {
      @Override
      public Expr expression(Expr expr) {
        visitor.accept(expr);
        return super.expression(expr);
      }
    }.expression(root);
  }

  /// A rewriter for a tree that moves into `levels` more queries, away from those that its
  /// aggregates belong to.
  public static QueryRewriter sinking(int levels) {
    return new QueryRewriter() {
      @Override
      public Expr expression(Expr expr) {
        Expr copy = super.expression(expr);
        return copy instanceof AggregateRef aggregate && aggregate.levelsUp() >= depth()
            ? aggregate.with(aggregate.levelsUp() + levels, aggregate.type())
            : copy;
      }
    };
  }
}
