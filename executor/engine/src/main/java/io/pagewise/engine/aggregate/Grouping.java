package io.pagewise.engine.aggregate;

import io.pagewise.engine.hash.GroupTable;
import io.pagewise.engine.hash.KeyCodes;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.spill.SpilledPartitions;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// An aggregation with keys.
///
/// First each worker groups its share of the input into partitioned rows. Then workers claim
/// partitions, each small enough for the processor's caches. They merge a partition's rows where
/// they lie, add what was spilled for it, emit the groups and free them.
///
/// States that cannot be merged have one worker. If it ran short of memory, its groups are all
/// unfinished, and are completed a partition at a time from the rows that it spilled.
final class Grouping implements Source {
  private static final long ROWS_PER_TASK = 8192;

  private final Program program;
  private final QueryContext context;
  private final NodeStats stats;
  private final Resources resources;
  private final ObjectStore objects = new ObjectStore();
  private final SpilledPartitions spilled;
  private final List<Grouper> groupers = new ArrayList<>();
  private final AtomicInteger nextPartition = new AtomicInteger();
  private final boolean needsMerging;
  private final int partitionsPerTask;
  private final long storedRows;

  Grouping(
      Program program, Source input, QueryContext context, NodeStats stats, Resources resources) {
    this.program = program;
    this.context = context;
    this.stats = stats;
    this.resources = resources;
    this.spilled = resources.add(new SpilledPartitions(program.inputTypes(), 0, context, stats));
    Holding holding = new Holding(context.memory());
    context.inParallel(input.maxWorkers(), () -> collect(input, holding));
    storedRows = rowsIn(0, KeyCodes.PARTITIONS);
    needsMerging = groupers.size() > 1 || groupers.getFirst().hasDuplicates() || spilled.used() > 0;
    long tasks = spilled.used() > 0 ? KeyCodes.PARTITIONS : 1 + storedRows / ROWS_PER_TASK;
    partitionsPerTask =
        KeyCodes.PARTITIONS / (int) Long.highestOneBit(Math.min(tasks, KeyCodes.PARTITIONS));
  }

  private void collect(Source input, Holding holding) {
    Grouper grouper = resources.add(new Grouper(program, objects, true, holding, spilled, context));
    synchronized (groupers) {
      groupers.add(grouper);
    }
    input.produce(grouper);
    grouper.finish();
  }

  private long rowsIn(int firstPartition, int end) {
    long rows = 0;
    for (Grouper grouper : groupers) {
      for (int partition = firstPartition; partition < end; partition++) {
        rows += grouper.table().partition(partition).count();
      }
    }
    return rows;
  }

  /// The rows of the first phase, which are at least as many as the groups.
  long storedRows() {
    return storedRows;
  }

  @Override
  public int maxWorkers() {
    return program.mergeable() ? KeyCodes.PARTITIONS / partitionsPerTask : 1;
  }

  @Override
  public void produce(BatchConsumer out) {
    try (GroupEmitter emitter = new GroupEmitter(program, context, out)) {
      if (!program.mergeable() && spilled.used() > 0) {
        Grouper only = groupers.getFirst();
        long[] begun =
            IntStream.range(0, KeyCodes.PARTITIONS)
                .mapToObj(only.table()::partition)
                .flatMapToLong(RowStore::addresses)
                .toArray();
        complete(only, begun, spilled, 0, emitter);
        return;
      }
      for (int first = nextPartition.getAndAdd(partitionsPerTask);
          first < KeyCodes.PARTITIONS && emitter.wanted;
          first = nextPartition.getAndAdd(partitionsPerTask)) {
        finish(first, first + partitionsPerTask, spilled, first, 1, emitter);
      }
    }
  }

  /// Emits the groups of a range of first-phase partitions and of one partition of `from`.
  private void finish(
      int first, int end, SpilledPartitions from, int partition, int level, GroupEmitter emitter) {
    try (SpilledPartitions overflow =
        new SpilledPartitions(program.inputTypes(), level, context, stats)) {
      try (Grouper merger = newMerger(level, overflow)) {
        List<RowStore> stores = absorb(merger, first, end, emitter.rows);
        from.read(partition).produce(merger);
        merger.finish();
        stores.add(merger.table().partition(0));
        emitter.emit(stores, merger.workspace());
        stores.forEach(RowStore::close);
      }
      for (int next = 0; next < KeyCodes.PARTITIONS && emitter.wanted; next++) {
        if (!overflow.isEmpty(next)) {
          finish(0, 0, overflow, next, level + 1, emitter);
        }
      }
    }
  }

  /// Emits the groups that `owner` has begun and those of the rows that it spilled at `level`.
  private void complete(
      Grouper owner, long[] begun, SpilledPartitions rest, int level, GroupEmitter emitter) {
    for (int partition = 0; partition < KeyCodes.PARTITIONS && emitter.wanted; partition++) {
      long[] groups = within(partition, level, begun);
      if (rest.isEmpty(partition)) {
        emitter.emit(groups, owner.workspace());
        continue;
      }
      try (SpilledPartitions overflow =
              new SpilledPartitions(program.inputTypes(), level + 1, context, stats);
          Grouper heir = newMerger(level + 1, overflow)) {
        heir.resume(owner, groups);
        rest.read(partition).produce(heir);
        heir.finish();
        groups =
            LongStream.concat(Arrays.stream(groups), heir.table().partition(0).addresses())
                .toArray();
        if (overflow.used() == 0) {
          emitter.emit(groups, heir.workspace());
        } else {
          complete(heir, groups, overflow, level + 1, emitter);
        }
      }
    }
  }

  private static long[] within(int partition, int level, long[] groups) {
    return Arrays.stream(groups)
        .filter(row -> KeyCodes.partition(KeyCodes.apart(GroupTable.code(row)), level) == partition)
        .toArray();
  }

  private Grouper newMerger(int level, SpilledPartitions overflow) {
    boolean divisible = level < KeyCodes.LEVELS;
    return new Grouper(
        program,
        objects,
        false,
        new Holding(context.memory()),
        divisible ? overflow : null,
        context);
  }

  private List<RowStore> absorb(Grouper merger, int first, int end, long[] scratch) {
    List<RowStore> stores = new ArrayList<>();
    if (needsMerging) {
      merger.table().reserve(rowsIn(first, end));
    }
    for (int partition = first; partition < end; partition++) {
      for (Grouper grouper : groupers) {
        stores.add(grouper.table().partition(partition));
        if (needsMerging) {
          merger.absorb(grouper, partition, scratch);
        }
      }
    }
    return stores;
  }

  @Override
  public void close() {
    resources.close();
  }
}
