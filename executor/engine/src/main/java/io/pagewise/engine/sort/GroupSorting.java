package io.pagewise.engine.sort;

import io.pagewise.engine.hash.KeyCodes;
import io.pagewise.engine.hash.KeyColumn;
import io.pagewise.engine.hash.Keys;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.NativeArray;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.RowSource;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.spill.SpilledPartitions;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Brings together the rows that are equal on some keys, and sorts each such group. The groups come
/// in no order, and each goes whole to one worker.
///
/// Workers first spread their rows over partitions by the code of those keys. Then each claims
/// partitions, which are small enough for the processor's caches, and sorts them by that code, so
/// keys are never compared for order. A partition that has spilled goes through a [Sorting].
public final class GroupSorting implements Source {
  private static final long ROWS_PER_WORKER = 8192;

  private final List<TypeRef> types;
  private final List<SortKey> allKeys;
  private final int[] keyColumns;
  private final Keys keys;
  private final RowLayout layout;
  private final RowOrder order;
  private final QueryContext context;
  private final NodeStats stats;
  private final Resources resources;
  private final SpilledPartitions spilled;
  private final List<Collector> collectors = new CopyOnWriteArrayList<>();
  private final Holding holding;
  private final AtomicInteger nextPartition = new AtomicInteger();

  private GroupSorting(
      List<TypeRef> types,
      List<SortKey> groupKeys,
      List<SortKey> within,
      QueryContext context,
      NodeStats stats,
      Resources resources) {
    this.types = types;
    this.allKeys = Stream.concat(groupKeys.stream(), within.stream()).toList();
    this.keyColumns = groupKeys.stream().mapToInt(SortKey::column).toArray();
    this.keys =
        new Keys(groupKeys.stream().map(key -> KeyColumn.of(key, types, context.types())).toList());
    this.layout = new RowLayout(Long.BYTES, types, 0, context.types());
    this.order = new RowOrder(layout, allKeys);
    this.context = context;
    this.holding = new Holding(context.memory());
    this.stats = stats;
    this.resources = resources;
    this.spilled = resources.add(new SpilledPartitions(types, 0, context, stats));
  }

  /// Reads and closes `input`.
  public static Source of(
      Source input,
      List<TypeRef> types,
      List<SortKey> groupKeys,
      List<SortKey> within,
      QueryContext context,
      NodeStats stats) {
    return Resources.handOver(
        resources -> {
          try (input) {
            var sorting = new GroupSorting(types, groupKeys, within, context, stats, resources);
            context.inParallel(input.maxWorkers(), () -> sorting.collect(input));
            return sorting;
          }
        });
  }

  private void collect(Source input) {
    Collector collector = resources.add(new Collector());
    collectors.add(collector);
    input.produce(collector);
    if (collector.writer != null) {
      collector.writer.finish();
    }
  }

  /// One worker's rows, each led by its code. Once memory is short, further rows go to disk.
  private final class Collector implements BatchConsumer, AutoCloseable {
    final RowStore[] stores = new RowStore[KeyCodes.PARTITIONS];
    SpilledPartitions.@Nullable Writer writer;

    /// Whether equal codes have so far meant equal keys.
    boolean exact = true;

    private final long[] codes = new long[Batch.CAPACITY];
    private final long[] rows = new long[Batch.CAPACITY];
    private final int[][] selections = new int[KeyCodes.PARTITIONS][Batch.CAPACITY];
    private final int[] counts = new int[KeyCodes.PARTITIONS];
    private final Holding.Part part = holding.newPart();

    Collector() {
      Arrays.setAll(stores, _ -> new RowStore(layout, context.allocator()));
    }

    @Override
    public boolean accept(Batch batch) {
      exact &= keys.encode(batch, keyColumns, codes);
      for (int row = 0; row < batch.size(); row++) {
        long spread = KeyCodes.apart(codes[row]);
        if (writer == null) {
          int partition = KeyCodes.partition(spread, 0);
          selections[partition][counts[partition]++] = row;
        } else {
          writer.write(batch, row, spread);
        }
      }
      if (writer == null) {
        store(batch);
      }
      return true;
    }

