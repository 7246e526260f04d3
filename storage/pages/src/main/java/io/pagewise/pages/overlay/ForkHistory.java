package io.pagewise.pages.overlay;

/// All that WAL did to one fork. One thread adds to it while any may look at earlier positions.
final class ForkHistory {
  /// What became of the fork's file.
  ///
  /// @param storedLimit stored blocks from this one on were cut off
  /// @param limitedAt the position of the record that set that limit
  record Life(boolean created, boolean removed, long storedLimit, long limitedAt) {
    static final Life UNTOUCHED = new Life(false, false, Long.MAX_VALUE, 0);
  }

  private final SpillArea area;
  private final BlockChains chains;
  private final Versioned<Life> life;
  private final EventList extents;
  private long extent;

  ForkHistory(SpillArea area) {
    this(area, new BlockChains(area), Life.UNTOUCHED);
  }

  private ForkHistory(SpillArea area, BlockChains chains, Life life) {
    this.area = area;
    this.chains = chains;
    this.life = new Versioned<>(life);
    this.extents = new EventList(area);
  }

  /// The fork after the record at a position, which later additions do not change.
  ForkState at(long position) {
    long events = extents.countUpTo(position);
    return new ForkState(
        chains, position, life.at(position), events == 0 ? 0 : extents.value(events - 1));
  }

  BlockChains chains() {
    return chains;
  }

  void create(long position) {
    Life old = life.latest();
    life.set(position, new Life(true, old.removed, old.storedLimit, old.limitedAt));
  }

  /// See [BlockChains#add].
  void add(long block, long position, int id, boolean replacesPage) {
    add(block, position, id, replacesPage, false);
  }

  void add(long block, long position, int id, boolean replacesPage, boolean changesRows) {
    chains.add(block, position, id, replacesPage, changesRows);
    if (block >= extent) {
      setExtent(position, block + 1);
    }
  }

  void truncate(long position, long blocks) {
    cutOff(position, blocks);
    Life old = life.latest();
    if (blocks < old.storedLimit) {
      life.set(position, new Life(old.created, old.removed, blocks, position));
    }
  }

  void remove(long position) {
    cutOff(position, 0);
    Life old = life.latest();
    if (old.created || !old.removed) {
      life.set(position, new Life(false, true, 0, position));
    }
  }

  /// A fork that starts at a position as this one now stands.
  ForkHistory copy(long position) {
    var copy = new ForkHistory(area, chains.copy(), life.latest());
    copy.setExtent(position, extent);
    return copy;
  }

  private void cutOff(long position, long blocks) {
    chains.cutOff(blocks, extent, position);
    if (blocks < extent) {
      setExtent(position, blocks);
    }
  }

  private void setExtent(long position, long blocks) {
    extent = blocks;
    extents.add(position, blocks);
  }
}
