package io.pagewise.pages.catalog;

import io.pagewise.pages.btree.BTreeFile;
import io.pagewise.pages.btree.BTreeLookup;
import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageRun;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.RetainedSize;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.SystemRow;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One system catalog, which keeps the rows that it has been asked for.
///
/// Loading one catalog can need another, so nothing is locked while rows load. Threads that race
/// load equal rows.
final class SystemTable {
  /// Up to this size, reading the whole catalog is as cheap as opening an index.
  private static final int SMALL_BLOCKS = 2;

  private static final long MISSES_BYTES = 4L << 20;

  private final String name;
  private final ColumnLayout layout;
  private final HeapFile heap;
  private final Charset charset;
  private final Function<String, Optional<BTreeFile>> indexes;
  private final ConcurrentMap<String, Function<Object, List<SystemRow>>> finders =
      new ConcurrentHashMap<>();
  private volatile @Nullable List<SystemRow> all;

  /// @param indexes finds the index that a column leads
  SystemTable(
      String name,
      ColumnLayout layout,
      HeapFile heap,
      Charset charset,
      Function<String, Optional<BTreeFile>> indexes) {
    this.name = name;
    this.layout = layout;
    this.heap = heap;
    this.charset = charset;
    this.indexes = indexes;
  }

  String name() {
    return name;
  }

  ColumnLayout layout() {
    return layout;
  }

  HeapFile heap() {
    return heap;
  }

  Charset charset() {
    return charset;
  }

  List<SystemRow> all() {
    List<SystemRow> rows = all;
    if (rows == null) {
      rows =
          scan(
              damage -> {
                throw damage;
              });
      all = rows;
    }
    return rows;
  }

  /// @param value an `Integer` or a `String`
  List<SystemRow> where(String column, Object value) {
    return Reentrant.get(finders, column, _ -> finder(column, value instanceof String))
        .apply(value);
  }

  private Function<Object, List<SystemRow>> finder(String column, boolean text) {
    BTreeLookup index;
    try {
      index =
          heap.blockCount() <= SMALL_BLOCKS
              ? null
              : indexes.apply(column).map(BTreeLookup::new).orElse(null);
    } catch (PagewiseException _) {
      // A damaged index need not cost the user the database: the catalog has the same rows.
      index = null;
    }
    return index == null ? grouped(column, text) : indexed(column, index);
  }

  private Function<Object, List<SystemRow>> grouped(String column, boolean text) {
    Map<Object, List<SystemRow>> groups = new HashMap<>();
    for (SystemRow row : all()) {
      if (!row.isNull(column)) {
        groups.computeIfAbsent(key(row, column, text), _ -> new ArrayList<>(1)).add(row);
      }
    }
    groups.replaceAll((_, rows) -> List.copyOf(rows));
    return value -> groups.getOrDefault(value, List.of());
  }

  private Function<Object, List<SystemRow>> indexed(String column, BTreeLookup index) {
    // The catalog bounds the keys that have rows. Nothing bounds those that clients try in vain.
    ConcurrentMap<Object, List<SystemRow>> found = new ConcurrentHashMap<>();
    var misses =
        new BoundedCache<Object, Boolean>(
            MISSES_BYTES, (key, _) -> key instanceof String text ? RetainedSize.ofText(text) : 0);
    return value -> {
      List<SystemRow> rows = found.get(value);
      if (rows != null) {
        return rows;
      }
      if (misses.find(value) != null) {
        return List.of();
      }
      rows = search(column, index, value);
      if (rows.isEmpty()) {
        misses.put(value, true);
      } else {
        found.put(value, rows);
      }
      return rows;
    };
  }

  private List<SystemRow> search(String column, BTreeLookup index, Object value) {
    long[] tids;
    try {
      tids =
          value instanceof String text
              ? index.find(text.getBytes(charset))
              : index.find((int) value);
    } catch (PagewiseException _) {
      Function<Object, List<SystemRow>> withoutIndex = grouped(column, value instanceof String);
      finders.put(column, withoutIndex);
      return withoutIndex.apply(value);
    }
    List<StoredRow> rows = new ArrayList<>(tids.length);
    for (long tid : tids) {
      StoredRow row = visibleAt(tid);
      if (row != null && key(row, column, value instanceof String).equals(value)) {
        rows.add(row);
      }
    }
    rows.sort((left, right) -> Long.compare(left.tid(), right.tid()));
    return List.copyOf(rows);
  }

  /// The visible version of the row that an index entry leads to.
  @Nullable StoredRow visibleAt(long tid) {
    try (PageRun run = heap.read(tid >>> 16, 1)) {
      int item = heap.visibleInChain(run.address(), tid >>> 16, (int) tid & 0xFFFF);
      return item == 0 ? null : copy(run.address(), tid >>> 16, item);
    }
  }

  private static Object key(SystemRow row, String column, boolean text) {
    return text ? row.text(column) : Integer.valueOf(row.integer(column));
  }

  List<SystemRow> scan(Consumer<PagewiseException> onDamage) {
    List<SystemRow> rows = new ArrayList<>();
    int[] items = new int[HeapFile.MAX_ITEMS];
    long blocks = heap.blockCount();
    for (long block = 0; block < blocks; block++) {
      try (PageRun run = heap.read(block, 1)) {
        int count = heap.visibleItems(run.address(), block, items);
        for (int i = 0; i < count; i++) {
          rows.add(copy(run.address(), block, items[i]));
        }
      } catch (PagewiseException e) {
        onDamage.accept(e);
      }
    }
    return List.copyOf(rows);
  }

  private StoredRow copy(long page, long block, int item) {
    return new StoredRow(this, block << 16 | item, Page.copyItem(page, item));
  }
}
