package io.pagewise.optimizer.index;

import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What one index can do for a [TableAccess].
///
/// @param conditions the tests of its key columns
/// @param sources for each key column, the query's conditions that those tests come from
/// @param filter the conditions that remain to be tested on rows
record IndexMatch(
    IndexTerms terms,
    TableAccess access,
    List<KeyConditions> keys,
    List<IndexScan.Condition> conditions,
    List<List<Expr>> sources,
    List<Expr> filter,
    boolean allowIndexOnly) {

  /// Empty if the index is partial, and may lack rows that are wanted.
  static Optional<IndexMatch> of(
      IndexTerms terms, TableAccess access, boolean allowIndexOnly, Types types) {
    if (!terms.covers(access.conditions(), types)) {
      return Optional.empty();
    }
    List<Expr> filter = new ArrayList<>(access.conditions());
    filter.removeIf(
        condition ->
            terms.predicate().stream().anyMatch(known -> IndexTerms.same(known, condition)));
    List<KeyConditions> keys = new ArrayList<>();
    List<IndexScan.Condition> conditions = new ArrayList<>();
    List<List<Expr>> sources = new ArrayList<>();
    // A column whose order is unknown hides the order of those after it.
    for (int column = 0;
        column < terms.index().keys().size() && terms.index().keys().get(column).searchable();
        column++) {
      var key =
          new KeyConditions(
              column, terms.columns().get(column), terms.index().keys().get(column), types);
      List<Expr> used = new ArrayList<>();
      for (Expr condition : access.conditions()) {
        key.find(condition)
            .ifPresent(
                found -> {
                  conditions.addAll(found.tests());
                  used.add(condition);
                  filter.removeIf(other -> found.exact() && other == condition);
                });
      }
      keys.add(key);
      sources.add(used);
    }
    for (int i = 0; keys.isEmpty() && conditions.isEmpty() && i < filter.size(); i++) {
      var key =
          new KeyConditions(0, terms.columns().getFirst(), terms.index().keys().getFirst(), types);
      Optional<IndexScan.Condition> test = key.sameBytes(filter.get(i));
      if (test.isPresent()) {
        conditions.add(test.get());
        sources.add(List.of(filter.remove(i)));
      }
    }
    return Optional.of(
        new IndexMatch(terms, access, keys, conditions, sources, filter, allowIndexOnly));
  }

  /// Whether a scan would read fewer entries than the table has rows.
  boolean narrows() {
    return !conditions.isEmpty() || !terms.predicate().isEmpty();
  }

  boolean isIndexOnly() {
    return indexColumns(neededColumns()) != null;
  }

  /// The direction that gives an order of the outputs, or null if neither does.
  IndexScan.@Nullable Order orderFor(List<SortKey> order) {
    Boolean backward = null;
    int column = 0;
    for (SortKey wanted : order) {
      Expr subject = new Expr.Input(wanted.column(), access.types().get(wanted.column()));
      if (keys.stream()
          .anyMatch(
              key -> isFixed(key.column()) && key.compares(subject, wanted.collation(), false))) {
        continue;
      }
      while (column < keys.size() && isFixed(column)) {
        column++;
      }
      if (column == keys.size() || !keys.get(column).compares(subject, wanted.collation(), false)) {
        return null;
      }
      IndexDefinition.Key key = keys.get(column).key();
      boolean reversed = key.descending() != wanted.descending();
      boolean nullsAgree =
          (key.nullsFirst() != wanted.nullsFirst()) == reversed
              || excludesNulls(column, wanted.column());
      if (!nullsAgree || backward != null && backward != reversed) {
        return null;
      }
      backward = reversed;
      column++;
    }
    return Boolean.TRUE.equals(backward) ? IndexScan.Order.BACKWARD : IndexScan.Order.FORWARD;
  }

  private boolean isFixed(int column) {
    return testsOf(column)
        .anyMatch(
            test ->
                test.test() == IndexScan.Test.IS_NULL
                    || test.test() == IndexScan.Test.EQUAL && test.values().size() == 1);
  }

  private boolean excludesNulls(int column, int attribute) {
    return testsOf(column).findAny().isPresent()
        || access.table().isNotNull(access.attributes().get(attribute));
  }

  Stream<IndexScan.Condition> testsOf(int column) {
    return conditions.stream().filter(condition -> condition.column() == column);
  }

  IndexScan scan(IndexScan.Order order, double expectedEntries) {
    List<Integer> columns = neededColumns();
    Expr residual = filter.isEmpty() ? null : Exprs.renumber(Exprs.and(filter), columns::indexOf);
    var rows =
        new SeqScan(
            access.handle(),
            access.alias(),
            access.heaps(),
            Terms.map(columns, access.attributes()::get),
            Terms.map(columns, access.types()::get),
            residual,
            access.outputs(),
            access.pruning(),
            null);
    return new IndexScan(
        rows,
        terms.index().relation().oid(),
        conditions,
        order,
        indexColumns(columns),
        (long) expectedEntries);
  }

  private List<Integer> neededColumns() {
    BitSet needed = Terms.inputs(filter);
    needed.set(0, access.outputs());
    return needed.stream().boxed().toList();
  }

  /// Where the index stores some attributes, or null unless it has them all.
  private @Nullable List<Integer> indexColumns(List<Integer> columns) {
    List<Integer> numbers = new ArrayList<>();
    for (int column : columns) {
      int place = 0;
      while (place < terms.columns().size()
          && !(terms.columns().get(place) instanceof Expr.Input input && input.index() == column)) {
        place++;
      }
      if (place == terms.columns().size()) {
        return null;
      }
      numbers.add(place + 1);
    }
    return allowIndexOnly ? numbers : null;
  }
}
