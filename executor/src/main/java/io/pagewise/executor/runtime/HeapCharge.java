package io.pagewise.executor.runtime;

import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;

/// Counts Java objects that an operator keeps against the memory limit. For one thread at a time.
public final class HeapCharge implements AutoCloseable {
  private static final long STEP = 64 << 10;

  private final QueryContext context;
  private long bytes;
  private long reserved;

  public HeapCharge(QueryContext context) {
    this.context = context;
  }

  /// Adds bytes, or with a negative count gives them back.
  public void add(long count) {
    bytes += count;
    if (bytes > reserved) {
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

  public long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    context.allocator().releaseBytes(reserved);
    reserved = 0;
    bytes = 0;
  }
}
