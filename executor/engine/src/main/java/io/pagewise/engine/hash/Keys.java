package io.pagewise.engine.hash;

import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.List;

/// The keys of a hash table, which are the leading columns of its rows.
///
/// A row's keys become one 64-bit code. Equal keys always get equal codes. Small integers and short
/// texts are packed as the digits of a number, so that equal codes also prove equal keys and no
/// comparison is needed: such codes are *exact*. Codes are not mixed; [KeyCodes] spreads them.
public final class Keys {
  /// More keys than this leave too few bits for a digit, so their codes are mere hashes.
  private static final int MOST_PACKED = 16;

  private static final long HASH_RADIX = 0x9E37_79B9_7F4A_7C15L;

  private final KeyColumn[] columns;
  private final long radix;

  public Keys(List<KeyColumn> keyColumns) {
    columns = keyColumns.toArray(KeyColumn[]::new);
    // Odd and irregular, so that hashed digits keep all their bits and do not cancel.
    radix =
        columns.length > MOST_PACKED
            ? HASH_RADIX
            : (long) (0.93 * Math.pow(2, Math.min(62, 64 / Math.max(1, columns.length)))) - 1 | 1;
  }

  public static Keys grouping(List<TypeRef> keyTypes, Types types) {
    return new Keys(keyTypes.stream().map(type -> KeyColumn.grouping(type, types)).toList());
  }

  public int count() {
    return columns.length;
  }

  public KeyColumn column(int index) {
    return columns[index];
  }

  /// Codes the keys in `batchColumns`, and tells whether all codes are exact. The code of a row
  /// with a NULL that matches nothing is arbitrary.
  public boolean encode(Batch batch, int[] batchColumns, long[] codes) {
    int count = batch.size();
    if (columns.length == 1 && columns[0].isWord()) {
      return encodeWords(batch.column(batchColumns[0]), count, codes);
    }
    Arrays.fill(codes, 0, count, 0);
    boolean exact = columns.length <= MOST_PACKED;
    for (int i = 0; i < columns.length; i++) {
      exact &= columns[i].appendDigit(batch.column(batchColumns[i]), count, codes, radix);
    }
    return exact;
  }

  /// A lone word is its own code, whatever its size.
  private boolean encodeWords(Vector vector, int count, long[] codes) {
    long data = vector.data();
    for (int i = 0; i < count; i++) {
      codes[i] = Mem.i64(data + 8L * i);
    }
    boolean exact = true;
    if (columns[0].nullsMatch() && vector.hasNulls()) {
      for (int i = 0; i < count; i++) {
        if (vector.isNull(i)) {
          codes[i] = HASH_RADIX;
          exact = false;
        }
      }
    }
    return exact;
  }

  /// Whether row `selection[i]` of the batch has the keys of `rows[i]`, for every `i`. Codes so
  /// rarely collide that callers test a whole batch, and go row by row only if it fails.
  public boolean allEqual(
      Batch batch, int[] batchColumns, int[] selection, long[] rows, int count, RowLayout layout) {
    for (int key = 0; key < columns.length; key++) {
      Vector vector = batch.column(batchColumns[key]);
      boolean mayHaveNulls =
          columns[key].nullsMatch() && (vector.hasNulls() || layout.nullable(key));
      if ((mayHaveNulls && !sameNulls(key, vector, selection, rows, count, layout))
          || !columns[key].allEqual(vector, selection, rows, count, layout.offset(key))) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameNulls(
      int key, Vector vector, int[] selection, long[] rows, int count, RowLayout layout) {
    long validity = vector.validity();
    boolean differ = false;
    for (int i = 0; i < count; i++) {
      differ |= Vector.isNull(validity, selection[i]) ^ layout.isNull(rows[i], key);
    }
    return !differ;
  }

  /// Whether a row of a batch has the keys of a stored row. NULLs are equal here.
  public boolean equal(Batch batch, int[] batchColumns, int row, long stored, RowLayout layout) {
    for (int key = 0; key < columns.length; key++) {
      if (!keyEqual(key, batch.column(batchColumns[key]), row, stored, layout)) {
        return false;
      }
    }
    return true;
  }

  private boolean keyEqual(int key, Vector vector, int row, long stored, RowLayout layout) {
    boolean isNull = vector.isNull(row);
    return isNull == layout.isNull(stored, key)
        && (isNull || columns[key].equal(vector.slot(row), stored + layout.offset(key)));
  }

  /// Whether two stored rows have the same keys. NULLs are equal here.
  public boolean equal(long left, long right, RowLayout layout) {
    return equal(left, right, Selections.ALL_ROWS, layout);
  }

  /// The same for keys that are in any columns.
  public boolean equal(long left, long right, int[] rowColumns, RowLayout layout) {
    for (int key = 0; key < columns.length; key++) {
      boolean isNull = layout.isNull(left, rowColumns[key]);
      int offset = layout.offset(rowColumns[key]);
      if (isNull != layout.isNull(right, rowColumns[key])
          || (!isNull && !columns[key].equal(left + offset, right + offset))) {
        return false;
      }
    }
    return true;
  }
}
