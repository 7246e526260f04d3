package io.pagewise.pages.change;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.ColumnLayout;
import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.varlena.Varlena;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One version of a row. It can be read only while its change is being handed over.
public final class RowImage {
  /// Tells apart the versions that one transaction makes or ends.
  public record Address(RelationFile file, long tid) {}

  /// Gives a variable-length value in full.
  interface Expander {
    byte[] expand(byte[] tuple, int at, long block);
  }

  private final TableVersion table;
  private final RelationFile file;
  private final long tid;
  private final byte[] tuple;
  private final Expander expander;
  private final int[] offsets;

  RowImage(TableVersion table, RelationFile file, long tid, byte[] tuple, Expander expander) {
    if (tuple.length <= HeapTuple.HEADER_SIZE
        || Bytes.u8(tuple, HeapTuple.DATA_OFFSET_AT) > tuple.length
        || storedColumns(tuple) > table.relation().attributes().size()) {
      throw new DamagedPageException("a row does not fit the definition of its table");
    }
    this.table = table;
    this.file = file;
    this.tid = tid;
    this.tuple = tuple;
    this.expander = expander;
    this.offsets = table.layout().offsets(tuple);
  }

  private static int storedColumns(byte[] tuple) {
    return Bytes.u16(tuple, HeapTuple.INFOMASK2_AT) & HeapTuple.ATTRIBUTE_COUNT_MASK;
  }

  public Address address() {
    return new Address(file, tid);
  }

  /// A column's value as [Codec#decode] takes it, or null for NULL.
  public byte @Nullable [] datum(Attribute column) {
    int at = offsets[column.number() - 1];
    if (at == ColumnLayout.NULL) {
      return column.number() > storedColumns(tuple) ? column.missingValue() : null;
    }
    if (column.length() > 0) {
      return Arrays.copyOfRange(tuple, at, at + column.length());
    }
    int first = Bytes.u8(tuple, at);
    return Varlena.isPlain(first)
        ? Arrays.copyOfRange(
            tuple, at + Varlena.headerSize(first), at + Varlena.storedSize(tuple, at))
        : expander.expand(tuple, at, tid >>> 16);
  }

  /// A column's text, or null for NULL.
  public @Nullable String text(Attribute column, TypeSettings settings) {
    byte[] datum = datum(column);
    if (datum == null) {
      return null;
    }
    Codec codec = table.codec(column);
    return codec.toText(codec.decode(datum), settings);
  }
}
