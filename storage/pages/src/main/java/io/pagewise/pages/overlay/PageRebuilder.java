package io.pagewise.pages.overlay;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.redo.Redo;
import io.pagewise.pages.redo.VisibilityRedo;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.WalReader;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// Rebuilds some changed pages of a fork together. It applies their records in the order of the
/// log, so each part of the WAL is visited once. For one thread.
final class PageRebuilder {
  /// Bounds the heap that the list of steps takes.
  private static final int MOST_STEPS = 500_000;

  /// A page in the making. It has no bytes if it turned out damaged.
  static final class Draft {
    final long block;
    byte @Nullable [] page;
    @Nullable DamagedPageException damage;

    private Draft(long block) {
      this.block = block;
    }

    byte[] bytes() {
      if (damage != null) {
        throw damage;
      }
      return requireNonNull(page);
    }
  }

  private record Step(long position, int id, Draft draft) {}

  private final WalSegments wal;
  private final Fork fork;
  private final LongFunction<byte[]> storedPages;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  /// @param storedPages gives a copy of a block as the files have it
  PageRebuilder(WalSegments wal, Fork fork, LongFunction<byte[]> storedPages) {
    this.wal = wal;
    this.fork = fork;
    this.storedPages = storedPages;
  }

  void add(long block, BlockChains.Recipe recipe) {
    var draft = new Draft(block);
    draft.page = recipe.base() == 0 ? null : Mem.bytes(recipe.base(), Page.SIZE);
    drafts.add(draft);
    recipe.steps().forEach(step -> steps.add(new Step(step.position(), step.id(), draft)));
  }

  boolean hasRoom(int mostPages) {
    return drafts.size() < mostPages && steps.size() < MOST_STEPS;
  }

  /// The pages, in the order in which they were added.
  List<Draft> rebuild() {
    steps.sort(Comparator.comparingLong(Step::position));
    var reader = new WalReader(wal, 0);
    int done = 0;
    for (Step step : steps) {
      Stoppable.checkAfter(done++ & 0xFF);
      Draft draft = step.draft;
      try {
        draft.page = draft.damage != null ? null : apply(reader.reread(step.position), step);
      } catch (DamagedPageException e) {
        draft.page = null;
        draft.damage = e;
      }
    }
    return drafts;
  }

  private byte[] apply(WalRecord record, Step step) {
    long block = step.draft.block;
    byte[] page = step.draft.page;
    if (fork == Fork.VISIBILITY) {
      page = page == null ? storedMapPage(block) : page;
      VisibilityRedo.apply(record, block, page);
    } else {
      BlockChange change = record.change(step.id);
      // A page that WAL replaces may be torn in the stored file, and is not even read.
      page =
          page != null
              ? page
              : change.replacesPage() ? new byte[Page.SIZE] : storedPages.apply(block);
      Redo.apply(record, change, page);
    }
    return page;
  }

  /// The map is changed without page images, so a torn page is normal. Zeros are always safe.
  private byte[] storedMapPage(long block) {
    try {
      return storedPages.apply(block);
    } catch (DamagedPageException _) {
      return new byte[Page.SIZE];
    }
  }
}
