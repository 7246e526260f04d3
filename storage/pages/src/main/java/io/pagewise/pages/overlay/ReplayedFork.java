package io.pagewise.pages.overlay;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.ForkPages;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageRun;
import io.pagewise.pages.stored.SegmentedFork;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.source.file.Turns;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// A fork as WAL left it. Runs of blocks that no record touches come straight from the stored
/// files; the others are rebuilt when they are first read.
final class ReplayedFork implements ForkPages {
  private static final int MOST_REBUILT_AT_ONCE = 32;
  private static final int LARGEST_BATCH =
      (int) (BoundedCache.heapShare(8, 256L << 20) / Page.SIZE);

  /// PostgreSQL extends a table by at most this many empty pages at once, without logging them.
  private static final int LARGEST_EXTENSION = 512;

  /// What all forks of an overlay share.
  ///
  /// @param end the position after the last record that was replayed
  record Replay(
      Supplier<WalSegments> wal,
      SpillArea area,
      RebuiltPages rebuilt,
      long end,
      Turns rebuildingMany) {
    Replay(Supplier<WalSegments> wal, SpillArea area, RebuiltPages rebuilt, long end) {
      this(wal, area, rebuilt, end, new Turns());
    }
  }

  private final Replay replay;
  private final Fork fork;
  private final String path;
  private final @Nullable SegmentedFork stored;
  private final ForkState state;
  private final long storedBlocks;
  private final long blockCount;

  /// How many pages [#rebuildMany] takes next. Only the thread whose turn it is uses it.
  private int batch = MOST_REBUILT_AT_ONCE;

  ReplayedFork(
      Replay replay, Fork fork, String path, @Nullable SegmentedFork stored, ForkState state) {
    this.replay = replay;
    this.fork = fork;
    this.path = path;
    this.stored = stored;
    this.state = state;
    this.storedBlocks =
        stored == null ? 0 : Math.min(stored.wholeBlockCount(), state.storedLimit());
    this.blockCount = Math.max(storedBlocks, state.extent());
  }

  @Override
  public long blockCount() {
    if (stored != null) {
      stored.checkUnchanged();
    }
    return blockCount;
  }

  @Override
  public PageRun read(long firstBlock, int maxBlocks) {
    if (state.extent() == 0) {
      return readUnchanged(firstBlock, maxBlocks);
    }
    // Even a stored run holds the index, since isInPlace reads that.
    Pin index = replay.area.hold();
    try {
      return state.isChanged(firstBlock)
          ? readRebuilt(firstBlock, maxBlocks).alsoClosing(index)
          : readUnchanged(firstBlock, maxBlocks).alsoClosing(index);
    } catch (Throwable e) {
      index.close();
      throw e;
    }
  }

  @Override
  public boolean isInPlace(long block) {
    return stored != null
        && block < storedBlocks
        && stored.isInPlace(block)
        && !state.isChanged(block);
  }

  private PageRun readUnchanged(long firstBlock, int maxBlocks) {
    if (stored == null
        || firstBlock >= storedBlocks
        || (!stored.holds(firstBlock) && wasGrowingNear(stored, firstBlock))) {
      return PageRun.empty();
    }
    int count = 1;
    while (count < maxBlocks
        && firstBlock + count < storedBlocks
        && !state.isChanged(firstBlock + count)) {
      count++;
    }
    return stored.read(firstBlock, count).notNewerThan(replay.end);
  }

  /// A segment that was copied while it grew is short. That is no damage if WAL fills the hole.
  private boolean wasGrowingNear(SegmentedFork files, long block) {
    return LongStream.rangeClosed(Math.max(0, block - LARGEST_EXTENSION), block + LARGEST_EXTENSION)
        .anyMatch(near -> state.isChanged(near) && !files.holds(near));
  }

  private PageRun readRebuilt(long firstBlock, int maxBlocks) {
    RebuiltPages.Held held = replay.rebuilt.hold(state.chains());
    try {
      return readRebuilt(held.pages(), held.pin(), firstBlock, maxBlocks);
    } catch (Throwable e) {
      held.pin().close();
      throw e;
    }
  }

