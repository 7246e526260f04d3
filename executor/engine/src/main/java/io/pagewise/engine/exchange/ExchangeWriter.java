package io.pagewise.engine.exchange;

import io.pagewise.engine.pipeline.Sources;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Divides one worker's rows among the partitions of a file.
public final class ExchangeWriter implements BatchConsumer, AutoCloseable {
  /// A worker's unwritten rows take about this part of `--memory`, within the bounds below.
  private static final int MEMORY_PARTS = 128;

  private static final int MOST_BYTES = 2 << 20;
  private static final int SMALLEST_BLOCK = 4 << 10;
  private static final int LARGEST_BLOCK = 256 << 10;

  private final ExchangeFile file;
  private final Partitioner partitioner;
  private final QueryContext context;
  private final @Nullable RowPacker[] packers;
  private final int[] partitionOfRow = new int[Batch.CAPACITY];
  private final int[] rows = new int[Batch.CAPACITY];
  private final int[] ends;

  private ExchangeWriter(ExchangeFile file, Partitioner partitioner, QueryContext context) {
    this.file = file;
    this.partitioner = partitioner;
    this.context = context;
    this.packers = new RowPacker[file.partitionCount()];
    this.ends = new int[file.partitionCount()];
  }

  /// Runs the input of an exchange on the context's share. The caller closes the file.
  ///
  /// @param task its number among the tasks of the stage
  public static ExchangeFile write(
      Exchange exchange, int partitions, int task, QueryContext context) {
    PlanNode plan =
        exchange.fromCoordinator()
            ? exchange.input()
            : new PlanNode.Gather(exchange.input(), exchange.order());
    return Resources.handOver(
        resources -> {
          var file =
              resources.add(
                  new ExchangeFile(
                      ExchangeFile.kindsOf(exchange.types(), context.types()),
                      partitions,
                      context.tempSpace()));
          try (Source source = Sources.open(plan, context)) {
            context.inParallel(
                source.maxWorkers(),
                () -> {
                  var partitioner =
                      new Partitioner(exchange, partitions, task % partitions, context.types());
                  try (var writer = new ExchangeWriter(file, partitioner, context)) {
                    source.produce(writer);
                    writer.each(RowPacker::flush);
                  }
                });
          }
          return file;
        });
  }

  @Override
  public boolean accept(Batch batch) {
    if (packers.length == 1) {
      packer(0).add(batch, Selections.ALL_ROWS, 0, batch.size());
      return true;
    }
    partitioner.assign(batch, partitionOfRow);
    sortByPartition(batch.size());
    for (int partition = 0, from = 0; partition < ends.length; from = ends[partition++]) {
      if (ends[partition] > from) {
        packer(partition).add(batch, rows, from, ends[partition]);
      }
    }
    return true;
  }

  private void sortByPartition(int size) {
    Arrays.fill(ends, 0);
    for (int row = 0; row < size; row++) {
      ends[partitionOfRow[row]]++;
    }
    for (int partition = 0, start = 0; partition < ends.length; partition++) {
      int count = ends[partition];
      ends[partition] = start;
      start += count;
    }
    for (int row = 0; row < size; row++) {
      rows[ends[partitionOfRow[row]]++] = row;
    }
  }

  private RowPacker packer(int partition) {
    RowPacker packer = packers[partition];
    if (packer == null) {
      long all = Math.min(MOST_BYTES, context.memory().limit() / MEMORY_PARTS);
      int blockBytes = Math.clamp(all / packers.length, SMALLEST_BLOCK, LARGEST_BLOCK);
      packer = new RowPacker(file, partition, blockBytes, context.allocator());
      packers[partition] = packer;
    }
    return packer;
  }

  private void each(Consumer<RowPacker> action) {
    for (RowPacker packer : packers) {
      if (packer != null) {
        action.accept(packer);
      }
    }
  }

  @Override
  public void close() {
    each(RowPacker::close);
  }
}
