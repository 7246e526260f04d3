package io.pagewise.pages.overlay;

import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.List;

/// Every record that touched a fork: in the order of the log, and for each block. One thread adds
/// records while any may read them.
///
/// An entry is an event of that list, and is known by its address, with 0 for none. Its value is
/// the block's entry before, with flags and the page's id in the top byte. Entries never change, so
/// readers take no lock, and copies of a fork share them.
final class BlockChains {
  private static final int TAG_SHIFT = 56;
  private static final int ID = 0x3F;
  private static final int REPLACES_PAGE = 0x40;
  private static final int CUTS_OFF = 0x80;

  /// Entries are aligned, so the lowest bit of an address is free.
  private static final long CHANGES_ROWS = 1;

  /// A record, and which of its pages the block is.
  record Step(long position, int id) {}

  /// How to rebuild a page.
  ///
  /// @param base the bytes of an earlier rebuilt page to start from, or 0
  /// @param steps oldest first
  record Recipe(long base, List<Step> steps) {}

  private final SpillArea area;
  private final EventList entries;
  private final BlockSlots newest;

  BlockChains(SpillArea area) {
    this(area, new BlockSlots(area));
  }

  private BlockChains(SpillArea area, BlockSlots newest) {
    this.area = area;
    this.entries = new EventList(area);
    this.newest = newest;
  }

  /// @param replacesPage whether the record needs none of the earlier ones
  void add(long block, long position, int id, boolean replacesPage, boolean changesRows) {
    append(
        block,
        position,
        (long) (replacesPage ? id | REPLACES_PAGE : id) << TAG_SHIFT
            | (changesRows ? CHANGES_ROWS : 0));
  }

  /// Notes a truncation, which ends what earlier records did to some blocks.
  void cutOff(long firstBlock, long endBlock, long position) {
    entries.add(position, (long) CUTS_OFF << TAG_SHIFT | CHANGES_ROWS);
    for (long block = firstBlock; block < endBlock; block++) {
      if (changesPage(newest(block))) {
        append(block, position, (long) CUTS_OFF << TAG_SHIFT);
      }
    }
  }

  private void append(long block, long position, long flags) {
    newest.set(block, entries.add(position, newest(block) | flags));
  }

  /// The same chains, of which [#inOrder] lists only what is added later.
  BlockChains copy() {
    return new BlockChains(area, newest.copy());
  }

  /// A record appears once for each of its pages.
  EventList inOrder() {
    return entries;
  }

  long newest(long block) {
    return newest.get(block);
  }

  /// Goes back from an entry to the last one at or before a position.
  static long rewind(long from, long position) {
    long entry = from;
    while (position(entry) > position) {
      entry = earlier(entry);
    }
    return entry;
  }

  static long position(long entry) {
    return entry == 0 ? 0 : Mem.i64(entry);
  }

  /// Whether a block whose last entry this is has to be rebuilt.
  static boolean changesPage(long entry) {
    return entry != 0 && (tag(entry) & CUTS_OFF) == 0;
  }

  /// What makes a page as it was after an entry that changes it.
  ///
  /// @param base the bytes of the page after `baseEntry`, which is an earlier one or 0
  static Recipe recipe(long last, long baseEntry, long base) {
    List<Step> steps = new ArrayList<>();
    for (long entry = last; changesPage(entry); entry = earlier(entry)) {
      if (entry == baseEntry) {
        return new Recipe(base, steps.reversed());
      }
      steps.add(new Step(position(entry), pageId(entry)));
      if ((tag(entry) & REPLACES_PAGE) != 0) {
        break;
      }
    }
    return new Recipe(0, steps.reversed());
  }

  /// Whether the record makes or ends row versions, or truncates the fork.
  static boolean changesRows(long entry) {
    return (Mem.i64(entry + 8) & CHANGES_ROWS) != 0;
  }

  /// Which of its record's pages the block is.
  static int pageId(long entry) {
    return tag(entry) & ID;
  }

  private static long earlier(long entry) {
    return Mem.i64(entry + 8) & ((1L << TAG_SHIFT) - 1) & ~CHANGES_ROWS;
  }

  private static int tag(long entry) {
    return (int) (Mem.i64(entry + 8) >>> TAG_SHIFT);
  }
}
