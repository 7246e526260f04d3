package io.pagewise.engine.spill;

import io.pagewise.engine.plan.HeldScan;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/// The rows that a temporary table has ever had, each with a number. They are only ever added to,
/// so a [Version] is a set of numbers, and to roll back is to return to an earlier one.
///
/// The session's thread edits it. Its memory is freed when the session and the last scan let go.
public final class HeldRows {
  /// Tables outlive queries, so each leaves most of the memory to those.
  private static final int SHARE_OF_MEMORY = 16;

  private static final int FEW_ROWS = 4096;

  private final List<TypeRef> types;
  private final QueryContext context;
  private final RowBuffer buffer;
  private final AtomicInteger users = new AtomicInteger(1);
  private int written;
  private boolean torn;

  /// Takes over `context`.
  public HeldRows(List<TypeRef> columns, QueryContext context) {
    this.types = Stream.concat(columns.stream(), Stream.of(TypeRef.INT8)).toList();
    this.context = context;
    buffer =
        new RowBuffer(types, context, new NodeStats(), context.memory().limit() / SHARE_OF_MEMORY);
  }

  public Version empty() {
    return new Version(new BitSet());
  }

  public QueryContext context() {
    return context;
  }

  public void release() {
    if (users.decrementAndGet() == 0) {
      try (context) {
        buffer.close();
      }
    }
  }

  /// The rows at one moment.
  public final class Version implements HeldScan.Rows {
    private final BitSet live;
    private final RowBuffer.View view = buffer.view();

    private Version(BitSet live) {
      this.live = live;
    }

    public HeldRows storage() {
      return HeldRows.this;
    }

    @Override
    public long count() {
      return live.cardinality();
    }

    /// Whether its rows should move to new storage before it is edited.
    public boolean isWornOut() {
      return torn || written > 2 * count() + FEW_ROWS;
    }

    public Edit edit() {
      return new Edit((BitSet) live.clone());
    }

    public Source open(QueryContext reader) {
      if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
        throw new PagewiseException(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
            "a temporary table was dropped or rewritten since this cursor was declared");
      }
      return new LiveRows(view.read(false, reader), live, reader);
    }
  }

  /// The way from one version to the next.
  public final class Edit {
    private final BitSet live;

    private Edit(BitSet live) {
      this.live = live;
    }

    /// Adds the rows of a batch whose first columns are the table's.
    public void add(Batch batch) {
      if (written > Integer.MAX_VALUE - batch.size()) {
        throw new PagewiseException(
            SqlState.PROGRAM_LIMIT_EXCEEDED, "a temporary table holds at most two billion rows");
      }
      try (var numbers =
          new Vector(context.types().get(Oids.INT8), context.allocator(), batch.size())) {
        for (int row = 0; row < batch.size(); row++) {
          numbers.setLong(row, (long) written + row);
        }
        Vector[] columns = Arrays.copyOf(batch.columns(), types.size());
        columns[columns.length - 1] = numbers;
        var numbered = new Batch(columns);
        numbered.setSize(batch.size());
        // A failure may leave rows that have room and no values.
        torn = true;
        buffer.accept(numbered);
        torn = false;
      }
      live.set(written, written + batch.size());
      written += batch.size();
    }

    /// Whether the row was still there.
    public boolean remove(long number) {
      boolean present = live.get((int) number);
      live.clear((int) number);
      return present;
    }

    public Version finish() {
      torn = true;
      buffer.finish();
      torn = false;
      return new Version(live);
    }
  }

  private final class LiveRows implements Source {
    private final Source all;
    private final BitSet live;
    private final QueryContext reader;

    LiveRows(Source all, BitSet live, QueryContext reader) {
      this.all = all;
      this.live = live;
      this.reader = reader;
    }

    @Override
    public int maxWorkers() {
      return 1;
    }

    @Override
    public void produce(BatchConsumer out) {
      int[] rows = new int[Batch.CAPACITY];
      try (Batch kept = Batch.allocate(types, reader.types(), reader.allocator())) {
        all.produce(
            batch -> {
              Vector numbers = batch.column(types.size() - 1);
              int count = 0;
              for (int row = 0; row < batch.size(); row++) {
                rows[count] = row;
                count += live.get((int) numbers.getLong(row)) ? 1 : 0;
              }
              if (count < batch.size()) {
                kept.gather(batch, rows, count);
              }
              return count == 0 || out.accept(count < batch.size() ? kept : batch);
            });
      }
    }

    @Override
    public void close() {
      all.close();
      release();
    }
  }
}
