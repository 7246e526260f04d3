package io.pagewise.engine.join;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.RowSource;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.spill.MappedMemory;
import io.pagewise.engine.spill.SpilledPartitions;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// The right rows of a join as workers collect them: in memory, or once that is short, all on disk.
///
/// A row's header is the link of its chain, and then its code unless the key is that code itself.
final class BuildSide implements AutoCloseable {
  private static final int LINK = Long.BYTES;

  /// What an index may come to take for each row.
  private static final int INDEX_BYTES_PER_ROW = 32;

  private final JoinSpec spec;
  private final RowLayout layout;
  private final int[] keyColumns;
  private final QueryContext context;
  private final @Nullable SpilledPartitions overflow;
  private final List<Collector> collectors = new ArrayList<>();
  private final Holding holding;
  private final MappedMemory disk;
  private volatile boolean spilling;

  /// `overflow` is null if the rows cannot be divided. What exceeds memory then goes to `disk`.
  BuildSide(
      JoinSpec spec,
      @Nullable SpilledPartitions overflow,
      MappedMemory disk,
      QueryContext context) {
    this.disk = disk;
    this.spec = spec;
    this.overflow = overflow;
    this.context = context;
    this.holding = new Holding(context.memory());
    this.keyColumns = Selections.range(0, spec.keys().count());
    int header = spec.hasWordKey() ? LINK : LINK + Long.BYTES;
    this.layout = new RowLayout(header, spec.rightTypes(), 0, context.types());
  }

  void collect(Source input) {
    context.inParallel(input.maxWorkers(), () -> input.produce(newCollector()));
    if (spilling) {
      for (Collector collector : collectors) {
        collector.startSpilling().finish();
      }
    }
  }

  private synchronized Collector newCollector() {
    collectors.add(new Collector());
    return collectors.getLast();
  }

  private final class Collector implements BatchConsumer {
    final RowStore store = new RowStore(layout, context.allocator());
    final long[] least = new long[keyColumns.length];
    final long[] greatest = new long[keyColumns.length];
    final Holding.Part part = holding.newPart();
    boolean exact = true;
    boolean onDisk;
    SpilledPartitions.@Nullable Writer writer;

    private final long[] rows = new long[Batch.CAPACITY];
    private final long[] codes = new long[Batch.CAPACITY];

    Collector() {
      Arrays.fill(least, Long.MAX_VALUE);
      Arrays.fill(greatest, Long.MIN_VALUE);
    }

    @Override
    public boolean accept(Batch batch) {
      if (spilling) {
        spill(batch, startSpilling());
        return true;
      }
      store.append(batch, rows);
      if (!spec.hasWordKey()) {
        exact &= spec.keys().encode(batch, keyColumns, codes);
        for (int i = 0; i < batch.size(); i++) {
          Mem.put64(rows[i] + LINK, codes[i]);
        }
      }
      for (int key : keyColumns) {
        if (spec.keys().column(key).isWord()) {
          widenRange(key, batch.column(key), batch.size());
        }
      }
      if (!onDisk) {
        checkMemory();
      }
      return true;
    }

    private void checkMemory() {
      part.set(store.bytes(), store.count() * INDEX_BYTES_PER_ROW);
      if (!holding.shouldSpill()) {
        return;
      }
      part.settle();
      if (overflow != null) {
        spilling = true;
      } else {
        store.growFrom(disk.allocator());
        onDisk = true;
      }
    }

    private void widenRange(int key, Vector vector, int count) {
      long data = vector.data();
      long validity = vector.validity();
      long min = least[key];
      long max = greatest[key];
      for (int i = 0, end = Selections.bounded(count); i < end; i++) {
        if (!Vector.isNull(validity, i)) {
          long value = Mem.i64(data + 8L * i);
          min = Math.min(min, value);
          max = Math.max(max, value);
        }
      }
      least[key] = min;
      greatest[key] = max;
    }

    /// Moves the stored rows to disk, if that has not happened yet.
    SpilledPartitions.Writer startSpilling() {
      if (writer == null) {
        part.settle();
        SpilledPartitions.Writer started = requireNonNull(overflow).newWriter();
        writer = started;
        new RowSource(layout, store.runs(), false, context)
            .produce(
                batch -> {
                  spill(batch, started);
                  return true;
                });
        store.close();
      }
      return writer;
    }

    private void spill(Batch batch, SpilledPartitions.Writer to) {
      spec.keys().encode(batch, keyColumns, codes);
      to.write(batch, codes);
    }
  }

  boolean spilled() {
    return spilling;
  }

  /// Where an index on the rows belongs. Memory may have grown short since the last of them came.
  BufferAllocator indexAllocator() {
    return collectors.stream().anyMatch(collector -> collector.onDisk)
            || context.memory().shouldSpill(count() * INDEX_BYTES_PER_ROW)
        ? disk.allocator()
        : context.allocator();
  }

  /// Says that the index has its memory.
  void indexed() {
    collectors.forEach(collector -> collector.part.settle());
  }

  RowLayout layout() {
    return layout;
  }

  /// Where a row has its code.
  int codeOffset() {
    return spec.hasWordKey() ? layout.offset(0) : LINK;
  }

  List<RowRun> runs() {
    return collectors.stream().flatMap(collector -> collector.store.runs().stream()).toList();
  }

  long count() {
    return collectors.stream().mapToLong(collector -> collector.store.count()).sum();
  }

  /// Whether all codes are exact.
  boolean exact() {
    return collectors.stream().allMatch(collector -> collector.exact);
  }

  /// The least value of a word key. It exceeds the greatest if there is none.
  long least(int key) {
    return collectors.stream().mapToLong(collector -> collector.least[key]).min().orElseThrow();
  }

  long greatest(int key) {
    return collectors.stream().mapToLong(collector -> collector.greatest[key]).max().orElseThrow();
  }

  @Override
  public void close() {
    for (Collector collector : collectors) {
      collector.part.settle();
      collector.store.close();
      if (collector.writer != null) {
        collector.writer.close();
      }
    }
  }
}
