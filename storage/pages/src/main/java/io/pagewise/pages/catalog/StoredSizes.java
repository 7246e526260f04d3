package io.pagewise.pages.catalog;

import io.pagewise.pages.heap.HeapFile;
import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageRun;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.varlena.Varlena;
import java.util.Optional;
import java.util.OptionalInt;

/// How the values of one stored row lie in its tuple, which decoding hides.
public final class StoredSizes {
  private static final int LENGTH_BITS = 0x3FFF_FFFF;
  private static final int METHOD_SHIFT = 30;
  private static final int LONG_HEADER = 4;

  private final Relation table;
  private final byte[] tuple;
  private final int[] offsets;

  public StoredSizes(Catalog catalog, int heap, long tid) {
    table = catalog.relation(heap);
    HeapFile file = catalog.heap(heap);
    try (PageRun run = file.read(tid >>> 16, 1)) {
      tuple = Page.copyItem(run.address(), (int) tid & 0xFFFF);
      offsets = ColumnLayout.of(table.attributes()).offsets(tuple);
    } catch (DamagedPageException e) {
      throw file.corrupt(tid >>> 16, e.cause());
    }
  }

  /// The bytes that a column of variable length takes, here or in the TOAST table. Empty for NULL.
  public OptionalInt size(String column) {
    int at = offset(column);
    if (at == ColumnLayout.NULL) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(isExternal(at) ? externalSize(at) : Varlena.storedSize(tuple, at));
  }

  /// `pglz` or `lz4`, if such a column is compressed.
  public Optional<String> compression(String column) {
    int at = offset(column);
    if (at == ColumnLayout.NULL) {
      return Optional.empty();
    }
    boolean compressed =
        isExternal(at)
            ? externalSize(at) < Bytes.i32(tuple, at + 2) - LONG_HEADER
            : Varlena.isCompressed(Bytes.u8(tuple, at));
    return compressed
        ? Optional.of(
            Bytes.i32(tuple, at + (isExternal(at) ? 6 : 4)) >>> METHOD_SHIFT == 0 ? "pglz" : "lz4")
        : Optional.empty();
  }

  /// The size of the row as a value with the columns of `shape`, its TOAST values fetched but not
  /// expanded.
  public int rowSize(Relation shape) {
    int size = 0;
    boolean nulls = false;
    for (Attribute column : shape.attributes()) {
      int at = column.dropped() ? ColumnLayout.NULL : offset(column.name());
      if (at == ColumnLayout.NULL) {
        nulls = true;
      } else if (column.length() > 0) {
        size = Bytes.align(size, column.alignment()) + column.length();
      } else if (isExternal(at)) {
        size = Bytes.align(size, column.alignment()) + LONG_HEADER + externalSize(at);
      } else {
        boolean packed = Varlena.isShort(Bytes.u8(tuple, at));
        size = Bytes.align(size, packed ? 1 : column.alignment()) + Varlena.storedSize(tuple, at);
      }
    }
    int bitmap = nulls ? Math.ceilDiv(shape.attributes().size(), Byte.SIZE) : 0;
    return Bytes.align(HeapTuple.HEADER_SIZE + bitmap, Long.BYTES) + size;
  }

  private int offset(String column) {
    Attribute attribute =
        table.attributes().stream()
            .filter(each -> each.name().equals(column))
            .findAny()
            .orElseThrow();
    int stored = Bytes.u16(tuple, HeapTuple.INFOMASK2_AT) & HeapTuple.ATTRIBUTE_COUNT_MASK;
    if (attribute.number() > stored && attribute.missingValue() != null) {
      throw PagewiseException.unsupported(
          "the stored size of column \"" + column + "\" in a row that is older than the column");
    }
    return offsets[attribute.number() - 1];
  }

  private boolean isExternal(int at) {
    return Varlena.isExternal(Bytes.u8(tuple, at));
  }

  private int externalSize(int at) {
    return Bytes.i32(tuple, at + 6) & LENGTH_BITS;
  }
}
