package io.pagewise.pages.overlay;

import io.pagewise.pages.page.Page;
import io.pagewise.types.memory.Mem;

/// The pages that have been rebuilt of one fork, each under the last entry of [BlockChains] that
/// changed it. Safe for use by many threads. Each block has a list of:
///
///     0 the entry    8 the page's bytes    16 the page kept before
final class KeptPages {
  private static final int NOTE_SIZE = 24;

  private final SpillArea area;
  private final BlockSlots newest;

  KeptPages(SpillArea area) {
    this.area = area;
    this.newest = new BlockSlots(area);
  }

  /// Room for adjacent pages.
  long allocate(int count) {
    return area.allocate(count * Page.SIZE);
  }

  synchronized void keep(long block, long entry, long bytes) {
    long note = area.allocate(NOTE_SIZE);
    Mem.put64(note, entry);
    Mem.put64(note + 8, bytes);
    Mem.put64(note + 16, newest.get(block));
    newest.set(block, note);
  }

  /// The bytes of a block's page after an entry, or 0 if it has not been rebuilt.
  long find(long block, long entry) {
    long note = newest.get(block);
    while (note != 0 && Mem.i64(note) != entry) {
      note = Mem.i64(note + 16);
    }
    return note == 0 ? 0 : Mem.i64(note + 8);
  }

  /// What makes a block's page after an entry, from the nearest page that is kept.
  BlockChains.Recipe recipe(long block, long last) {
    long base = 0;
    long baseEntry = 0;
    for (long note = newest.get(block); note != 0; note = Mem.i64(note + 16)) {
      long position = BlockChains.position(Mem.i64(note));
      if (position < BlockChains.position(last) && position > BlockChains.position(baseEntry)) {
        baseEntry = Mem.i64(note);
        base = Mem.i64(note + 8);
      }
    }
    return BlockChains.recipe(last, baseEntry, base);
  }
}
