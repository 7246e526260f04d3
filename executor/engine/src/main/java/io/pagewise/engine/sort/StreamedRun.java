package io.pagewise.engine.sort;

import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowStore;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.BlockReader;
import io.pagewise.engine.spill.SpillFile;
import io.pagewise.engine.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Sorted rows that come from a file, a batch at a time.
final class StreamedRun implements Run {
  private final Supplier<@Nullable Batch> batches;
  private final RowStore loaded;

  /// @param batches gives null at the end
  StreamedRun(Supplier<@Nullable Batch> batches, RowLayout layout, QueryContext context) {
    this.batches = batches;
    this.loaded = new RowStore(layout, context.allocator());
  }

  /// The runs of one merge share `reader`.
  static StreamedRun of(
      List<SpillFile.Block> blocks, BlockReader reader, RowLayout layout, QueryContext context) {
    Iterator<SpillFile.Block> rest = blocks.iterator();
    return new StreamedRun(() -> rest.hasNext() ? reader.read(rest.next()) : null, layout, context);
  }

  @Override
  public int pieceSize() {
    return Batch.CAPACITY;
  }

  @Override
  public int next(long[] rows) {
    loaded.close();
    Batch batch = batches.get();
    if (batch == null) {
      return 0;
    }
    loaded.append(batch, rows);
    return batch.size();
  }

  @Override
  public void close() {
    loaded.close();
  }
}
