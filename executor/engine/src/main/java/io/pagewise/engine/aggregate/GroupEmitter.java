package io.pagewise.engine.aggregate;

import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.List;

/// Turns the unmarked rows of stores into batches.
final class GroupEmitter implements AutoCloseable {
  final long[] rows = new long[Batch.CAPACITY];
  boolean wanted = true;

  private final Program program;
  private final QueryContext context;
  private final BatchConsumer out;
  private final Batch batch;
  private int count;

  GroupEmitter(Program program, QueryContext context, BatchConsumer out) {
    this.program = program;
    this.context = context;
    this.out = out;
    this.batch = Batch.allocate(program.outputTypes(), context.types(), context.allocator());
  }

  void emit(List<RowStore> stores, Workspace workspace) {
    for (RowStore store : stores) {
      for (RowRun run : store.runs()) {
        if (count + run.count() > rows.length) {
          flush(workspace);
        }
        count = run.appendWhere(false, program.layout(), rows, count);
      }
    }
    flush(workspace);
  }

  void emit(long[] groups, Workspace workspace) {
    for (int from = 0; from < groups.length; from += rows.length) {
      count = Math.min(rows.length, groups.length - from);
      System.arraycopy(groups, from, rows, 0, count);
      flush(workspace);
    }
  }

  private void flush(Workspace workspace) {
    while (wanted && count > 0) {
      context.checkCancelled();
      if (program.mergeable()) {
        program.write(rows, count, batch, workspace);
        count = 0;
      } else {
        int written = program.writeSome(rows, count, batch, workspace);
        count -= written;
        System.arraycopy(rows, written, rows, 0, count);
      }
      wanted = out.accept(batch);
    }
    count = 0;
  }

  @Override
  public void close() {
    batch.close();
  }
}
