package io.pagewise.engine.scan;

import io.pagewise.engine.cache.CachedColumn;
import io.pagewise.engine.cache.Chunk;
import io.pagewise.engine.cache.ColumnCache;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.RowFilter;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.vector.Batch;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// One scan's view of a heap in the column cache. It decodes the chunks that are not there yet.
public final class CachedTable {
  public static final int CHUNK_BLOCKS = 256;

  private static final int SMALLEST_TABLE_BLOCKS = 8;

  /// A guess at the size of a column's chunk, to tell whether decoding one is worth trying.
  private static final long TYPICAL_CHUNK_BYTES = 128 << 10;

  /// What a worker may hold while it decodes a chunk. Queries cannot take that back, so they must
  /// have it to spare.
  private static final long DECODING_BYTES = 8 << 20;

  private final HeapColumns columns;
  private final QueryContext context;
  private final ColumnCache cache;
  private final ColumnCache.Scan scan;
  private final RelationFile file;
  private final Declined declined;
  private final AtomicLong pagesRead = new AtomicLong();
  private volatile boolean outOfMemory;

  /// @param allVisible whether the pages alone decide the rows, whatever has committed
  private record Survey(int items, boolean allVisible) {}

  /// The chunks of each column that [ChunkToast] has declined: a bit for 2 MB of table.
  private static final class Declined {
    private final Map<List<Integer>, BitSet> chunks = new HashMap<>();

    synchronized boolean has(int table, int attribute, int chunk) {
      BitSet known = chunks.get(List.of(table, attribute));
      return known != null && known.get(chunk);
    }

    synchronized void add(int table, int attribute, int chunk) {
      chunks.computeIfAbsent(List.of(table, attribute), _ -> new BitSet()).set(chunk);
    }
  }

  private CachedTable(
      HeapColumns columns, RelationFile file, QueryContext context, ColumnCache.Scan scan) {
    this.file = file;
    this.columns = columns;
    this.context = context;
    this.cache = context.cache();
    this.scan = scan;
    this.declined = columns.catalog().cached(Declined.class, _ -> new Declined());
  }

  /// Empty if the scan should read pages. That depends on earlier scans, so the shares of one scan
  /// may differ in it.
  static Optional<CachedTable> open(HeapColumns columns, QueryContext context) {
    if (!context.cache().enabled()
        || columns.attributes().isEmpty()
        || columns.heap().blockCount() < SMALLEST_TABLE_BLOCKS) {
      return Optional.empty();
    }
    Catalog catalog = columns.catalog();
    RelationFile file = catalog.location(columns.table());
    List<ColumnCache.Key> keys = new ArrayList<>();
    for (int i = 0; i < columns.attributes().size(); i++) {
      keys.add(
          new ColumnCache.Key(
              catalog.historyId(),
              columns.table(),
              file,
              columns.attributes().get(i),
              columns.types().get(i)));
    }
    ColumnCache.Scan scan = context.cache().beginScan(catalog.position(), keys);
    return scan.previous() == 0
        ? Optional.empty()
        : Optional.of(new CachedTable(columns, file, context, scan));
  }

  /// How many pages it has read to fill the cache.
  long pagesRead() {
    return pagesRead.get();
  }

  /// The chunk that ends at block `end`, or null if it must be read from pages.
  @Nullable Chunk chunk(int number, long end) {
    @Nullable CachedColumn[] found = cache.get(scan, number);
    boolean complete = false;
    try {
      complete = !Arrays.asList(found).contains(null) || decodeAbsent(number, end, found);
      return complete ? new Chunk(List.of(found)) : null;
    } finally {
      if (!complete) {
        Arrays.stream(found).filter(Objects::nonNull).forEach(CachedColumn::close);
      }
    }
  }

  private boolean decodeAbsent(int number, long end, @Nullable CachedColumn[] found) {
    var blocks =
        new ColumnCache.Blocks(
            number, end, columns.catalog().lastChange(file, (long) number * CHUNK_BLOCKS, end));
    cache.adopt(scan, blocks, found);
    List<Integer> absent =
        IntStream.range(0, found.length).filter(i -> found[i] == null).boxed().toList();
    if (absent.isEmpty()) {
      return true;
    }
    long spare = context.memory().limit() - context.memory().queryBytes();
    if (outOfMemory
        || absent.stream()
            .anyMatch(i -> declined.has(columns.table(), columns.attributes().get(i), number))
        || spare < context.threads() * DECODING_BYTES
        || !cache.makeRoom(scan, absent.size() * TYPICAL_CHUNK_BYTES)) {
      return false;
    }
    try {
      return tryToDecode(absent, blocks, found);
    } catch (OutOfMemoryException _) {
      outOfMemory = true;
      return false;
    }
  }

  /// Columns that are declined together are tried alone, to find the one at fault.
  private boolean tryToDecode(
      List<Integer> absent, ColumnCache.Blocks blocks, @Nullable CachedColumn[] found) {
    try {
      decode(absent, blocks, found);
      return true;
    } catch (ChunkToast.Declined _) {
      if (absent.size() > 1) {
        return absent.stream().allMatch(column -> tryToDecode(List.of(column), blocks, found));
      }
      declined.add(columns.table(), columns.attributes().get(absent.getFirst()), blocks.chunk());
      return false;
    }
  }

  private void decode(
      List<Integer> absent, ColumnCache.Blocks blocks, @Nullable CachedColumn[] found) {
    long first = (long) blocks.chunk() * CHUNK_BLOCKS;
    long end = blocks.end();
    List<TypeRef> types = absent.stream().map(columns.types()::get).toList();
    List<Integer> attributes = absent.stream().map(columns.attributes()::get).toList();
    var layout = TupleLayout.of(columns.catalog().relation(columns.table()), attributes);
    var shape = new TupleReader.Shape(layout, types, RowFilter.NONE, types.size());
    columns.heap().prepareScan(first, (int) (end - first), columns.heap().blockCount());
    Survey survey = survey(first, end);
    int capacity = survey.items();
    pagesRead.addAndGet(end - first);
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
      var toast = new ChunkToast(columns.heap(), (long) CHUNK_BLOCKS * Page.SIZE);
      reader.read(columns.table(), columns.heap(), first, end, end, toast);
      for (int i = 0; i < absent.size(); i++) {
        CachedColumn column = CachedColumn.copyOf(rows.column(i), rows.size(), cache.allocator());
        found[absent.get(i)] = column;
        cache.offer(scan, absent.get(i), blocks, survey.allVisible(), column);
      }
    }
  }

  private Survey survey(long first, long end) {
    int items = 0;
    boolean allVisible = true;
    try (var cursor = new PageCursor(columns.heap())) {
      for (long block = first; block < end; block++) {
        long page = cursor.moveTo(block);
        int count = Page.itemCount(page);
        items += count;
        allVisible &= count == 0 || (Page.flags(page) & Page.ALL_VISIBLE) != 0;
      }
    }
    return new Survey(items, allVisible);
  }
}
