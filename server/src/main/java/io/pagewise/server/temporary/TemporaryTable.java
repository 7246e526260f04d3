package io.pagewise.server.temporary;

import io.pagewise.engine.spill.HeldRows;
import io.pagewise.sql.syntax.Change;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// A temporary table at one moment.
///
/// @param counter the last number that its serial columns took. No rollback returns it.
record TemporaryTable(
    String name,
    List<Column> columns,
    List<UniqueKey> keys,
    List<Expression> checks,
    Change.OnCommit onCommit,
    AtomicLong counter,
    HeldRows.Version rows) {
  record Column(
      String name, TypeRef type, boolean notNull, @Nullable Expression initial, boolean serial) {}

  TemporaryTable with(HeldRows.Version other) {
    return new TemporaryTable(name, columns, keys, checks, onCommit, counter, other);
  }

  List<TypeRef> types() {
    return columns.stream().map(Column::type).toList();
  }

  /// The named columns, or all for no names.
  List<Column> columns(List<String> names) {
    requireDistinct(names);
    return names.isEmpty() ? columns : names.stream().map(this::column).toList();
  }

  private Column column(String wanted) {
    return columns.stream()
        .filter(column -> column.name.equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new PagewiseException(
                    SqlState.UNDEFINED_COLUMN,
                    "column \"%s\" of relation \"%s\" does not exist".formatted(wanted, name)));
  }

  static void requireDistinct(List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new PagewiseException(
            SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" specified more than once");
      }
    }
  }
}
