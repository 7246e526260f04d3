package io.pagewise.executor.scan;

import io.pagewise.executor.cache.CachedColumn;
import io.pagewise.executor.cache.Chunk;
import io.pagewise.executor.cache.ColumnCache;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.tuple.RowFilter;
import io.pagewise.executor.tuple.TupleLayout;
import io.pagewise.executor.tuple.TupleReader;
import io.pagewise.executor.vector.Batch;
import io.pagewise.storage.page.Page;
import io.pagewise.storage.page.PageRun;
import io.pagewise.storage.type.PgType;
import io.pagewise.storage.type.TypeRef;
import io.pagewise.storage.type.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// One scan's view of a heap in the column cache. It decodes the chunks that are not there yet.
final class CachedTable {
  static final int CHUNK_BLOCKS = 256;

  private static final int SMALLEST_TABLE_BLOCKS = 8;

  /// A guess at the size of a column's chunk, to tell whether decoding one is worth trying.
  private static final long TYPICAL_CHUNK_BYTES = 128 << 10;

  private final HeapColumns columns;
  private final QueryContext context;
  private final ColumnCache cache;
  private final List<ColumnCache.Column> keys;
  private final long previousScan;
  private volatile boolean outOfMemory;

  private CachedTable(
      HeapColumns columns, QueryContext context, List<ColumnCache.Column> keys, long previousScan) {
    this.columns = columns;
    this.context = context;
    this.cache = context.cache();
    this.keys = keys;
    this.previousScan = previousScan;
  }

  /// Empty if the scan should read pages. That depends on earlier scans, so the shares of one scan
  /// may differ in it.
  static Optional<CachedTable> open(HeapColumns columns, QueryContext context) {
    if (!context.cache().enabled()
        || columns.attributes().isEmpty()
        || columns.heap().blockCount() < SMALLEST_TABLE_BLOCKS
        || mayFetchToast(columns, context)) {
      return Optional.empty();
    }
    List<ColumnCache.Column> keys =
        columns.attributes().stream()
            .map(number -> new ColumnCache.Column(columns.heap(), number))
            .toList();
    long previousScan = context.cache().beginScan(keys);
    return previousScan == 0
        ? Optional.empty()
        : Optional.of(new CachedTable(columns, context, keys, previousScan));
  }

  /// Decoding a whole chunk would fetch values that the query has no need of.
  private static boolean mayFetchToast(HeapColumns columns, QueryContext context) {
    int toast = context.catalog().relation(columns.table()).row().oid("reltoastrelid");
    return toast != 0
        && columns.types().stream()
            .map(type -> context.types().get(type.oid()))
            .anyMatch(CachedTable::isToastable)
        && context.catalog().heap(toast).blockCount() > 0;
  }

  private static boolean isToastable(PgType type) {
    return type.kind() == ValueKind.BYTES && type.length() < 0;
  }

  /// The chunk that ends at block `end`, or null if there is no room for it.
  @Nullable Chunk chunk(long number, long end) {
    @Nullable CachedColumn[] found = new CachedColumn[keys.size()];
    try {
      List<Integer> absent = new ArrayList<>();
      for (int i = 0; i < found.length; i++) {
        found[i] = cache.get(keys.get(i), number);
        if (found[i] == null) {
          absent.add(i);
        }
      }
      if (!absent.isEmpty()) {
        if (outOfMemory || !cache.makeRoom(absent.size() * TYPICAL_CHUNK_BYTES, previousScan)) {
          return null;
        }
        decode(absent, number, end, found);
      }
      var chunk = new Chunk(Arrays.stream(found).map(Objects::requireNonNull).toList());
      Arrays.fill(found, null);
      return chunk;
    } catch (OutOfMemoryException _) {
      outOfMemory = true;
      return null;
    } finally {
      Arrays.stream(found).filter(Objects::nonNull).forEach(CachedColumn::close);
    }
  }

  private void decode(List<Integer> absent, long number, long end, @Nullable CachedColumn[] found) {
    long first = number * CHUNK_BLOCKS;
    List<TypeRef> types = absent.stream().map(columns.types()::get).toList();
    List<Integer> attributes = absent.stream().map(columns.attributes()::get).toList();
    var layout =
        TupleLayout.of(context.catalog().relation(columns.table()), attributes, context.types());
    var shape = new TupleReader.Shape(layout, types, RowFilter.NONE, types.size());
    int capacity = countItems(first, end);
    try (Batch rows = Batch.allocate(types, context.types(), cache.allocator(), capacity);
        var reader =
            new HeapReader(
                new TupleReader(
                    shape,
                    capacity,
                    context,
                    batch -> {
                      rows.appendCopy(batch, 0, batch.size());
                      return true;
                    }),
                context)) {
      reader.read(columns.table(), columns.heap(), first, end);
      for (int i = 0; i < absent.size(); i++) {
        CachedColumn column = CachedColumn.copyOf(rows.column(i), rows.size(), cache.allocator());
        found[absent.get(i)] = column;
        cache.offer(keys.get(absent.get(i)), number, column, previousScan);
      }
    }
  }

  private int countItems(long first, long end) {
    int items = 0;
    for (long block = first; block < end; block++) {
      try (PageRun page = columns.heap().read(block, 1)) {
        items += Page.itemCount(page.address());
      }
    }
    return items;
  }
}
