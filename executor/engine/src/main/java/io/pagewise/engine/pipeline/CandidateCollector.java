package io.pagewise.engine.pipeline;

import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.spill.MappedRows;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import org.jspecify.annotations.Nullable;

/// Gathers the rows of an ANY or ALL subquery on the heap, and moves to a file if they are many.
final class CandidateCollector implements BatchConsumer {
  private final PlanNode plan;
  private final SubplanTest test;
  private final HeapCharge heap;
  private final QueryContext context;
  private final Resources files;
  private HeapCandidates held = new HeapCandidates();
  private @Nullable MappedRows mapped;

  /// @param files keeps a file until the query ends
  CandidateCollector(
      PlanNode plan, SubplanTest test, HeapCharge heap, QueryContext context, Resources files) {
    this.plan = plan;
    this.test = test;
    this.heap = heap;
    this.context = context;
    this.files = files;
  }

  @Override
  public boolean accept(Batch batch) {
    if (mapped != null) {
      return mapped.accept(batch);
    }
    for (int row = 0; row < batch.size(); row++) {
      add(batch.row(row));
    }
    if (heap.shouldSpill() && runsOnce()) {
      moveToFile();
    }
    return true;
  }

  /// Takes a row of a subquery that runs many times.
  boolean add(@Nullable Object[] row) {
    held.add(row, test, heap);
    return true;
  }

  /// Any other would leave a file for each of its runs.
  private boolean runsOnce() {
    return new PlanInputs(plan).key(context).isEmpty();
  }

  private void moveToFile() {
    var file = new MappedRows(plan.types(), context, context.stats(plan), files);
    try (var writer = new RowWriter(plan.types(), Batch.CAPACITY, file, context)) {
      held.rows().forEach(writer::add);
      writer.flush();
    }
    mapped = file;
    held = new HeapCandidates();
    heap.close();
  }

  Candidates finish() {
    return mapped == null ? held : MappedCandidates.of(mapped, test);
  }
}
