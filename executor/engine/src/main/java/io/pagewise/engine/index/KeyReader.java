package io.pagewise.engine.index;

import io.pagewise.engine.bytes.FixedRead;
import io.pagewise.engine.bytes.StoredUuids;
import io.pagewise.engine.tuple.TupleLayout;
import io.pagewise.engine.tuple.Tuples;
import io.pagewise.engine.tuple.Varlenas;
import io.pagewise.pages.btree.BTreeMeta;
import io.pagewise.pages.btree.IndexTuple;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Reads the leading key columns of an index's tuples, and places tuples against gaps.
final class KeyReader {
  private static final int PIVOT_HAS_HEAP_TID = 0x1000;

  private static final int FEWEST_SPREAD_VALUES = 16;

  private final KeyOrder[] orders;
  private final Attribute[] attributes;
  private final PgType[] types;
  private final @Nullable FixedRead[] reads;

  /// Where each column lies in a tuple without NULLs, or -1 if that varies.
  private final int[] offsets;

  /// For the leading columns that are signed integers at fixed places: where each ends, how far a
  /// word that ends there is shifted to give its value, and -1 if it is descending, else 0.
  private final int[] ends;

  private final int[] shifts;
  private final long[] flips;
  private int wordColumns;

  private final int keyColumns;
  private final boolean truncatesPivots;
  private final Varlenas.Detoaster detoaster;

  KeyReader(
      IndexDefinition index,
      KeyOrder[] orders,
      BTreeMeta meta,
      Types catalogTypes,
      Varlenas.Detoaster detoaster) {
    this.orders = orders;
    this.attributes = index.relation().attributes().toArray(new Attribute[0]);
    this.types = new PgType[orders.length];
    this.reads = new FixedRead[orders.length];
    this.offsets = new int[orders.length];
    this.keyColumns = index.keys().size();
    this.truncatesPivots = meta.version() >= 4;
    this.detoaster = detoaster;
    this.ends = new int[orders.length + 1];
    this.shifts = new int[orders.length];
    this.flips = new long[orders.length];
    int offset = IndexTuple.HEADER_SIZE;
    for (int i = 0; i < orders.length; i++) {
      types[i] = index.keyType(i, catalogTypes);
      reads[i] = orders[i].usesWords() ? FixedRead.of(types[i]) : null;
      boolean fixed = offset >= 0 && attributes[i].length() > 0;
      offsets[i] = fixed ? (int) Tuples.align(offset, attributes[i].alignment()) : -1;
      offset = fixed ? offsets[i] + attributes[i].length() : -1;
      if (wordColumns == i
          && fixed
          && (reads[i] == FixedRead.SHORT
              || reads[i] == FixedRead.SIGNED_INT
              || reads[i] == FixedRead.LONG)) {
        ends[++wordColumns] = offset;
        shifts[i] = Long.SIZE - 8 * attributes[i].length();
        flips[i] = orders[i].descending() ? -1 : 0;
      }
    }
  }

  /// How many key columns a pivot has kept.
  int pivotColumns(long pivot) {
    return IndexTuple.columnCount(pivot, keyColumns);
  }

  /// Whether a leaf's data tuple comes after a gap.
  boolean isAfter(long tuple, Gap gap) {
    int order = compare(tuple, gap, gap.columns);
    return order == 0 ? gap.side < 0 : order > 0;
  }

  /// Whether a pivot comes after a gap, so that tuples to its left may too.
  boolean pivotIsAfter(long pivot, Gap gap) {
    int kept = pivotColumns(pivot);
    int order = compare(pivot, gap, Math.min(kept, gap.columns));
    if (order != 0) {
      return order > 0;
    }
    // A pivot is cut right after the first column that tells its left from its right.
    boolean separatesByKey =
        truncatesPivots
            && IndexTuple.isPivot(pivot)
            && (Mem.u16(pivot + 4) & PIVOT_HAS_HEAP_TID) == 0;
    return gap.side < 0 && (kept > gap.columns || kept == gap.columns && !separatesByKey);
  }

  /// Where between two tuples a gap should lie if the first column's values are evenly spread: from
  /// 0 to 1, or outside that if it lies outside them. NaN if that cannot be told.
  double interpolate(long from, long to, Gap gap) {
    if (gap.columns == 0 || !hasWords(from, 1) || !hasWords(to, 1) || gap.values.boxed[0] != null) {
      return Double.NaN;
    }
    double first = (double) word(from, 0);
    double span = (double) word(to, 0) - first;
    return Math.abs(span) < FEWEST_SPREAD_VALUES
        ? Double.NaN
        : ((double) gap.values.words[0] - first) / span;
  }