    private void store(Batch batch) {
      long bytes = 0;
      for (int partition = 0; partition < stores.length; partition++) {
        RowStore store = stores[partition];
        int[] selection = selections[partition];
        store.append(batch, selection, counts[partition], rows);
        for (int i = 0; i < counts[partition]; i++) {
          Mem.put64(rows[i], codes[selection[i]]);
        }
        counts[partition] = 0;
        bytes += store.bytes() + store.count() * MemoryRun.OVERHEAD_PER_ROW;
      }
      part.set(bytes, 0);
      long total = holding.total();
      // The sorts of spilled partitions need room beside these rows.
      if (context.memory().shouldSpill(total + total / 2)
          || total > Sorting.MOST_ROWS_IN_RUN * (long) MemoryRun.OVERHEAD_PER_ROW) {
        writer = spilled.newWriter();
      }
    }

    @Override
    public void close() {
      if (writer != null) {
        writer.close();
      }
      Arrays.stream(stores).forEach(RowStore::close);
    }
  }

  @Override
  public int maxWorkers() {
    long rows =
        collectors.stream()
            .flatMap(each -> Arrays.stream(each.stores))
            .mapToLong(RowStore::count)
            .sum();
    return spilled.used() > 0
        ? KeyCodes.PARTITIONS
        : Math.clamp(rows / ROWS_PER_WORKER, 1, KeyCodes.PARTITIONS);
  }

  @Override
  public void produce(BatchConsumer out) {
    try (Batch batch = Batch.allocate(types, context.types(), context.allocator());
        var entries = new NativeArray(context.allocator())) {
      boolean wanted = true;
      for (int next; wanted && (next = nextPartition.getAndIncrement()) < KeyCodes.PARTITIONS; ) {
        int partition = next;
        List<RowStore> stores = collectors.stream().map(each -> each.stores[partition]).toList();
        List<RowRun> runs = stores.stream().flatMap(store -> store.runs().stream()).toList();
        wanted =
            spilled.isEmpty(partition)
                ? emit(sort(runs, entries), entries, batch, out)
                : emitSpilled(runs, partition, out);
        stores.forEach(RowStore::close);
      }
    }
  }

  /// Lists the rows in order in `entries`, and returns how many there are.
  private int sort(List<RowRun> runs, NativeArray entries) {
    int count = runs.stream().mapToInt(RowRun::count).sum();
    entries.reserve(4L * count);
    long first = entries.address();
    long scratch = first + (long) count * RadixSort.ENTRY;
    long entry = first;
    for (RowRun run : runs) {
      for (int i = 0; i < run.count(); i++, entry += RadixSort.ENTRY) {
        long row = run.address() + (long) i * run.rowSize();
        Mem.put64(entry, Mem.i64(row));
        Mem.put64(entry + RadixSort.PAYLOAD_AT, row);
      }
    }
    RadixSort.sort(first, scratch, count);
    boolean exact = collectors.stream().allMatch(collector -> collector.exact);
    var sorter = new RowSorter(order, scratch, context);
    for (int start = 0, end; start < count; start = end) {
      end = RowSorter.endOfTies(first, start, count);
      long group = first + (long) start * RadixSort.ENTRY;
      sorter.sort(
          group, end - start, exact || isOneGroup(group, end - start) ? keyColumns.length : 0);
    }
    return count;
  }

  private boolean isOneGroup(long entries, int count) {
    for (int i = 1; i < count; i++) {
      if (!keys.equal(RowSorter.row(entries, 0), RowSorter.row(entries, i), keyColumns, layout)) {
        return false;
      }
    }
    return true;
  }

  private boolean emit(int count, NativeArray entries, Batch batch, BatchConsumer out) {
    long[] rows = new long[Math.min(count, Batch.CAPACITY)];
    for (int first = 0; first < count; first += rows.length) {
      context.checkCancelled();
      int size = Math.min(rows.length, count - first);
      for (int i = 0; i < size; i++) {
        rows[i] = RowSorter.row(entries.address(), first + i);
      }
      layout.gather(rows, size, batch);
      if (!out.accept(batch)) {
        return false;
      }
    }
    return true;
  }

  private boolean emitSpilled(List<RowRun> runs, int partition, BatchConsumer out) {
    Source rows =
        Streams.single(
            sorter -> {
              new RowSource(layout, runs, false, context).produce(sorter);
              spilled.read(partition).produce(sorter);
            },
            () -> {});
    var wanted = new AtomicBoolean(true);
    try (Source sorted = Sorting.of(rows, types, allKeys, Sorting.NO_LIMIT, context, stats)) {
      sorted.produce(
          batch -> {
            wanted.set(out.accept(batch));
            return wanted.get();
          });
    }
    return wanted.get();
  }

  @Override
  public void close() {
    resources.close();
  }
}
