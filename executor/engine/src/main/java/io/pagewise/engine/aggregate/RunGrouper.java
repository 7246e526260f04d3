package io.pagewise.engine.aggregate;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.stream.RowPicker;
import io.pagewise.engine.stream.RunDetector;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.ValueArena;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// Aggregates a stream in which each group's rows lie together. It holds only the groups of one
/// batch, and needs no table. For one worker.
final class RunGrouper implements BatchConsumer, AutoCloseable {
  private final Program program;
  private final int[] keyColumns;
  private final QueryContext context;
  private final BatchConsumer out;
  private final RunDetector detector;
  private final RowPicker picker;
  private final RowStore store;
  private final ValueArena keyValues;
  private final Batch output;
  private final int[] starts = new int[Batch.CAPACITY];
  private final long[] groups = new long[Batch.CAPACITY];

  /// The groups that have begun and have not been emitted.
  private final long[] held = new long[Batch.CAPACITY + 1];

  private int heldCount;
  private Workspace workspace;
  private boolean wanted = true;

  private RunGrouper(
      Program program,
      List<SortKey> keys,
      BatchConsumer out,
      QueryContext context,
      Resources resources) {
    this.program = program;
    this.keyColumns = Selections.range(0, keys.size());
    this.context = context;
    this.out = out;
    this.detector = resources.add(new RunDetector(program.inputTypes(), keys, context));
    this.picker = resources.add(new RowPicker(program.inputTypes(), context));
    this.store = resources.add(new RowStore(program.layout(), context.allocator()));
    this.keyValues = resources.add(new ValueArena(context.allocator()));
    this.output =
        resources.add(Batch.allocate(program.outputTypes(), context.types(), context.allocator()));
    this.workspace = new Workspace(new ObjectStore(), context);
  }

  /// @param programs makes one for each worker
  static Source of(
      Source input, List<SortKey> keys, Supplier<Program> programs, QueryContext context) {
    return Streams.of(
        input.maxWorkers(),
        out -> {
          try (var resources = new Resources();
              var grouper = new RunGrouper(programs.get(), keys, out, context, resources)) {
            input.produce(grouper);
            grouper.emitHeld();
          }
        },
        input::close);
  }

  @Override
  public boolean accept(Batch batch) {
    int runs = detector.findStarts(batch, starts);
    if (runs == 0) {
      update(batch, 0, batch.size(), 0, 0);
    } else {
      update(batch, 0, starts[runs - 1], 0, runs - 1);
      emitHeld();
      update(batch, starts[runs - 1], batch.size(), runs - 1, runs);
    }
    return wanted;
  }

  /// Takes in a range of rows, in which a range of the batch's runs begin.
  private void update(Batch batch, int from, int to, int firstRun, int endRun) {
    int known = heldCount;
    for (int row = from, run = firstRun; row < to; row++) {
      if (run < endRun && starts[run] == row) {
        held[heldCount++] = store.allocateZeroed();
        run++;
      }
      groups[row - from] = held[heldCount - 1];
    }
    program
        .layout()
        .scatter(
            batch,
            keyColumns,
            Arrays.copyOfRange(starts, firstRun, endRun),
            endRun - firstRun,
            Arrays.copyOfRange(held, known, heldCount),
            keyValues);
    if (to > from) {
      program.update(picker.pick(batch, Selections.range(from, to), to - from), groups, workspace);
    }
  }

  private void emitHeld() {
    while (wanted && heldCount > 0) {
      context.checkCancelled();
      int written = program.writeSome(held, heldCount, output, workspace);
      heldCount -= written;
      System.arraycopy(held, written, held, 0, heldCount);
      wanted = out.accept(output);
    }
    heldCount = 0;
    store.close();
    keyValues.reset();
    workspace.close();
    workspace = new Workspace(new ObjectStore(), context);
  }

  @Override
  public void close() {
    workspace.close();
  }
}
