package io.pagewise.pages.overlay;

import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/// Entries of any length, one after another in the [SpillArea]. One thread appends them while any
/// may read.
final class ByteLog {
  static final int BLOCK_SIZE = 64 << 10;

  private final SpillArea area;
  private volatile long[] blocks = new long[1];

  /// Set with release, since a volatile write would wait for every store before it.
  private final AtomicLong size = new AtomicLong();

  ByteLog(SpillArea area) {
    this.area = area;
  }

  long size() {
    return size.get();
  }

  /// Readers see all of the bytes, or if this fails, none.
  void append(byte[] bytes, int length) {
    long at = size();
    for (int done = 0; done < length; ) {
      int block = (int) (at / BLOCK_SIZE);
      if (block == blocks.length) {
        blocks = Arrays.copyOf(blocks, 2 * block);
      }
      if (blocks[block] == 0) {
        blocks[block] = area.allocate(BLOCK_SIZE);
      }
      int count = (int) Math.min(length - done, BLOCK_SIZE - at % BLOCK_SIZE);
      Mem.copy(bytes, done, blocks[block] + at % BLOCK_SIZE, count);
      done += count;
      at += count;
    }
    size.setRelease(at);
  }

  /// Copies what there is from an offset to the end of its block, and returns how much that was.
  int read(long offset, byte[] target) {
    int count = (int) Math.min(size() - offset, BLOCK_SIZE - offset % BLOCK_SIZE);
    try (Pin _ = area.hold()) {
      Mem.copy(blocks[(int) (offset / BLOCK_SIZE)] + offset % BLOCK_SIZE, target, 0, count);
    }
    return count;
  }
}
