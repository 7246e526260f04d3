package io.pagewise.optimizer.index;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.optimizer.cost.ColumnStatistics;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.value.ArrayValue;
import java.util.List;

/// Prices the scans of one index, in the unit of [Costs].
final class IndexCosts {
  private static final double OPEN = 2_500;

  /// Finding a key in a leaf that the processor has not cached, and in one that it has.
  private static final double FAR_SEEK = 600;

  private static final double NEAR_SEEK = 90;
  private static final double ENTRY = 5;

  /// Copying, sorting and pairing a row of a join's outer side.
  private static final double OUTER_ROW = 180;

  /// Comparing a key that must be boxed costs this many times more.
  private static final double BOXED_KEYS = 4;

  private static final double HEAP_PAGE = 170;
  private static final double HEAP_TUPLE = 35;

  /// A tuple that lies far from the one before it misses the processor's cache.
  private static final double SCATTERED_TUPLE = 110;

  private static final int GUESSED_ARRAY_LENGTH = 10;

  private final IndexMatch match;
  private final TableAccess access;
  private final double tuples;
  private final double leaves;

  IndexCosts(IndexMatch match, Catalog catalog) {
    this.match = match;
    this.access = match.access();
    Relation index = match.terms().index().relation();
    double rows = access.unfiltered().rows();
    boolean partial = !match.terms().predicate().isEmpty();
    double copies = index.hasStorage() ? access.heaps().size() : 1;
    this.leaves =
        Math.max(
            1,
            index.hasStorage() && access.heaps().size() == 1
                ? (double) catalog.sizeInBytes(index.oid(), Fork.MAIN) / Page.SIZE
                : rows / 300);
    this.tuples =
        partial
            ? Math.min(rows, index.reltuples() >= 0 ? index.reltuples() * copies : leaves * 300)
            : rows;
  }

  /// The entries that are read until `rows` rows have passed the filter.
  double entriesFor(double rows) {
    double entries = tuples;
    for (int column = 0; column < match.sources().size(); column++) {
      entries *= fraction(column);
    }
    return Math.max(1, Math.min(entries, rows / Math.max(1e-9, access.fraction(match.filter()))));
  }

  double scan(double rows, boolean ordered) {
    double entries = entriesFor(rows);
    double part = entries / entriesFor(Double.POSITIVE_INFINITY);
    int opened = access.readsOneHeap() ? 1 : access.heaps().size();
    return opened * OPEN + part * search() + rowsOf(entries, ordered, 1);
  }

  /// A join's look-ups of `outerRows` values of some key columns.
  double lookups(List<Integer> columns, double outerRows) {
    double entries = entriesFor(Double.POSITIVE_INFINITY);
    double distinct = 1;
    for (int column : columns) {
      distinct *= distinct(column);
    }
    entries *= outerRows / Math.min(distinct, tuples + 1);
    return access.heaps().size() * (4 * OPEN + search(columns, outerRows))
        + outerRows * OUTER_ROW
        + rowsOf(entries, false, outerRows)
        + entries * Costs.VALUE * 3;
  }

  double search() {
    return search(List.of(), 1);
  }

  /// Moving through the leaves. Each distinct prefix of the columns with tests costs a seek, and at
  /// worst each tuple under such a prefix does.
  private double search(List<Integer> joined, double outerRows) {
    if (match.keys().isEmpty()) {
      return leaves * Costs.PAGE + match.conditions().size() * tuples * ENTRY;
    }
    int last = joined.stream().mapToInt(Integer::intValue).max().orElse(-1);
    for (IndexScan.Condition condition : match.conditions()) {
      last = Math.max(last, condition.column());
    }
    double seeks = 1;
    double fraction = 1;
    double spanned = 1;
    boolean boxed = false;
    for (int column = 0; column <= last; column++) {
      double own = fraction(column);
      double values = listLength(column);
      if (joined.contains(column)) {
        values = column == joined.getFirst() ? Math.min(outerRows, distinct(column)) : 1;
        own *= values / distinct(column);
      } else if (values == 0) {
        values = column == last ? 1 : 2 * Math.max(1, distinct(column) * own);
      }
      spanned = seeks <= 1 && values <= 1 ? fraction * own : spanned;
      seeks = Math.max(1, Math.min(seeks * values, Math.max(seeks, tuples * fraction)));
      fraction *= own;
      boxed |= !isWord(column);
    }
    double far = Math.min(seeks, Math.max(1, leaves * spanned));
    return (far * FAR_SEEK + seeks * NEAR_SEEK) * (boxed ? BOXED_KEYS : 1)
        + leaves * fraction * Costs.PAGE;
  }

  private boolean isWord(int column) {
    KeyConditions key = match.keys().get(column);
    return key.types().get(key.key().type()).kind() == ValueKind.LONG;
  }

  private double rowsOf(double entries, boolean ordered, double groups) {
    double fetched =
        match.isIndexOnly() ? entries * (1 - access.table().allVisibleFraction()) : entries;
    double pages = access.pages();
    double scattered = ordered || match.isIndexOnly() ? fetched : Math.min(fetched, pages);
    double clustered =
        Math.min(
            scattered,
            groups + fetched * pages / Math.max(1, access.table().rows() * access.part()));
    double inOrder = Math.pow(correlation(), 2);
    double filtering = match.filter().stream().mapToInt(Terms::cost).sum() * Costs.OPERATOR;
    return entries * (ENTRY + filtering + access.outputs() * Costs.VALUE)
        + fetched * (HEAP_TUPLE + (1 - inOrder) * SCATTERED_TUPLE)
        + (inOrder * clustered + (1 - inOrder) * scattered) * HEAP_PAGE;
  }

  double correlation() {
    Expr first = match.terms().columns().getFirst();
    ColumnStatistics statistics =
        isRead(first) ? access.unfiltered().describe(first).statistics() : null;
    return statistics == null ? 0 : statistics.correlation();
  }

  private double fraction(int column) {
    List<Expr> sources = match.sources().get(column);
    return sources.isEmpty() ? 1 : access.fraction(sources);
  }

  private double distinct(int column) {
    Expr term = match.terms().columns().get(column);
    if (isRead(term)) {
      return Math.max(1, access.unfiltered().distinct(term));
    }
    int attribute = match.terms().index().attributes().get(column);
    boolean ownTable = match.terms().index().row().table() == access.table().relation().oid();
    return Math.max(
        1,
        attribute > 0 && ownTable
            ? access.table().column(attribute).map(ColumnStatistics::distinct).orElse(tuples)
            : tuples);
  }

  private boolean isRead(Expr term) {
    return Exprs.inputs(term).length() <= access.attributes().size();
  }

  /// How many values a column's tests allow, or 0 if they allow a range.
  private double listLength(int column) {
    return match
        .testsOf(column)
        .mapToInt(
            test ->
                switch (test.test()) {
                  case EQUAL -> test.values().size();
                  case IS_NULL -> 1;
                  case IN_ARRAY ->
                      test.values().getFirst() instanceof Expr.Constant(ArrayValue array, _)
                          ? Math.max(1, array.size())
                          : GUESSED_ARRAY_LENGTH;
                  default -> 0;
                })
        .filter(length -> length > 0)
        .min()
        .orElse(0);
  }
}
