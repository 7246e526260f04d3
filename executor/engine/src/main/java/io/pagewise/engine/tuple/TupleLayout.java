package io.pagewise.engine.tuple;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.heap.HeapTuple;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where the wanted columns lie in a tuple. Tables with equal layouts share a reader.
///
/// @param fields the stored attributes, in order, up to the last wanted one
/// @param sources for each wanted column, an index of `fields`, or the number of a system column
public record TupleLayout(List<Field> fields, List<Integer> sources) {
  public static final int CTID = -1;
  public static final int TABLE_OID = -6;
  private static final int XMIN = -2;
  private static final int XMAX = -4;

  /// @param length in bytes, or [#VARLENA] or [#C_STRING]
  /// @param missing the value in tuples written before the attribute was added, or null for NULL
  public record Field(int length, int alignment, @Nullable ByteBuffer missing) {
    public static final int VARLENA = -1;
    public static final int C_STRING = -2;
  }

  /// The layout of some attributes of a table or index, by their numbers.
  public static TupleLayout of(Relation relation, List<Integer> attributes) {
    int last = attributes.stream().mapToInt(Integer::intValue).max().orElse(0);
    List<Field> fields = new ArrayList<>();
    for (Attribute attribute : relation.attributes().subList(0, Math.max(0, last))) {
      byte[] missing = attribute.missingValue();
      fields.add(
          new Field(
              attribute.length(),
              attribute.alignment(),
              missing == null ? null : ByteBuffer.wrap(missing)));
    }
    return new TupleLayout(
        fields, attributes.stream().map(number -> number > 0 ? number - 1 : number).toList());
  }

  /// Where a tuple's header has `xmin`, `xmax`, or the number that is both `cmin` and `cmax`.
  static int headerOffset(int column) {
    return column == XMIN ? 0 : column == XMAX ? HeapTuple.XMAX_AT : HeapTuple.COMMAND_AT;
  }
}
