package io.pagewise.pages.overlay;

import io.pagewise.pages.page.Fork;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/// What WAL had done to one fork at one position. Safe for use by many threads.
final class ForkState {
  private static final int BLOCKS_PER_GROUP = 256;

  /// Entries are aligned, so this bit tells a remembered 0 from nothing.
  private static final long KNOWN = 1;

  private final BlockChains chains;
  private final long position;
  private final ForkHistory.Life life;
  private final long extent;

  /// The last entries of blocks that changed again later, since a busy block's chain is long.
  /// Threads that race store the same entry.
  private final ConcurrentMap<Long, long[]> rewound = new ConcurrentHashMap<>();

  ForkState(BlockChains chains, long position, ForkHistory.Life life, long extent) {
    this.chains = chains;
    this.position = position;
    this.life = life;
    this.extent = extent;
  }

  /// Only a map comes into being by a change to its page. A table whose file is lost would else
  /// seem to have just the pages that WAL happens to touch.
  boolean exists(boolean isStored, Fork fork) {
    return life.created() || (isStored && !life.removed()) || (extent > 0 && fork != Fork.MAIN);
  }

  /// Whether the stored files are the whole truth.
  boolean isUntouched() {
    return extent == 0 && life == ForkHistory.Life.UNTOUCHED;
  }

  /// Stored blocks from this one on were cut off at some point.
  long storedLimit() {
    return life.storedLimit();
  }

  /// The length that the records need the fork to have.
  long extent() {
    return extent;
  }

  boolean isChanged(long block) {
    return BlockChains.changesPage(lastEntry(block));
  }

  /// The position of the last record that changed or cut off one of some blocks, or 0.
  long lastChange(long firstBlock, long endBlock) {
    long last = life.storedLimit() < endBlock ? life.limitedAt() : 0;
    for (long block = firstBlock; block < endBlock; block++) {
      last = Math.max(last, BlockChains.position(lastEntry(block)));
    }
    return last;
  }

  BlockChains chains() {
    return chains;
  }

  /// What makes the page of a changed block.
  BlockChains.Recipe recipe(long block, KeptPages kept) {
    return kept.recipe(block, lastEntry(block));
  }

  /// The address of a block's page, if it is changed and was rebuilt for this or any other position
  /// at which it is the same. Else 0.
  long rebuilt(long block, KeptPages kept) {
    long entry = lastEntry(block);
    return entry == 0 ? 0 : kept.find(block, entry);
  }

  void keep(long block, long page, KeptPages kept) {
    kept.keep(block, lastEntry(block), page);
  }

  private long lastEntry(long block) {
    long newest = block < extent ? chains.newest(block) : 0;
    if (BlockChains.position(newest) <= position) {
      return newest;
    }
    long[] group =
        rewound.computeIfAbsent(block / BLOCKS_PER_GROUP, _ -> new long[BLOCKS_PER_GROUP]);
    int index = (int) (block % BLOCKS_PER_GROUP);
    long entry = group[index];
    if (entry == 0) {
      entry = BlockChains.rewind(newest, position) | KNOWN;
      group[index] = entry;
    }
    return entry & ~KNOWN;
  }
}
