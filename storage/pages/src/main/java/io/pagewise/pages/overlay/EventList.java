package io.pagewise.pages.overlay;

import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/// Values in the order of their WAL positions, for things that change too often for [Versioned].
/// One thread adds to it while any may read.
///
/// The events lie in the [SpillArea], in blocks that double up to a limit, so a short list is small
/// and a long one is never copied.
final class EventList {
  private static final int EVENT_SIZE = 16;
  private static final int NEAR = 32;
  private static final int LARGEST_BLOCK_BITS = 9;
  private static final int LARGEST_BLOCK = 1 << LARGEST_BLOCK_BITS;

  private final SpillArea area;
  private volatile long[] blocks = new long[1];

  /// Set with release, since a volatile write would wait for every store before it.
  private final AtomicLong size = new AtomicLong();

  EventList(SpillArea area) {
    this.area = area;
  }

  /// Returns the address of the event, which holds its position and then its value.
  long add(long position, long value) {
    long index = size();
    int block = block(index);
    if (inBlock(index) == 0) {
      if (block == blocks.length) {
        blocks = Arrays.copyOf(blocks, 2 * block);
      }
      blocks[block] = area.allocate((int) Math.min(index + 1, LARGEST_BLOCK) * EVENT_SIZE);
    }
    long event = address(index);
    Mem.put64(event, position);
    Mem.put64(event + 8, value);
    size.setRelease(index + 1);
    return event;
  }

  long size() {
    return size.get();
  }

  long position(long index) {
    return Mem.i64(address(index));
  }

  /// How many events are at or before a position.
  long countUpTo(long position) {
    return search(position, 0, size());
  }

  /// The same, and quicker if the answer is close to a guess.
  long countUpTo(long position, long guess) {
    long low = Math.max(0, guess - NEAR);
    long high = Math.min(size(), guess + NEAR);
    long count = search(position, low, high);
    return count > low && count < high ? count : countUpTo(position);
  }

  private long search(long position, long from, long to) {
    long low = from;
    for (long high = to; low < high; ) {
      long middle = (low + high) >>> 1;
      if (position(middle) <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long value(long index) {
    return Mem.i64(address(index) + 8);
  }

  long address(long index) {
    return blocks[block(index)] + inBlock(index) * EVENT_SIZE;
  }

  private static int block(long index) {
    long number = index + 1;
    return number < LARGEST_BLOCK
        ? Long.SIZE - 1 - Long.numberOfLeadingZeros(number)
        : (int) (number >> LARGEST_BLOCK_BITS) + LARGEST_BLOCK_BITS - 1;
  }

  private static long inBlock(long index) {
    long number = index + 1;
    return number & (Math.min(Long.highestOneBit(number), LARGEST_BLOCK) - 1);
  }
}
