package io.pagewise.engine.spill;

import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowRun;
import io.pagewise.engine.row.RowSource;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.stream.Appending;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.types.codec.TypeRef;
import java.util.List;

/// Rows that are written once and then read any number of times: in memory, and what does not fit
/// there, on disk.
public final class RowBuffer implements BatchConsumer, AutoCloseable {
  private final RowStore store;
  private final SpillFile file;
  private final QueryContext context;
  private final BlockWriter writer;
  private final long mostBytes;
  private long[] rows = new long[0];
  private boolean spilling;
  private List<SpillFile.Block> blocks = List.of();

  public RowBuffer(List<TypeRef> types, QueryContext context, NodeStats stats) {
    this(types, context, stats, Long.MAX_VALUE);
  }

  /// @param mostBytes how much it may keep in memory, however much is free
  RowBuffer(List<TypeRef> types, QueryContext context, NodeStats stats, long mostBytes) {
    this.mostBytes = mostBytes;
    this.store = new RowStore(new RowLayout(types, context.types()), context.allocator());
    this.file = new SpillFile(context, stats);
    this.writer = new BlockWriter(file, context.allocator());
    this.context = context;
  }

  @Override
  public boolean accept(Batch batch) {
    if (spilling) {
      writer.write(batch);
      return true;
    }
    if (rows.length < batch.size()) {
      rows = new long[batch.size()];
    }
    store.append(batch, rows);
    spilling = store.bytes() > mostBytes || context.memory().shouldSpill(store.bytes());
    return true;
  }

  /// Ends the writing.
  public void finish() {
    blocks = writer.finish();
  }

  public boolean isEmpty() {
    return store.count() == 0;
  }

  /// The rows: in their order, or if `parallel`, in none. Closing the source leaves them be.
  public Source read(boolean parallel, QueryContext reader) {
    return view().read(parallel, reader);
  }

  /// The rows up to the last [#finish], which later ones leave as they are.
  interface View {
    Source read(boolean parallel, QueryContext reader);
  }

  View view() {
    List<RowRun> runs = store.runs();
    List<SpillFile.Block> spilled = List.copyOf(blocks);
    return (parallel, reader) -> {
      Source inMemory = new RowSource(store.layout(), runs, parallel, reader);
      if (spilled.isEmpty()) {
        return inMemory;
      }
      List<Source> parts =
          List.of(inMemory, new SpillSource(file, spilled, store.layout().columnTypes(), reader));
      return Appending.of(parts.size(), parts::get, parallel, reader);
    };
  }

  @Override
  public void close() {
    store.close();
    writer.close();
    file.close();
  }
}
