package io.pagewise.engine.aggregate;

import io.pagewise.engine.row.Selections;
import io.pagewise.types.memory.Mem;

/// Loops over a batch for one group at a time. They have no branches or stores, so the JIT turns
/// them into vector instructions; for a few groups that beats updating a state for each row.
final class GroupScans {
  /// With more groups than this, updating states row by row is cheaper.
  static final int MOST_GROUPS = 6;

  private GroupScans() {}

  /// All ones if two addresses are equal, else zero. Only the latest processors can shift a vector
  /// of words with their signs, so nothing here does.
  private static long same(long left, long right) {
    return -((left ^ right) - 1 >>> 63);
  }

  static long count(long[] groups, int count, long group) {
    long rows = 0;
    for (int i = 0, end = Selections.bounded(count); i < end; i++) {
      rows -= same(groups[i], group);
    }
    return rows;
  }

  /// The sum of a group's words, each with only the bits of `mask`. It must not overflow.
  static long sum(long words, long mask, long[] groups, int count, long group) {
    long sum = 0;
    for (int i = 0, end = Selections.bounded(count); i < end; i++) {
      sum += Mem.i64(words + 8L * i) & mask & same(groups[i], group);
    }
    return sum;
  }

  /// The bits in which some word differs from the first.
  static long differences(long words, int count) {
    long first = Mem.i64(words);
    long bits = 0;
    for (int i = 0, end = Selections.bounded(count); i < end; i++) {
      bits |= Mem.i64(words + 8L * i) ^ first;
    }
    return bits;
  }

  /// Whether the magnitude of each word has at most so many bits.
  static boolean fit(long words, int count, int bits) {
    long half = 1L << bits;
    long all = 0;
    for (int i = 0, end = Selections.bounded(count); i < end; i++) {
      all |= Mem.i64(words + 8L * i) + half;
    }
    return all >>> bits + 1 == 0;
  }
}
