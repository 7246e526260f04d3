package io.pagewise.sql.bind.query;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.query.AggregateRef;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.Equivalence;
import io.pagewise.sql.query.GroupingRef;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.QueryRewriter;
import io.pagewise.sql.query.SetKeys;
import io.pagewise.sql.query.SubqueryRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ConstraintKind;
import io.pagewise.types.system.ConstraintRow;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Checks that what a grouped query computes has one value in each group.
///
/// Each use of a key is replaced by the key itself, so that the planner finds it with `equals`. A
/// column of a table whose primary key is grouped becomes a further key.
public final class GroupCheck {
  private final SystemTables system;
  private final Place place;
  private final Notes notes;
  private final Diagnostics diagnostics;

  public GroupCheck(SystemTables system, Place place, Notes notes, Diagnostics diagnostics) {
    this.system = system;
    this.place = place;
    this.notes = notes;
    this.diagnostics = diagnostics;
  }

  public Query apply(Query query) {
    return new Rewriter(query.grouping()).apply(query);
  }

  private final class Rewriter extends QueryRewriter {
    private final List<Expr> keys;

    /// The keys as the text has them, without marks.
    private final List<Expr> written;

    private final List<List<Integer>> sets;

    /// Whether the text is in a subquery. The arguments of an inlined function are deeper, but not
    /// so.
    private boolean inSubquery;

    Rewriter(Query.@Nullable Grouping grouping) {
      this.keys = new ArrayList<>(grouping == null ? List.of() : grouping.keys());
      this.written = List.copyOf(keys);
      this.sets = grouping == null ? List.of(List.of()) : grouping.sets();
      if (sets.size() > 1) {
        keys.replaceAll(SetKeys::marked);
      }
    }

    Query apply(Query query) {
      List<Query.Output> outputs =
          query.outputs().stream()
              .map(output -> output.withValue(expression(output.value())))
              .toList();
      List<Query.OrderKey> orderBy = keys(query.orderBy());
      List<Query.OrderKey> distinctOn = keys(query.distinctOn());
      Expr having = optional(query.having());
      List<List<Integer>> widened =
          sets.stream()
              .map(
                  set ->
                      Stream.concat(
                              set.stream(), IntStream.range(written.size(), keys.size()).boxed())
                          .toList())
              .toList();
      var grouping = new Query.Grouping(List.copyOf(keys), widened);
      return new Query(
          query.with(),
          query.from(),
          query.where(),
          grouping,
          having,
          outputs,
          query.distinct(),
          distinctOn,
          orderBy,
          null,
          null,
          false);
    }

    @Override
    public Expr expression(Expr expr) {
      if (expr instanceof AggregateRef aggregate && aggregate.levelsUp() >= depth()) {
        if (aggregate.levelsUp() == depth()) {
          aggregate.direct().forEach(this::expression);
        }
        return expr;
      }
      if (expr instanceof GroupingRef(var arguments) && depth() == 0) {
        return new GroupingRef(arguments.stream().map(this::writtenKey).toList());
      }
      int index = Equivalence.indexOf(written, expr);
      if (index >= 0 && isReadable(written.get(index))) {
        return keys.get(index);
      }
      if (expr instanceof SubqueryRef subquery && notes.isWrittenIn(subquery, place.scope())) {
        return notes.copy(expr, subquery(subquery));
      }
      if (!(expr instanceof ColumnRef column)) {
        return Exprs.children(expr).isEmpty() && !(expr instanceof SubqueryRef)
            ? expr
            : notes.copy(expr, super.expression(expr));
      }
      RangeItem item = notes.itemOf(column);
      if (item != null && item.scope() == place.scope()) {
        if (!isDetermined(item)) {
          throw ungrouped(item, column);
        }
        if (!keys.contains(column)) {
          keys.add(column);
        }
      }
      return column;
    }

    private Expr subquery(SubqueryRef original) {
      boolean before = inSubquery;
      inSubquery = true;
      Query query = query(original.query());
      inSubquery = before;
      return new SubqueryRef(
          original.kind(), original.id(), query, optional(original.test()), original.type());
    }

    /// A subquery may use a key only if it is a column, which the merged one of a full join is not.
    private boolean isReadable(Expr key) {
      if (inSubquery) {
        return notes.isColumn(key) && !(key instanceof Expr.Coalesce);
      }
      // The constants in a function's body are its own.
      return depth() == 0 || SetKeys.readsColumns(key);
    }

    private Expr writtenKey(Expr argument) {
      int index = Equivalence.indexOf(written, argument);
      if (index < 0) {
        throw diagnostics.fault(
            argument,
            SqlState.GROUPING_ERROR,
            "arguments to GROUPING must be grouping expressions of the associated query level");
      }
      return keys.get(index);
    }

    private boolean isDetermined(RangeItem item) {
      if (item.relation() == null) {
        return false;
      }
      return ConstraintRow.ofRelation(
              item.home().map(Catalog::system).orElse(system), item.relation().oid())
          .stream()
          .filter(
              constraint ->
                  constraint.kind() == ConstraintKind.PRIMARY_KEY && !constraint.isDeferrable())
          .anyMatch(
              key ->
                  IntStream.of(key.attributes())
                      .allMatch(number -> isInEverySet(item.source(), number)));
    }

    private boolean isInEverySet(int source, int number) {
      return sets.stream()
          .allMatch(
              set ->
                  set.stream()
                      .map(keys::get)
                      .anyMatch(
                          key ->
                              key instanceof ColumnRef column
                                  && column.source() == source
                                  && column.column() == number));
    }

    private PagewiseException ungrouped(RangeItem item, ColumnRef column) {
      String name = Faults.quoted(item.name() + "." + item.columnName(column.column()));
      return diagnostics.fault(
          column,
          SqlState.GROUPING_ERROR,
          !inSubquery
              ? "column "
                  + name
                  + " must appear in the GROUP BY clause or be used in an aggregate function"
              : "subquery uses ungrouped column " + name + " from outer query");
    }
  }
}
