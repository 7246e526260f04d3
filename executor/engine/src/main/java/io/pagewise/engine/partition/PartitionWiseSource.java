package io.pagewise.engine.partition;

import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// Runs a [PartitionWise]. Each worker takes whole slices, so workers share no hash table. A task
/// takes those of its share.
public final class PartitionWiseSource implements Source {
  private final PartitionWise node;
  private final QueryContext context;
  private final Function<QueryContext, Source> input;
  private final AtomicInteger nextSlice = new AtomicInteger();
  private final Share share;

  /// @param input opens the node's input
  public PartitionWiseSource(
      PartitionWise node, QueryContext context, Function<QueryContext, Source> input) {
    this.node = node;
    this.context = context.withShare(Share.WHOLE);
    this.share = context.share();
    this.input = input;
  }

  @Override
  public int maxWorkers() {
    return node.ordered() ? 1 : Math.clamp(node.slices(), 1, context.threads());
  }

  @Override
  public void produce(BatchConsumer out) {
    var wanted = new AtomicBoolean(true);
    BatchConsumer watched =
        batch -> {
          wanted.set(out.accept(batch));
          return wanted.get();
        };
    while (wanted.get()) {
      int slice = nextSlice.getAndIncrement();
      if (slice >= node.slices()) {
        return;
      }
      if (!share.hasSplit(slice, node.slices())) {
        continue;
      }
      context.checkCancelled();
      context.stats(node).add("Slices Run", 1);
      try (Source rows =
          input.apply(context.bind(List.of(node.slot()), new Object[] {(long) slice}))) {
        Streams.drain(rows, context, watched);
      }
    }
  }

  @Override
  public void close() {}
}
