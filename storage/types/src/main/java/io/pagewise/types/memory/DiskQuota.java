package io.pagewise.types.memory;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;

/// The room that a process may take in its temporary directory. Safe for use by many threads.
public final class DiskQuota {
  private final long limit;
  private long used;

  public DiskQuota(long limit) {
    this.limit = limit;
  }

  public static DiskQuota unlimited() {
    return new DiskQuota(Long.MAX_VALUE);
  }

  public long limit() {
    return limit;
  }

  public synchronized long used() {
    return used;
  }

  /// Counts bytes that are about to be written, or raises 53100. Fewer than none are given back.
  public synchronized void take(long bytes) {
    if (bytes > limit - used) {
      throw new PagewiseException(
              SqlState.DISK_FULL,
              "temporary files would exceed --temp-limit, which is " + (limit >> 20) + " MB")
          .withHint("Raise --temp-limit or --memory, or run fewer queries at once.");
    }
    used += bytes;
  }

  public synchronized void giveBack(long bytes) {
    used -= bytes;
  }
}
