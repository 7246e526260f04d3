package io.pagewise.engine.row;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The order that sort keys give to boxed values.
public final class BoxedOrder {
  private BoxedOrder() {}

  /// That of the key's own column, in rows of these types.
  public static Comparator<@Nullable Object> of(SortKey key, List<TypeRef> columns, Types types) {
    Comparator<Object> order = types.codec(columns.get(key.column()).oid()).order(key.collation());
    Comparator<Object> direction = key.descending() ? order.reversed() : order;
    return key.nullsFirst() ? Comparator.nullsFirst(direction) : Comparator.nullsLast(direction);
  }

  public static Comparator<@Nullable Object[]> ofRows(
      List<SortKey> keys, List<TypeRef> columns, Types types) {
    List<Comparator<@Nullable Object>> orders =
        keys.stream().map(key -> of(key, columns, types)).toList();
    return (left, right) -> {
      int result = 0;
      for (int i = 0; i < keys.size() && result == 0; i++) {
        int column = keys.get(i).column();
        result = orders.get(i).compare(left[column], right[column]);
      }
      return result;
    };
  }
}
