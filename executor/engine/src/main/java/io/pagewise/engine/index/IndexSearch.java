package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.partition.RuntimePruning;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.RowFilter;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.system.IndexRow;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An index scan with its constants bound, as all its workers share it.
final class IndexSearch {
  private final IndexScan scan;
  private final Catalog catalog;
  private final List<IndexScan.Condition> ordered;
  private final KeyOrder[] orders;
  private final Intervals[] intervals;
  private final RowFilter filter;
  private final byte @Nullable [] sieved;
  private final List<Integer> heaps;
  private final @Nullable OpenIndex[] opened;

  /// @param columns how many key columns it must be able to search, besides those with conditions
  IndexSearch(IndexScan scan, int columns, List<KeyFilter> keyFilters, QueryContext context) {
    this.scan = scan;
    this.catalog = context.catalog(scan.rows().table());
    this.filter = RowFilter.of(scan.rows().filter(), keyFilters, context);
    this.heaps =
        filter.passesNone()
            ? List.of()
            : RuntimePruning.heaps(scan.rows(), scan, context, keyFilters);
    this.opened = new OpenIndex[heaps.size()];
    this.ordered =
        scan.conditions().stream()
            .filter(test -> test.test() != IndexScan.Test.SAME_BYTES)
            .toList();
    this.sieved =
        ordered.size() == scan.conditions().size()
            ? null
            : bytesOf(scan.conditions().getFirst().values().getFirst(), context);
    int searched = columns;
    for (IndexScan.Condition condition : ordered) {
      searched = Math.max(searched, condition.column() + 1);
    }
    int table = IndexRow.find(catalog.system(), scan.index()).orElseThrow().table();
    IndexDefinition index = IndexDefinition.on(catalog, table, scan.index());
    this.orders = new KeyOrder[searched];
    for (int i = 0; i < searched; i++) {
      orders[i] = new KeyOrder(index.keys().get(i), index.keyType(i, catalog.types()));
    }
    this.intervals = intervalsIn(context);
  }

  /// What the scan's own conditions allow, with the variables of a context.
  Intervals[] intervalsIn(QueryContext context) {
    var found = new Intervals[orders.length];
    Arrays.setAll(found, i -> Intervals.allOf(ordered, i, orders[i], context));
    return found;
  }

  private static byte[] bytesOf(Expr constant, QueryContext context) {
    return context
        .types()
        .codec(constant.type().oid())
        .encode(requireNonNull(Interpreter.constant(constant, context)));
  }

  /// Where the entries that the search finds should go.
  LeafScanner.Sink sink(OpenIndex index, RowFetcher fetcher) {
    return sieved == null ? fetcher : new EntrySieve(index.keys(), sieved, fetcher);
  }

  IndexScan scan() {
    return scan;
  }

  RowFilter filter() {
    return filter;
  }

  KeyOrder order(int column) {
    return orders[column];
  }

  /// What the scan's own conditions allow. The caller must not change it.
  Intervals[] intervals() {
    return intervals;
  }

  int heapCount() {
    return heaps.size();
  }

  synchronized OpenIndex index(int heap) {
    OpenIndex index = opened[heap];
    if (index == null) {
      index = OpenIndex.open(scan, heaps.get(heap), orders, catalog);
      opened[heap] = index;
    }
    return index;
  }
}
