package io.pagewise.engine.runtime;

import java.util.concurrent.atomic.AtomicLong;

/// The memory of one operator that can spill, over all its workers.
///
/// Some of it is only promised: a join's index, say, is allocated once all rows are in. Other
/// operators must leave room for that, or each would fit alone and together they would not.
public final class Holding {
  private final MemoryBudget budget;
  private final AtomicLong total = new AtomicLong();

  public Holding(MemoryBudget budget) {
    this.budget = budget;
  }

  /// The bytes that are held or promised.
  public long total() {
    return total.get();
  }

  public boolean shouldSpill() {
    return budget.shouldSpill(total());
  }

  public Part newPart() {
    return new Part();
  }

  /// One worker's part. One that promises anything must end with [#settle].
  public final class Part {
    private long bytes;
    private long promised;

    private Part() {}

    public void set(long held, long toCome) {
      total.addAndGet(held + toCome - bytes);
      bytes = held + toCome;
      promise(toCome);
    }

    public long bytes() {
      return bytes;
    }

    /// Says that what was to come has been allocated, or never will be.
    public void settle() {
      promise(0);
    }

    private void promise(long toCome) {
      if (toCome != promised) {
        budget.promise(toCome - promised);
        promised = toCome;
      }
    }
  }
}