  private PageRun readRebuilt(KeptPages kept, Pin pin, long firstBlock, int maxBlocks) {
    if (state.rebuilt(firstBlock, kept) == 0) {
      if (replay.wal.get().isCostlyToRevisit()) {
        rebuildMany(kept, firstBlock);
      } else {
        rebuildRun(kept, firstBlock, Math.min(maxBlocks, MOST_REBUILT_AT_ONCE));
      }
    }
    long address = state.rebuilt(firstBlock, kept);
    int count = 1;
    while (count < maxBlocks
        && state.rebuilt(firstBlock + count, kept) == address + (long) count * Page.SIZE) {
      count++;
    }
    return PageRun.rebuilt(pin, address, count);
  }

  /// Rebuilds a block together with the changed ones that follow it directly.
  private void rebuildRun(KeptPages kept, long firstBlock, int maxBlocks) {
    var rebuilder = new PageRebuilder(replay.wal.get(), fork, this::storedPage);
    long block = firstBlock;
    do {
      rebuilder.add(block, state.recipe(block, kept));
      block++;
    } while (rebuilder.hasRoom(maxBlocks) && awaitsRebuild(kept, block));
    keep(kept, rebuilder.rebuild());
  }

  /// Where the WAL does not fit in the cache, each rebuild may decode all of it again. So each
  /// takes twice as many pages as the last, and only one runs at a time.
  private void rebuildMany(KeptPages kept, long firstBlock) {
    var _ =
        replay.rebuildingMany.take(
            () -> {
              if (state.rebuilt(firstBlock, kept) == 0) {
                var rebuilder = new PageRebuilder(replay.wal.get(), fork, this::storedPage);
                for (long block = firstBlock;
                    block < state.extent() && rebuilder.hasRoom(batch);
                    block++) {
                  if (awaitsRebuild(kept, block)) {
                    rebuilder.add(block, state.recipe(block, kept));
                  }
                }
                batch = Math.min(2 * batch, LARGEST_BATCH);
                keep(kept, rebuilder.rebuild());
              }
              return true;
            });
  }

  private boolean awaitsRebuild(KeptPages kept, long block) {
    return state.isChanged(block) && state.rebuilt(block, kept) == 0;
  }

  /// Neighbours get adjacent memory, so that scans take them as one run. Damage of any page but the
  /// first is reported when a read starts there.
  private void keep(KeptPages kept, List<PageRebuilder.Draft> drafts) {
    List<PageRebuilder.Draft> sound =
        drafts.stream().filter(draft -> draft.damage == null).toList();
    for (int from = 0; from < sound.size(); from += MOST_REBUILT_AT_ONCE) {
      int count = Math.min(MOST_REBUILT_AT_ONCE, sound.size() - from);
      long address = kept.allocate(count);
      for (PageRebuilder.Draft draft : sound.subList(from, from + count)) {
        Mem.copy(requireNonNull(draft.page), 0, address, Page.SIZE);
        state.keep(draft.block, address, kept);
        address += Page.SIZE;
      }
    }
    DamagedPageException damage = drafts.getFirst().damage;
    if (damage != null) {
      throw damage;
    }
  }

  private byte[] storedPage(long block) {
    return copyOfPage(block < storedBlocks ? stored : null, block, replay.end);
  }

  /// Zeros if the files do not have the block.
  static byte[] copyOfPage(@Nullable SegmentedFork stored, long block, long newestLsn) {
    if (stored == null || block >= stored.wholeBlockCount() || !stored.holds(block)) {
      return new byte[Page.SIZE];
    }
    try (PageRun run = stored.read(block, 1).notNewerThan(newestLsn)) {
      run.verify(0, block);
      return Mem.bytes(run.address(), Page.SIZE);
    }
  }

  @Override
  public boolean isStreamed() {
    return stored != null && stored.isStreamed();
  }

  @Override
  public void prefetch(long firstBlock, long endBlock) {
    if (stored != null && firstBlock < storedBlocks) {
      stored.prefetch(firstBlock, Math.min(endBlock, storedBlocks));
    }
  }

  @Override
  public void prepareScan(long firstBlock, int count, long limit, boolean firstTime) {
    if (stored != null && firstBlock < storedBlocks) {
      stored.prepareScan(firstBlock, count, Math.min(limit, storedBlocks), firstTime);
    }
  }

  @Override
  public String path(long block) {
    return stored == null ? path : stored.path(block);
  }
}
