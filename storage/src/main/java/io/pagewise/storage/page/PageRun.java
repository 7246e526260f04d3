package io.pagewise.storage.page;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/// Consecutive pages in native memory, which stay there until the run is closed.
public final class PageRun implements AutoCloseable {
  private final MemorySegment owner;
  private final long address;
  private final int count;
  private final boolean checksummed;

  /// @param owner keeps the memory valid for as long as it is reachable
  /// @param checksummed whether the pages carry checksums, which rebuilt ones do not
  public PageRun(MemorySegment owner, long address, int count, boolean checksummed) {
    this.owner = owner;
    this.address = address;
    this.count = count;
    this.checksummed = checksummed;
  }

  public long address() {
    return address;
  }

  public int count() {
    return count;
  }

  public boolean checksummed() {
    return checksummed;
  }

  @Override
  @SuppressWarnings(
      "ReachabilityFenceUsage") // The caller's try-with-resources is the finally block.
  public void close() {
    Reference.reachabilityFence(owner);
  }
}
