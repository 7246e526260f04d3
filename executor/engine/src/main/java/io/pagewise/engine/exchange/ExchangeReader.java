package io.pagewise.engine.exchange;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.SpillFile;
import io.pagewise.engine.vector.Batch;
import io.pagewise.types.codec.TypeRef;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a file of one partition in order, a batch at a time.
public final class ExchangeReader implements AutoCloseable {
  private final ExchangeFile file;
  private final Iterator<SpillFile.Block> blocks;
  private final RowUnpacker unpacker;
  private final QueryContext context;
  private ExchangeFile.@Nullable Loaded loaded;

  public ExchangeReader(ExchangeFile file, List<TypeRef> types, QueryContext context) {
    this.file = file;
    this.blocks = file.blocks(0).iterator();
    this.unpacker = new RowUnpacker(types, context);
    this.context = context;
  }

  /// The next batch, lent until the next call, or null at the end.
  public @Nullable Batch next() {
    context.checkCancelled();
    Batch batch = unpacker.next();
    if (batch != null) {
      return batch;
    }
    unload();
    if (blocks.hasNext()) {
      loaded = file.read(blocks.next(), context.allocator());
      unpacker.load(loaded.rows());
    }
    return unpacker.next();
  }

  private void unload() {
    if (loaded != null) {
      loaded.close();
      loaded = null;
    }
  }

  @Override
  public void close() {
    unload();
    unpacker.close();
  }
}
