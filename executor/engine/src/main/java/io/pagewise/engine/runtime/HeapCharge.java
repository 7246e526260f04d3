package io.pagewise.engine.runtime;

import io.pagewise.types.codec.RowValue;
import io.pagewise.types.value.ArrayValue;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// Counts Java objects that an operator keeps against the memory limit. For one thread at a time.
public final class HeapCharge implements AutoCloseable {
  private static final long OBJECT_BYTES = 24;
  private static final long STEP = 64 << 10;

  /// So little is not worth a change to the allocators, which all workers share.
  private static final long UNCOUNTED = 4 << 10;

  private static final long MOST_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final QueryContext context;
  private long bytes;
  private long reserved;

  public HeapCharge(QueryContext context) {
    this.context = context;
  }

  /// Roughly what an array of boxed values takes.
  public static long estimate(@Nullable Object[] values) {
    long bytes = OBJECT_BYTES + 4L * values.length;
    for (Object value : values) {
      bytes +=
          switch (value) {
            case null -> 0;
            case Long _, Double _, Boolean _ -> OBJECT_BYTES;
            case String text -> 2 * OBJECT_BYTES + text.length();
            case byte[] data -> OBJECT_BYTES + data.length;
            case ByteBuffer data -> 3 * OBJECT_BYTES + data.capacity();
            case ArrayValue array -> 3 * OBJECT_BYTES + estimate(array.elements());
            case RowValue row -> OBJECT_BYTES + estimate(row.fields());
            default -> 4 * OBJECT_BYTES;
          };
    }
    return bytes;
  }

  /// Adds bytes, or with a negative count gives them back.
  public void add(long count) {
    bytes += count;
    if (bytes > reserved + UNCOUNTED) {
      reserve(bytes - reserved + STEP);
    }
  }

  private void reserve(long more) {
    BufferAllocator allocator = context.allocator();
    reserved += more;
    if (allocator.forceAllocate(more)) {
      return;
    }
    while (allocator.isOverLimit()) {
      if (!context.memory().reclaim(more)) {
        throw new OutOfMemoryException("cannot keep " + bytes + " bytes of objects");
      }
    }
  }

  /// Whether its owner should go to disk, for the limit's sake or the heap's.
  public boolean shouldSpill() {
    return bytes > MOST_HEAP_BYTES || context.memory().shouldSpill(bytes);
  }

  public long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    if (reserved > 0) {
      context.allocator().releaseBytes(reserved);
    }
    reserved = 0;
    bytes = 0;
  }
}
