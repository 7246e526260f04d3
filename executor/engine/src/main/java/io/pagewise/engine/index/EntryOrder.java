package io.pagewise.engine.index;

import io.pagewise.engine.tuple.Tuples;
import io.pagewise.pages.btree.BTreePage;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.types.error.PagewiseException;
import java.util.Arrays;

/// Checks that a B-tree's entries ascend in this host's order. A search then finds the very rows
/// that a scan of the table would, whichever library built the index.
///
/// The leaves are enough. Each one's high key is checked in its place between the entries, and the
/// pivots of inner pages are copies of those.
final class EntryOrder {
  private final IndexPages pages;
  private final KeyOrder[] orders;
  private final KeyReader keys;
  private KeyValues previous;
  private KeyValues current;
  private int previousColumns;

  private EntryOrder(Catalog catalog, IndexDefinition index) {
    pages = new IndexPages(catalog.file(index.relation().oid()), index.relation().name());
    orders = new KeyOrder[index.confirmableKeys()];
    Arrays.setAll(
        orders, i -> new KeyOrder(index.keys().get(i), index.keyType(i, catalog.types())));
    HeapFile heap = catalog.heap(index.row().table());
    keys = new KeyReader(index, orders, pages.meta(), catalog.types(), heap::detoast);
    previous = new KeyValues(orders.length);
    current = new KeyValues(orders.length);
  }

  /// False also for an index that cannot be read, which a query can do without.
  static boolean holds(Catalog catalog, IndexDefinition index, Runnable step) {
    try {
      return new EntryOrder(catalog, index).walk(step);
    } catch (PagewiseException | Tuples.Malformed _) {
      step.run();
      return false;
    }
  }

  private boolean walk(Runnable step) {
    if (pages.meta().root() == 0) {
      return true;
    }
    try (var cursor = new PageCursor(pages.file())) {
      long block = LeafRun.firstLeaf(pages, cursor);
      long page = pages.read(cursor, block, 0, 0);
      for (long seen = 0; seen < pages.blocks(); seen++) {
        step.run();
        if (!BTreePage.isIgnored(page) && !ascends(page)) {
          return false;
        }
        if (BTreePage.isRightmost(page)) {
          return true;
        }
        long right = BTreePage.right(page);
        page = pages.sibling(cursor, right, 0, block, 1);
        block = right;
      }
      return false;
    }
  }

  private boolean ascends(long leaf) {
    for (int item = BTreePage.firstDataItem(leaf); item <= BTreePage.lastItem(leaf); item++) {
      if (!follows(BTreePage.tuple(leaf, item), orders.length)) {
        return false;
      }
    }
    if (BTreePage.isRightmost(leaf)) {
      return true;
    }
    long highKey = BTreePage.tuple(leaf, 1);
    return follows(highKey, Math.min(orders.length, keys.pivotColumns(highKey)));
  }

  private boolean follows(long tuple, int columns) {
    KeyValues before = current;
    current = previous;
    previous = before;
    int order = 0;
    for (int i = 0; i < columns; i++) {
      keys.read(tuple, i, current);
      if (order == 0 && i < previousColumns) {
        order = orders[i].compare(previous, i, current, i);
      }
    }
    previousColumns = columns;
    return order <= 0;
  }
}
