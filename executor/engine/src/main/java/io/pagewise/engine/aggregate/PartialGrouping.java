package io.pagewise.engine.aggregate;

import io.pagewise.engine.hash.KeyCodes;
import io.pagewise.engine.runtime.Holding;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An aggregation with keys whose rows go to an exchange, where a key may come several times.
///
/// A worker emits its groups whenever they grow too many, so it never spills. If they were nearly
/// as many as its rows, it stops looking keys up for a while.
record PartialGrouping(Source input, Program program, QueryContext context) implements Source {
  private static final int MOST_GROUPS = 250_000;
  private static final double POOR_REDUCTION = 0.75;
  private static final int PASSED_AT_ONCE = 16_384;
  private static final int ROUNDS_WITHOUT_LOOK_UPS = 256;

  @Override
  public int maxWorkers() {
    return input.maxWorkers();
  }

  @Override
  public void produce(BatchConsumer out) {
    try (var emitter = new GroupEmitter(program, context, out);
        var worker = new Worker(emitter)) {
      input.produce(worker);
      worker.emit();
    }
  }

  private final class Worker implements BatchConsumer, AutoCloseable {
    private final GroupEmitter emitter;
    private @Nullable Grouper grouper;
    private long rows;
    private int roundsToPass;

    Worker(GroupEmitter emitter) {
      this.emitter = emitter;
    }

    @Override
    public boolean accept(Batch batch) {
      if (grouper == null) {
        grouper =
            new Grouper(
                program, new ObjectStore(), true, new Holding(context.memory()), null, context);
        rows = 0;
        if (roundsToPass > 0) {
          grouper.skipLookUps();
        }
      }
      grouper.accept(batch);
      rows += batch.size();
      long groups = grouper.groupCount();
      if (groups >= (roundsToPass > 0 ? PASSED_AT_ONCE : MOST_GROUPS)
          || grouper.isShortOfMemory()) {
        roundsToPass =
            roundsToPass > 0
                ? roundsToPass - 1
                : groups > POOR_REDUCTION * rows ? ROUNDS_WITHOUT_LOOK_UPS : 0;
        emit();
      }
      return emitter.wanted;
    }

    void emit() {
      if (grouper != null) {
        grouper.finish();
        emitter.emit(
            IntStream.range(0, KeyCodes.PARTITIONS).mapToObj(grouper.table()::partition).toList(),
            grouper.workspace());
        close();
      }
    }

    @Override
    public void close() {
      if (grouper != null) {
        grouper.close();
        grouper = null;
      }
    }
  }

  @Override
  public void close() {
    input.close();
  }
}
