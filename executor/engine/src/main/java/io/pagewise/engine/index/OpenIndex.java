package io.pagewise.engine.index;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.scan.HeapColumns;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.Tuples;
import io.pagewise.pages.catalog.Catalog;
import java.util.List;

/// An index of one heap, ready for searches by the key columns that `orders` cover.
record OpenIndex(
    HeapColumns table, IndexPages pages, KeyOrder[] orders, KeyReader keys, TupleLayout layout) {
  static OpenIndex open(IndexScan scan, int heap, KeyOrder[] orders, Catalog catalog) {
    IndexDefinition index = IndexDefinition.on(catalog, heap, scan.index());
    HeapColumns table = HeapColumns.of(scan.rows(), heap, catalog);
    var pages = new IndexPages(catalog.file(index.relation().oid()), index.relation().name());
    List<Integer> indexColumns = scan.indexColumns();
    return new OpenIndex(
        table,
        pages,
        orders,
        new KeyReader(index, orders, pages.meta(), catalog.types(), table.heap()::detoast),
        indexColumns == null ? table.layout() : TupleLayout.of(index.relation(), indexColumns));
  }

  KeyMatcher matcher(Intervals[] intervals, int direction) {
    return new KeyMatcher(intervals, orders, keys, direction);
  }

  List<LeafRun> split(Intervals[] intervals) {
    KeyMatcher forward = matcher(intervals, 1);
    if (forward.exhausted() || pages.meta().root() == 0) {
      return List.of(LeafRun.WHOLE);
    }
    try {
      return LeafRun.between(forward.target(), matcher(intervals, -1).target(), pages, keys);
    } catch (Tuples.Malformed e) {
      throw pages.damaged(pages.meta().fastRoot(), "in a page below it, " + e.getMessage());
    }
  }
}
