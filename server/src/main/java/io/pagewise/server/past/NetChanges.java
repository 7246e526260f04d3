package io.pagewise.server.past;

import io.pagewise.pages.change.RowImage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reduces a transaction's changes to the first and last version of each row, within stages that
/// one statement can reverse. Changes are known by their numbers, from 0.
///
/// A stage ends before a row's unique key changes a second time, as when two rows swap keys by way
/// of a third value. Within one, restoring the keys in reverse order never collides.
final class NetChanges {
  /// How an update bears on the way back.
  enum Update {
    PLAIN,
    OF_UNIQUE_KEY,

    /// No UPDATE can set such a column, so the row is deleted and inserted.
    OF_IDENTITY
  }

  /// One version of a row in the script.
  ///
  /// @param row the same for both versions of an update, and in the order of the key changes
  /// @param role `inserted`, `deleted`, or for an update `old` or `new`
  record Version(int stage, int row, String role) {}

  /// For each change, the first in its stage that is to the same row. The rest is kept under that.
  private final int[] firsts;

  private final int[] rows;
  private final BitSet wasInserted = new BitSet();
  private final BitSet wasDeleted = new BitSet();
  private final BitSet keyChanged = new BitSet();
  private final BitSet identityChanged = new BitSet();
  private final BitSet superseded = new BitSet();
  private final List<Integer> stageStarts = new ArrayList<>(List.of(0));
  private final Map<RowImage.Address, Integer> madeBy = new HashMap<>();
  private int count;

  NetChanges(int capacity) {
    firsts = new int[capacity];
    rows = new int[capacity];
  }

  void add(@Nullable RowImage before, @Nullable RowImage after, Update update) {
    int change = count++;
    Integer previous = before == null ? null : madeBy.remove(before.address());
    if (previous != null
        && update != Update.PLAIN
        && keyChanged.get(firsts[previous])
        && !wasInserted.get(firsts[previous])) {
      stageStarts.add(change);
      madeBy.clear();
      previous = null;
    }
    int first = previous == null ? change : firsts[previous];
    firsts[change] = first;
    if (previous == null) {
      wasInserted.set(first, before == null);
    } else {
      superseded.set(previous);
    }
    if (previous == null || update != Update.PLAIN) {
      rows[first] = change + 1;
    }
    if (update != Update.PLAIN) {
      keyChanged.set(first);
    }
    if (update == Update.OF_IDENTITY) {
      identityChanged.set(first);
    }
    if (after == null) {
      wasDeleted.set(first);
    } else {
      madeBy.put(after.address(), change);
    }
  }

  int stages() {
    return stageStarts.size();
  }

  /// Null unless the version that a change ended was there before its stage.
  @Nullable Version before(int change) {
    return firsts[change] != change || wasInserted.get(change)
        ? null
        : version(
            change, wasDeleted.get(change) || identityChanged.get(change) ? "deleted" : "old");
  }

  /// Null unless the version that a change made was there after its stage.
  @Nullable Version after(int change) {
    int first = firsts[change];
    return superseded.get(change) || wasDeleted.get(first)
        ? null
        : version(
            change, wasInserted.get(first) || identityChanged.get(first) ? "inserted" : "new");
  }

  private Version version(int change, String role) {
    int found = Collections.binarySearch(stageStarts, change);
    return new Version(found < 0 ? -found - 2 : found, rows[firsts[change]], role);
  }
}
