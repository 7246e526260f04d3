package io.pagewise.engine.row;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.List;

/// The order that sort keys give to stored rows.
public final class RowOrder {
  private final RowLayout layout;
  private final SortKey[] keys;
  private final ColumnOrder[] columns;

  public RowOrder(RowLayout layout, List<SortKey> sortKeys) {
    this.layout = layout;
    keys = sortKeys.toArray(SortKey[]::new);
    columns = new ColumnOrder[keys.length];
    Arrays.setAll(
        columns, i -> new ColumnOrder(layout.type(keys[i].column()), keys[i].collation()));
  }

  public RowLayout layout() {
    return layout;
  }

  public int keyCount() {
    return keys.length;
  }

  public SortKey key(int index) {
    return keys[index];
  }

  public ColumnOrder column(int index) {
    return columns[index];
  }

  public int compare(long left, long right) {
    return compareFrom(0, left, right);
  }

  /// Compares by the keys from `firstKey` on.
  public int compareFrom(int firstKey, long left, long right) {
    for (int i = firstKey; i < keys.length; i++) {
      int column = keys[i].column();
      int offset = layout.offset(column);
      int result =
          compareKey(
              i,
              layout.isNull(left, column),
              left + offset,
              layout.isNull(right, column),
              right + offset);
      if (result != 0) {
        return result;
      }
    }
    return 0;
  }

  /// Compares a row of a batch that has the layout's columns with a stored row.
  public int compare(Batch batch, int row, long stored) {
    for (int i = 0; i < keys.length; i++) {
      int column = keys[i].column();
      Vector vector = batch.column(column);
      int result =
          compareKey(
              i,
              vector.isNull(row),
              vector.slot(row),
              layout.isNull(stored, column),
              stored + layout.offset(column));
      if (result != 0) {
        return result;
      }
    }
    return 0;
  }

  /// Lists the rows of such a batch that may precede a stored row, and returns how many. It is
  /// quick to rule out rows by a first key of integers.
  public int selectCandidates(Batch batch, long stored, int[] rows) {
    Vector vector = batch.column(keys[0].column());
    if (columns[0].method() != ColumnOrder.Method.INTEGER
        || vector.hasNulls()
        || layout.isNull(stored, keys[0].column())) {
      System.arraycopy(Selections.ALL_ROWS, 0, rows, 0, batch.size());
      return batch.size();
    }
    long flip = keys[0].descending() ? -1 : 0;
    long bound = Mem.i64(stored + layout.offset(keys[0].column())) ^ flip;
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if ((vector.getLong(row) ^ flip) <= bound) {
        rows[count++] = row;
      }
    }
    return count;
  }

  private int compareKey(int key, boolean leftNull, long left, boolean rightNull, long right) {
    if (leftNull || rightNull) {
      return leftNull == rightNull ? 0 : leftNull == keys[key].nullsFirst() ? -1 : 1;
    }
    return keys[key].descending()
        ? columns[key].compare(right, left)
        : columns[key].compare(left, right);
  }
}
