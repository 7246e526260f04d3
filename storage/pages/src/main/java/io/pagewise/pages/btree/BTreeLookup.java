package io.pagewise.pages.btree;

import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageCursor;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.types.memory.Mem;
import java.util.stream.LongStream;

/// Finds the entries with one value of the leading key, for catalog and TOAST indexes, whose keys
/// are never null.
///
/// It descends to the left of the value and walks right along the leaves. That also crosses a split
/// whose parent was not yet updated, so inner pages need no high-key test.
public final class BTreeLookup {
  /// Orders a stored leading key, which lies in `[key, end)`, against the value that is sought.
  @FunctionalInterface
  private interface Probe {
    int compare(long key, long end);
  }

  private final PagedFile index;
  private final BTreeMeta meta;
  private final long blockCount;

  public BTreeLookup(BTreeFile index) {
    this.index = index;
    this.meta = BTreeMeta.read(index);
    this.blockCount = index.blockCount();
  }

  /// The heap tuple ids under an OID, in the index's order.
  public long[] find(int oid) {
    return find((key, end) -> Integer.compareUnsigned(Mem.i32(key), oid));
  }

  /// The same for a range of a second key, which is an `int4`.
  public long[] find(int oid, long least, long greatest) {
    return find(
        (key, end) -> {
          int order = Integer.compareUnsigned(Mem.i32(key), oid);
          // An inner page may leave the second key out.
          int second = key + 8 <= end ? Mem.i32(key + 4) : 0;
          return order != 0 ? order : second < least ? -1 : second > greatest ? 1 : 0;
        });
  }

  /// The heap tuple ids under a `name`, which indexes store with one closing zero byte.
  public long[] find(byte[] name) {
    return find(
        (key, end) -> {
          for (int i = 0; key + i < end; i++) {
            int difference = Mem.u8(key + i) - (i < name.length ? name[i] & 0xFF : 0);
            if (difference != 0 || i == name.length) {
              return difference;
            }
          }
          return -1;
        });
  }

  private long[] find(Probe probe) {
    LongStream.Builder found = LongStream.builder();
    long block = meta.fastRoot();
    int level = meta.fastLevel();
    try (var cursor = new PageCursor(index)) {
      for (long steps = 0; block != BTreePage.NONE; steps++) {
        long page = cursor.moveTo(block);
        if (steps > blockCount || Page.isNew(page) || BTreePage.level(page) != level) {
          throw index.corrupt(block, "the links that lead to this page are broken");
        }
        if (BTreePage.isIgnored(page)) {
          block = BTreePage.right(page);
        } else if (level > 0) {
          int item = firstAtLeast(page, BTreePage.firstDataItem(page) + 1, probe) - 1;
          block = IndexTuple.child(BTreePage.tuple(page, item));
          level--;
        } else {
          block = collect(page, probe, found) ? BTreePage.right(page) : BTreePage.NONE;
        }
      }
    }
    return found.build().toArray();
  }

  /// Returns whether more matches can follow this leaf.
  private static boolean collect(long page, Probe probe, LongStream.Builder found) {
    for (int item = firstAtLeast(page, BTreePage.firstDataItem(page), probe);
        item <= BTreePage.lastItem(page);
        item++) {
      if (compare(page, item, probe) > 0) {
        return false;
      }
      long tuple = BTreePage.tuple(page, item);
      for (int i = 0; i < IndexTuple.heapTidCount(tuple); i++) {
        found.add(IndexTuple.heapTid(tuple, i));
      }
    }
    return !BTreePage.isRightmost(page) && compare(page, 1, probe) <= 0;
  }

  private static int firstAtLeast(long page, int firstItem, Probe probe) {
    int low = firstItem;
    int high = BTreePage.lastItem(page) + 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(page, middle, probe) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int compare(long page, int item, Probe probe) {
    long tuple = BTreePage.tuple(page, item);
    return probe.compare(IndexTuple.data(tuple), tuple + IndexTuple.size(tuple));
  }
}
