package io.pagewise.engine.sort;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.spill.BlockReader;
import io.pagewise.engine.spill.BlockWriter;
import io.pagewise.engine.spill.SpillFile;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sorts its input. Each worker sorts what it read, spilling runs as memory demands. Runs in memory
/// are merged by all workers, and spilled ones by one. A single stream keeps the order of its ties.
///
/// With a limit, a worker that has enough rows cuts them down to the limit, and from then on takes
/// only rows that precede the last one that it kept.
public final class Sorting implements Source {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private static final int LEAST_BEFORE_CUT = 1024;
  private static final int LEAST_MERGED_IN_PARALLEL = 20_000;
  static final int MOST_ROWS_IN_RUN = 1 << 30;

  /// Runs that are merged at once take this part of the memory limit, at about 128 kB each.
  private static final long LIMIT_BYTES_PER_MERGED_RUN = 1 << 20;

  private final RowLayout layout;
  private final RowOrder order;
  private final long limit;
  private final QueryContext context;
  private final Resources resources;
  private final SpillFile file;
  private final Holding holding;
  private final List<List<SpillFile.Block>> spilled = new ArrayList<>();
  private final List<MemoryRun> inMemory = new ArrayList<>();
  private @Nullable MergedRun merged;

  private Sorting(
      RowOrder order, long limit, QueryContext context, NodeStats stats, Resources resources) {
    this.layout = order.layout();
    this.order = order;
    this.limit = limit;
    this.context = context;
    this.holding = new Holding(context.memory());
    this.resources = resources;
    this.file = resources.add(new SpillFile(context, stats));
  }

  /// Reads and closes `input`, and returns its first `limit` rows in order.
  public static Source of(
      Source input,
      List<TypeRef> types,
      List<SortKey> keys,
      long limit,
      QueryContext context,
      NodeStats stats) {
    return Resources.handOver(
        resources -> {
          try (input) {
            RowOrder order = new RowOrder(new RowLayout(types, context.types()), keys);
            Sorting sorting = new Sorting(order, limit, context, stats, resources);
            if (limit > 0) {
              context.inParallel(input.maxWorkers(), () -> sorting.collect(input));
              sorting.mergeInMemory();
            }
            return sorting;
          }
        });
  }

  private void collect(Source input) {
    Collector collector = resources.add(new Collector());
    input.produce(collector);
    MemoryRun run = resources.add(new MemoryRun(collector.store, context));
    run.sort(order, limit, context);
    collector.part.settle();
    synchronized (this) {
      inMemory.add(run);
    }
  }

  private void mergeInMemory() {
    long rows = inMemory.stream().mapToLong(MemoryRun::count).sum();
    if (inMemory.size() > 1
        && spilled.isEmpty()
        && rows >= LEAST_MERGED_IN_PARALLEL
        && rows <= MOST_ROWS_IN_RUN) {
      MergedRun run = resources.add(new MergedRun((int) rows, context));
      run.merge(inMemory, order, context);
      merged = run;
    }
  }

  private final class Collector implements BatchConsumer, AutoCloseable {
    private final Holding.Part part = holding.newPart();
    private long[] rows = {};
    private int[] selection = {};
    private RowStore store = new RowStore(layout, context.allocator());
    private long lastKept;

    @Override
    public boolean accept(Batch batch) {
      if (rows.length < batch.size()) {
        rows = new long[batch.size()];
        selection = new int[batch.size()];
      }
      if (lastKept == 0) {
        store.append(batch, rows);
      } else {
        store.append(batch, selection, selectPreceding(batch), rows);
      }
      if (store.count() - limit > Math.max(limit, LEAST_BEFORE_CUT)) {
        cut();
      }
      part.set(store.bytes(), store.count() * MemoryRun.OVERHEAD_PER_ROW);
      boolean fairShare = part.bytes() * 2 * context.threads() >= holding.total();
      if ((fairShare && holding.shouldSpill()) || store.count() > MOST_ROWS_IN_RUN) {
        spill();
      }
      return true;
    }

    private int selectPreceding(Batch batch) {
      int count = 0;
      for (int i = 0, candidates = order.selectCandidates(batch, lastKept, selection);
          i < candidates;
          i++) {
        int row = selection[i];
        if (order.compare(batch, row, lastKept) < 0) {
          selection[count++] = row;
        }
      }
      return count;
    }

    private void cut() {
      try (MemoryRun run = takeRows()) {
        run.sort(order, limit, context);
        for (int i = 0; i < run.count(); i++) {
          lastKept = store.appendCopy(run.row(i));
        }
      }
    }

    private void spill() {
      try (MemoryRun run = takeRows()) {
        run.sort(order, limit, context);
        List<SpillFile.Block> blocks = write(List.of(run));
        synchronized (Sorting.this) {
          spilled.add(blocks);
        }
      }
      part.set(0, 0);
    }

    private MemoryRun takeRows() {
      MemoryRun run = new MemoryRun(store, context);
      store = new RowStore(layout, context.allocator());
      lastKept = 0;
      return run;
    }

    @Override
    public void close() {
      part.settle();
      store.close();
    }
  }

  private List<SpillFile.Block> write(List<Run> runs) {
    try (BlockWriter writer = new BlockWriter(file, context.allocator())) {
      new RunMerger(runs, order, context)
          .emit(
              limit,
              batch -> {
                writer.write(batch);
                return true;
              });
      return writer.finish();
    }
  }

  @Override
  public int maxWorkers() {
    return 1;
  }

  @Override
  public void produce(BatchConsumer out) {
    try (Resources merging = new Resources()) {
      List<Run> runs = new ArrayList<>();
      if (!spilled.isEmpty()) {
        BlockReader reader = merging.add(new BlockReader(file, layout.columnTypes(), context));
        runs.addAll(load(fewEnough(spilled, reader), reader, merging));
      }
      runs.addAll(merged == null ? inMemory : List.of(merged));
      new RunMerger(runs, order, context).emit(limit, out);
    }
  }

  /// Merges neighbouring runs until all can be open at once.
  private List<List<SpillFile.Block>> fewEnough(
      List<List<SpillFile.Block>> runs, BlockReader reader) {
    int most = Math.clamp(context.memory().limit() / LIMIT_BYTES_PER_MERGED_RUN, 4, 1024);
    if (runs.size() <= most) {
      return runs;
    }
    List<List<SpillFile.Block>> merged = new ArrayList<>();
    for (int first = 0; first < runs.size(); first += most) {
      try (Resources merging = new Resources()) {
        int end = Math.min(runs.size(), first + most);
        merged.add(write(load(runs.subList(first, end), reader, merging)));
      }
    }
    return fewEnough(merged, reader);
  }

  private List<Run> load(List<List<SpillFile.Block>> runs, BlockReader reader, Resources owner) {
    return runs.stream()
        .<Run>map(blocks -> owner.add(StreamedRun.of(blocks, reader, layout, context)))
        .toList();
  }

  @Override
  public void close() {
    resources.close();
  }
}