  private boolean hasWords(long tuple, int columns) {
    return columns <= wordColumns
        && !IndexTuple.hasNulls(tuple)
        && IndexTuple.size(tuple) >= ends[columns];
  }

  private long word(long tuple, int column) {
    return Mem.i64(tuple + ends[column + 1] - Long.BYTES) >> shifts[column];
  }

  private int compare(long tuple, Gap gap, int columns) {
    if (!hasWords(tuple, columns)) {
      return compareAny(tuple, gap, columns);
    }
    for (int i = 0; i < columns; i++) {
      if (gap.values.boxed[i] != null) {
        return compareAny(tuple, gap, columns);
      }
      long own = word(tuple, i) ^ flips[i];
      long other = gap.values.words[i] ^ flips[i];
      if (own != other) {
        return own < other ? -1 : 1;
      }
    }
    return 0;
  }

  private int compareAny(long tuple, Gap gap, int columns) {
    for (int i = 0; i < columns; i++) {
      long address = address(tuple, i);
      FixedRead read = reads[i];
      int order;
      if (address != 0 && read != null) {
        order = orders[i].compare(read.slot(address), null, gap.values, i);
      } else if (address != 0 && gap.values.boxed[i] instanceof UUID other) {
        order = StoredUuids.compare(address, other) * (orders[i].descending() ? -1 : 1);
      } else {
        order = orders[i].compare(0, box(tuple, i, address), gap.values, i);
      }
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /// Whether the first key, a varlena, holds some bytes.
  boolean firstKeyIs(long tuple, byte[] value) {
    if (IndexTuple.isNull(tuple, 0)) {
      return false;
    }
    long start = IndexTuple.data(tuple);
    long end = tuple + IndexTuple.size(tuple);
    int header = Mem.u8(start);
    if (!Tuples.isShort(header)) {
      return Arrays.equals(detoaster.detoast(start, end, 0), value);
    }
    Tuples.checkInside(start + (header >>> 1), end);
    boolean same = (header >>> 1) - 1 == value.length;
    for (int i = value.length - 1; same && i >= 0; i--) {
      same = Mem.i8(start + 1 + i) == value[i];
    }
    return same;
  }

  /// Copies a column's value to the same place in `to`.
  void read(long tuple, int column, KeyValues to) {
    if (hasWords(tuple, column + 1) && to.boxed[column] == null) {
      to.words[column] = word(tuple, column);
    } else {
      readAny(tuple, column, to);
    }
  }

  private void readAny(long tuple, int column, KeyValues to) {
    long address = address(tuple, column);
    FixedRead read = reads[column];
    if (read == null || address == 0) {
      to.boxed[column] = box(tuple, column, address);
      return;
    }
    to.words[column] = read.slot(address);
    to.boxed[column] = null;
  }

  private Object box(long tuple, int column, long address) {
    if (address == 0) {
      return KeyValues.NULL;
    }
    long end = tuple + IndexTuple.size(tuple);
    int length = attributes[column].length();
    byte[] datum =
        length == TupleLayout.Field.VARLENA
            ? detoaster.detoast(address, end, 0)
            : Mem.bytes(address, length > 0 ? length : Tuples.stringLength(address, end - address));
    return types[column].codec().decode(datum);
  }

  /// Where a column's value is, or 0 if it is NULL.
  private long address(long tuple, int column) {
    int offset = offsets[column];
    if (offset < 0 || IndexTuple.hasNulls(tuple)) {
      return walk(tuple, column);
    }
    Tuples.checkInside(offset + attributes[column].length(), IndexTuple.size(tuple));
    return tuple + offset;
  }

  private long walk(long tuple, int column) {
    if (IndexTuple.isNull(tuple, column)) {
      return 0;
    }
    long end = tuple + IndexTuple.size(tuple);
    long position = IndexTuple.data(tuple);
    long start = position;
    for (int i = 0; i <= column; i++) {
      if (!IndexTuple.isNull(tuple, i)) {
        start = Tuples.fieldStart(position, attributes[i].length(), attributes[i].alignment(), end);
        position = Tuples.fieldEnd(start, attributes[i].length(), end);
      }
    }
    Tuples.checkInside(position, end);
    return start;
  }
}
