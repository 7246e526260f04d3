package io.pagewise.pages.heap;

import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageRun;
import io.pagewise.types.error.Stoppable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Finds what one transaction did to a table from the row versions alone. They must not have been
/// pruned, which holds up to its commit.
///
/// The versions of each row come in order, and rows that were there before come first.
public final class TransactionWrites {
  public static final long NONE = -1;

  /// The item number to which a row that moved to another partition points.
  private static final int MOVED_AWAY = 0xFFFD;

  private static final int MADE_BY_UPDATE = 0x2000;

  /// Takes tuple ids, one of which may be [#NONE], and returns whether to go on.
  public interface Visitor {
    boolean changed(long oldTid, long newTid);
  }

  private final HeapFile heap;
  private final Set<Integer> xids;
  private final boolean isNew;

  /// @param isNew whether the transaction made the table, and so may have written frozen rows
  public TransactionWrites(HeapFile heap, Set<Integer> xids, boolean isNew) {
    this.heap = heap;
    this.xids = xids;
    this.isNew = isNew;
  }

  /// Returns false if the visitor did.
  public boolean visit(Visitor visitor) {
    return visitRows(false, visitor) && visitRows(true, visitor);
  }

  /// A copy of a row version.
  public byte[] tuple(long tid) {
    try (PageRun run = heap.read(tid >>> 16, 1)) {
      return Page.copyItem(run.address(), requireItem(run.address(), tid));
    }
  }

  private boolean visitRows(boolean inserted, Visitor visitor) {
    long blocks = heap.blockCount();
    for (long block = 0; block < blocks; block++) {
      Stoppable.checkAfter((int) block & 0xFFF);
      if (isNew || !heap.allVisible(block)) {
        for (long first : firstVersions(block, inserted)) {
          if ((inserted && !visitor.changed(NONE, first)) || !follow(first, visitor)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private List<Long> firstVersions(long block, boolean inserted) {
    List<Long> tids = new ArrayList<>();
    try (PageRun run = heap.read(block, 1)) {
      long page = run.address();
      for (int item = 1; item <= Page.itemCount(page); item++) {
        if (Page.state(Page.linePointer(page, item)) == Page.NORMAL) {
          long tuple = Page.item(page, item);
          boolean first =
              inserted
                  ? made(tuple) && (HeapTuple.infomask(tuple) & MADE_BY_UPDATE) == 0
                  : !made(tuple) && ended(tuple);
          if (first) {
            tids.add(block << 16 | item);
          }
        }
      }
    }
    return tids;
  }

  private boolean follow(long first, Visitor visitor) {
    for (long tid = first; tid != NONE; ) {
      long next;
      try (PageRun run = heap.read(tid >>> 16, 1)) {
        long tuple = Page.item(run.address(), requireItem(run.address(), tid));
        if (!ended(tuple)) {
          return true;
        }
        next = Page.tid(tuple + HeapTuple.NEXT_TID_AT);
      }
      next = next == tid || (next & 0xFFFF) == MOVED_AWAY ? NONE : next;
      if (!visitor.changed(tid, next)) {
        return false;
      }
      Stoppable.check();
      tid = next;
    }
    return true;
  }

  private int requireItem(long page, long tid) {
    int item = (int) tid & 0xFFFF;
    if (item < 1
        || item > Page.itemCount(page)
        || Page.state(Page.linePointer(page, item)) != Page.NORMAL) {
      throw heap.corrupt(tid >>> 16, "item " + item + " has no tuple");
    }
    return item;
  }

  private boolean made(long tuple) {
    boolean frozen = (HeapTuple.infomask(tuple) & HeapTuple.XMIN_FROZEN) == HeapTuple.XMIN_FROZEN;
    return (isNew || !frozen) && xids.contains(HeapTuple.xmin(tuple));
  }

  private boolean ended(long tuple) {
    int infomask = HeapTuple.infomask(tuple);
    return (infomask & HeapTuple.XMAX_INVALID) == 0
        && !HeapTuple.isLockedOnly(infomask)
        && xids.contains(heap.updater(tuple));
  }
}
