package io.pagewise.engine.scan;

import io.pagewise.engine.cache.Chunk;
import io.pagewise.engine.partition.RuntimePruning;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.tuple.RowFilter;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.TupleReader;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.pages.catalog.Catalog;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs a [SeqScan].
///
/// The blocks of its share of all heaps are numbered in one sequence, so that a run may span many
/// small partitions.
public final class ScanSource implements Source {
  private static final int BLOCKS_PER_WORKER = 32;
  private static final int TYPICAL_TUPLES_PER_BLOCK = 50;

  /// About how many cached blocks are scanned in the time that one is read.
  private static final int CACHE_SPEED_UP = 6;

  private final SeqScan scan;
  private final QueryContext context;
  private final RowFilter filter;
  private final List<Part> parts = new ArrayList<>();
  private final List<CachedTable> caches = new ArrayList<>();
  private final long expectedBlocks;
  private final BlockAllocator allocator;
  private final ScanProgress progress;

  /// The blocks of one heap from `first` up to `end`.
  ///
  /// @param place the number of the first in the sequence
  /// @param heapEnd where the heap ends
  /// @param wanted the blocks that may hold rows, or null for all
  private record Part(
      HeapColumns columns,
      long place,
      long first,
      long end,
      long heapEnd,
      @Nullable FoundRows wanted,
      @Nullable CachedTable cache) {
    long placeAfter() {
      return place + end - first;
    }
  }

  /// @param finder gives the blocks of a heap that may hold rows, or null for all
  public ScanSource(
      SeqScan scan,
      QueryContext context,
      List<KeyFilter> keys,
      Function<HeapColumns, @Nullable FoundRows> finder) {
    this.scan = scan;
    this.context = context;
    this.filter = RowFilter.of(scan.filter(), keys, context);
    long blocks = 0;
    long wantedBlocks = 0;
    List<Integer> heaps =
        filter.passesNone() ? List.of() : RuntimePruning.heaps(scan, scan, context, keys);
    Catalog catalog = context.catalog(scan.table());
    for (int heap : heaps) {
      List<Share.Stretch> stretches = context.share().of(heap);
      if (stretches.isEmpty()) {
        continue;
      }
      HeapColumns columns = HeapColumns.of(scan, heap, catalog);
      long count = columns.heap().blockCount();
      if (count <= stretches.getFirst().first()) {
        continue;
      }
      FoundRows wanted = finder.apply(columns);
      long found = wanted == null ? count : wanted.blocks().cardinality();
      CachedTable cache =
          found * CACHE_SPEED_UP > count ? CachedTable.open(columns, context).orElse(null) : null;
      if (cache != null) {
        caches.add(cache);
      }
      FoundRows only = cache == null && found < count ? wanted : null;
      for (Share.Stretch stretch : stretches) {
        long end = Math.min(stretch.end(), count);
        if (end > stretch.first()) {
          parts.add(new Part(columns, blocks, stretch.first(), end, count, only, cache));
          blocks = parts.getLast().placeAfter();
        }
      }
      wantedBlocks += found;
    }
    this.expectedBlocks = Math.min(blocks, wantedBlocks);
    this.allocator = new BlockAllocator(blocks, maxWorkers());
    this.progress = ScanProgress.of(context);
    progress.expect(blocks);
  }

  @Override
  public int maxWorkers() {
    return Math.clamp(expectedBlocks / BLOCKS_PER_WORKER, 1, context.threads());
  }

  @Override
  public void produce(BatchConsumer out) {
    try (var worker = new Worker(out)) {
      BlockAllocator.Run run = allocator.claim(null);
      while (run != null && worker.read(run)) {
        progress.advance(run.end() - run.first());
        run = allocator.claim(run);
      }
    }
  }

  @Override
  public void close() {
    caches.forEach(cache -> context.stats(scan).add("Pages Read", cache.pagesRead()));
  }

  private final class Worker implements AutoCloseable {
    private final BatchConsumer out;
    private final Map<TupleLayout, HeapReader> readers = new HashMap<>();
    private @Nullable ChunkScanner chunks;
    private int nextPart;
    private long pagesRead;

    Worker(BatchConsumer out) {
      this.out = out;
    }

    boolean read(BlockAllocator.Run run) {
      for (long block = run.first(); block < run.end(); ) {
        while (parts.get(nextPart).placeAfter() <= block) {
          nextPart++;
        }
        Part part = parts.get(nextPart);
        long stop = Math.min(run.end(), part.placeAfter());
        long shift = part.first() - part.place();
        if (!read(part, block + shift, stop + shift)) {
          return false;
        }
        block = stop;
      }
      return true;
    }

    private boolean read(Part part, long from, long to) {
      FoundRows wanted = part.wanted();
      if (wanted != null) {
        return readWanted(part.columns(), wanted, from, to);
      }
      CachedTable cache = part.cache();
      if (cache == null) {
        return readPages(part, from, to);
      }
      // A chunk belongs to the run that holds its first block, or the first block of the part.
      int size = CachedTable.CHUNK_BLOCKS;
      long start = from == part.first() ? from : Math.ceilDiv(from, size) * size;
      while (start < to) {
        context.checkCancelled();
        long chunkEnd = Math.min((start / size + 1) * size, part.heapEnd());
        long stop = Math.min(chunkEnd, part.end());
        try (Chunk columns =
            start % size == 0 && stop == chunkEnd
                ? cache.chunk((int) (start / size), stop)
                : null) {
          if (!(columns == null ? readPages(part, start, stop) : chunks().scan(columns))) {
            return false;
          }
        }
        start = stop;
      }
      return true;
    }

    private ChunkScanner chunks() {
      if (chunks == null) {
        chunks = new ChunkScanner(scan.attributeTypes(), filter, scan.outputs(), context, out);
      }
      return chunks;
    }

    private boolean readPages(Part part, long from, long to) {
      pagesRead += to - from;
      HeapColumns columns = part.columns();
      return readers
          .computeIfAbsent(columns.layout(), this::newReader)
          .read(columns.table(), columns.heap(), from, to, part.end(), columns.heap()::detoast);
    }

    /// @param wanted counts from block `from`
    private boolean readWanted(HeapColumns columns, FoundRows found, long from, long to) {
      BitSet wanted = found.blocks().get((int) from, (int) to);
      pagesRead += wanted.cardinality();
      return wanted.isEmpty()
          || readers
              .computeIfAbsent(columns.layout(), this::newReader)
              .read(
                  columns.table(),
                  columns.heap(),
                  wanted.stream().mapToLong(i -> from + i).toArray(),
                  found);
    }

    private HeapReader newReader(TupleLayout layout) {
      var shape = new TupleReader.Shape(layout, scan.attributeTypes(), filter, scan.outputs());
      return new HeapReader(
          new TupleReader(shape, expectedBlocks * TYPICAL_TUPLES_PER_BLOCK, context, out), context);
    }

    @Override
    public void close() {
      readers.values().forEach(HeapReader::close);
      NodeStats stats = context.stats(scan);
      stats.add("Pages Read", pagesRead);
      if (chunks != null) {
        chunks.report(stats);
        chunks.close();
      }
    }
  }
}
