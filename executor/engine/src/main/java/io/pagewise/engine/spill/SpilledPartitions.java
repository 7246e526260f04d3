package io.pagewise.engine.spill;

import io.pagewise.engine.hash.KeyCodes;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.Batch;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Rows in one spill file, divided by the code of their keys.
public final class SpilledPartitions implements AutoCloseable {
  private static final int SMALLEST_BLOCK_BYTES = 4 << 10;

  /// Writers begin when memory is short, and many at once, so each takes this part of what is left.
  private static final int WRITERS_IN_ROOM = 32;

  private final List<TypeRef> types;
  private final int level;
  private final QueryContext context;
  private final SpillFile file;
  private final Map<Integer, List<SpillFile.Block>> blocks = new HashMap<>();

  /// `level` counts how often these rows were partitioned before.
  public SpilledPartitions(List<TypeRef> types, int level, QueryContext context, NodeStats stats) {
    this.types = types;
    this.level = level;
    this.context = context;
    this.file = new SpillFile(context, stats);
  }

  /// One worker's way in. Its rows count once it has finished.
  public final class Writer implements AutoCloseable {
    private final BlockWriter[] writers = new BlockWriter[KeyCodes.PARTITIONS];

    private Writer() {
      long affordable = context.memory().room() / WRITERS_IN_ROOM / writers.length;
      long blockBytes =
          Long.highestOneBit(Math.clamp(affordable, SMALLEST_BLOCK_BYTES, BlockWriter.BLOCK_BYTES));
      Arrays.setAll(writers, _ -> new BlockWriter(file, context.allocator(), blockBytes));
    }

    public void write(Batch batch, int row, long code) {
      writers[KeyCodes.partition(code, level)].write(batch, row);
    }

    public void write(Batch batch, long[] codes) {
      for (int row = 0; row < batch.size(); row++) {
        write(batch, row, codes[row]);
      }
    }

    public void finish() {
      for (int partition = 0; partition < writers.length; partition++) {
        add(partition, writers[partition].finish());
      }
    }

    @Override
    public void close() {
      for (BlockWriter writer : writers) {
        writer.close();
      }
    }
  }

  public Writer newWriter() {
    return new Writer();
  }

  private synchronized void add(int partition, List<SpillFile.Block> written) {
    if (!written.isEmpty()) {
      blocks.computeIfAbsent(partition, _ -> new ArrayList<>()).addAll(written);
    }
  }

  /// How many partitions have rows.
  public synchronized int used() {
    return blocks.size();
  }

  /// What part of all rows is in a partition.
  public synchronized double share(int partition) {
    long all = blocks.values().stream().mapToLong(SpilledPartitions::rows).sum();
    return rows(blocks.getOrDefault(partition, List.of())) / (double) Math.max(1, all);
  }

  private static long rows(List<SpillFile.Block> written) {
    return written.stream().mapToLong(SpillFile.Block::rows).sum();
  }

  public synchronized boolean isEmpty(int partition) {
    return !blocks.containsKey(partition);
  }

  /// The rows of a partition; those of each writer in their order.
  public synchronized Source read(int partition) {
    return new SpillSource(file, blocks.getOrDefault(partition, List.of()), types, context);
  }

  @Override
  public void close() {
    file.close();
  }
}
