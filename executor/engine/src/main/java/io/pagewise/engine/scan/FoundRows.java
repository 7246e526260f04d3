package io.pagewise.engine.scan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The rows of a heap that a search has not ruled out: their blocks, and in each a bit for the item
/// numbers modulo 64. An item is the one that indexes point to, at the start of its chain.
public final class FoundRows {
  static final long EVERY_ITEM = -1;
  private static final int STRETCH_BITS = 10;

  /// Beyond 8 MB of bits, further stretches of blocks are kept whole.
  private static final int MOST_STRETCHES = 1024;

  private final BitSet blocks;
  private final Map<Integer, long[]> items = new HashMap<>();
  private int lastStretch = -1;
  private long @Nullable [] lastItems;

  public FoundRows() {
    this(new BitSet());
  }

  /// Every row of some blocks.
  public FoundRows(BitSet blocks) {
    this.blocks = blocks;
  }

  BitSet blocks() {
    return blocks;
  }

  public boolean isEmpty() {
    return blocks.isEmpty();
  }

  /// @param item the low bits of a tuple id
  public void add(int block, int item) {
    addAll(block, 1L << item);
  }

  private void addAll(int block, long wanted) {
    int stretch = block >>> STRETCH_BITS;
    if (stretch != lastStretch) {
      lastStretch = stretch;
      lastItems = items.get(stretch);
      int first = stretch << STRETCH_BITS;
      if (lastItems == null
          && items.size() < MOST_STRETCHES
          && blocks.get(first, first + (1 << STRETCH_BITS)).isEmpty()) {
        lastItems = new long[1 << STRETCH_BITS];
        items.put(stretch, lastItems);
      }
    }
    if (lastItems != null) {
      lastItems[block - (stretch << STRETCH_BITS)] |= wanted;
    }
    blocks.set(block);
  }

  /// For a block that was found.
  long items(int block) {
    long[] own = items.get(block >>> STRETCH_BITS);
    return own == null ? EVERY_ITEM : own[block & ((1 << STRETCH_BITS) - 1)];
  }

  public void or(FoundRows other) {
    other.blocks.stream().forEach(block -> addAll(block, other.items(block)));
  }

  public FoundRows and(FoundRows other) {
    var common = (BitSet) blocks.clone();
    common.and(other.blocks);
    var both = new FoundRows();
    common.stream()
        .forEach(
            block -> {
              long wanted = items(block) & other.items(block);
              if (wanted != 0) {
                both.addAll(block, wanted);
              }
            });
    return both;
  }
}
