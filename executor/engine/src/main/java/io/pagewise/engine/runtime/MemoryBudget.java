package io.pagewise.engine.runtime;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.AllocationOutcome;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// The one Arrow allocator that `--memory` bounds, and the rule for when operators spill.
///
/// The column cache and the queries are its two children. The cache gives way when a query's
/// allocation fails, so only what queries hold or have been promised counts as pressure.
public final class MemoryBudget implements AutoCloseable {
  /// The rest of the limit is left for batches, spill buffers and whatever cannot spill.
  private static final double SPILL_ABOVE = 0.6;

  /// An operator holds this part of the limit at most, so that those after it have room.
  private static final double LARGEST_HOLDER = 0.4;

  /// Spilling less than this part of the limit would free too little to be worth it, unless memory
  /// is nearly gone: then many small holders may be the cause.
  private static final double SMALLEST_HOLDER = 1.0 / 32;

  private static final double NEARLY_GONE = 0.75;
  private static final long SMALLEST_HOLDER_BYTES = 512 << 10;

  private static final long LEAST_RECLAIMED = 4 << 20;

  private final long limit;
  private final BlockPool pool;
  private final BufferAllocator root;
  private final BufferAllocator cache;
  private final BufferAllocator queries;
  private final AtomicLong promised = new AtomicLong();
  private volatile LongUnaryOperator reclaimer = _ -> 0;

  public MemoryBudget(long limit) {
    this.limit = limit;
    pool = new BlockPool(limit);
    root = newRoot(pool, limit);
    cache = root.newChildAllocator("cache", 0, Long.MAX_VALUE);
    AllocationListener reclaim =
        new AllocationListener() {
          @Override
          public boolean onFailedAllocation(long size, AllocationOutcome outcome) {
            return reclaim(size);
          }
        };
    queries = root.newChildAllocator("queries", reclaim, 0, Long.MAX_VALUE);
  }

  /// An allocator of up to `limit` bytes from `supply`, which it asks for multiples of 64.
  public static BufferAllocator newRoot(AllocationManager.Factory supply, long limit) {
    return new RootAllocator(
        RootAllocator.configBuilder()
            .maxAllocation(limit)
            .allocationManagerFactory(supply)
            .roundingPolicy(BlockPool::sizeClass)
            .build());
  }

  /// Names who frees memory on request: given the bytes wanted, it returns the bytes freed.
  public void reclaimFrom(LongUnaryOperator reclaimer) {
    this.reclaimer = reclaimer;
  }

  public BufferAllocator cacheAllocator() {
    return cache;
  }

  public long limit() {
    return limit;
  }

  /// The bytes that queries hold now.
  public long queryBytes() {
    return queries.getAllocatedMemory();
  }

  /// The most that queries ever held together.
  public long peakQueryBytes() {
    return queries.getPeakMemoryAllocation();
  }

  /// What queries may yet take, beyond what they hold and what a [Holding] has promised them.
  public long room() {
    return limit - queryBytes() - promised.get();
  }

  void promise(long moreBytes) {
    promised.addAndGet(moreBytes);
  }

  /// Whether an operator that holds `bytes`, over all its workers, should go to disk.
  public boolean shouldSpill(long bytes) {
    long used = limit - room();
    return bytes > limit * LARGEST_HOLDER
        || (used > limit * SPILL_ABOVE && bytes > limit * SMALLEST_HOLDER)
        || (used > limit * NEARLY_GONE && bytes > SMALLEST_HOLDER_BYTES);
  }

  /// The caller closes it.
  public BufferAllocator newQueryAllocator() {
    return queries.newChildAllocator("query", 0, Long.MAX_VALUE);
  }

  /// Asks the cache for room, and tells whether it gave any.
  boolean reclaim(long bytes) {
    return reclaimer.applyAsLong(Math.max(bytes, LEAST_RECLAIMED)) > 0;
  }

  @Override
  public void close() {
    try (pool;
        root;
        cache) {
      queries.close();
    }
  }
}
