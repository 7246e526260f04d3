package io.pagewise.engine.index;

import java.util.Arrays;

/// Sorts keys and tuple ids. They differ in few bits, so a radix sort needs few passes.
final class WordSort {
  private static final int FEWEST = 1024;
  private static final int DIGIT_BITS = 11;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
  private static final int MOST_PASSES = 4;

  private WordSort() {}

  static void sort(long[] words, int count) {
    long differing = 0;
    boolean ascending = true;
    for (int i = 1; i < count; i++) {
      differing |= words[i] ^ words[0];
      ascending &= words[i] >= words[i - 1];
    }
    if (ascending) {
      return;
    }
    if (count < FEWEST || differing >>> MOST_PASSES * DIGIT_BITS != 0) {
      Arrays.sort(words, 0, count);
      return;
    }
    long[] from = words;
    long[] to = new long[count];
    while (differing != 0) {
      int shift = Long.numberOfTrailingZeros(differing);
      distribute(from, to, count, shift);
      differing &= ~((long) DIGIT_MASK << shift);
      long[] spare = from;
      from = to;
      to = spare;
    }
    System.arraycopy(from, 0, words, 0, count);
  }

  private static void distribute(long[] from, long[] to, int count, int shift) {
    int[] places = new int[DIGIT_MASK + 1];
    for (int i = 0; i < count; i++) {
      places[(int) (from[i] >>> shift) & DIGIT_MASK]++;
    }
    for (int digit = 0, start = 0; digit < places.length; digit++) {
      start += places[digit];
      places[digit] = start - places[digit];
    }
    for (int i = 0; i < count; i++) {
      to[places[(int) (from[i] >>> shift) & DIGIT_MASK]++] = from[i];
    }
  }
}
