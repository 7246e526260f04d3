package io.pagewise.routines;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The cursors of one call. Each has read all of its rows when it is opened.
final class LocalCursors implements AutoCloseable {
  private static final class Cursor {
    final KeptRows rows;
    final RowValue blank;

    /// From 1. Before the first row it is 0, and after the last one more than their number.
    long position;

    Cursor(KeptRows rows, RowValue blank) {
      this.rows = rows;
      this.blank = blank;
    }
  }

  private final Locals locals;
  private final QueryContext context;
  private final List<KeptRows> all = new ArrayList<>();
  private final Set<Integer> closed = new HashSet<>();
  private final Map<Integer, Cursor> open = new HashMap<>();

  LocalCursors(Locals locals, QueryContext context) {
    this.locals = locals;
    this.context = context;
  }

  void open(Instruction.Open statement) {
    if (open.containsKey(statement.cursor())) {
      throw new PagewiseException(SqlState.DUPLICATE_CURSOR, "the cursor is already in use");
    }
    if (locals.get(statement.cursor()).value() == null) {
      locals.set(statement.cursor(), Typed.text("<unnamed portal " + (all.size() + 1) + ">"));
    }
    var rows = new KeptRows(context);
    all.add(rows);
    open.put(statement.cursor(), new Cursor(rows, locals.read(statement.rows(), rows::add)));
  }

  /// Moves, and returns the row that it is then on, or else a row of NULLs.
  RowValue fetch(Instruction.Fetch fetch) {
    Cursor cursor = get(fetch.cursor());
    if (!(locals.evaluate(fetch.count(), TypeRef.INT4) instanceof Long count)) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "relative or absolute cursor position is null");
    }
    List<@Nullable Object> rows = cursor.rows.values();
    long from = !fetch.absolute() ? cursor.position : count < 0 ? rows.size() + 1 : 0;
    cursor.position = Math.clamp(from + count, 0, rows.size() + 1);
    boolean found = cursor.position >= 1 && cursor.position <= rows.size();
    locals.setFound(found);
    return found ? (RowValue) requireNonNull(rows.get((int) cursor.position - 1)) : cursor.blank;
  }

  boolean anyOpen() {
    return !open.isEmpty();
  }

  void close(int slot) {
    KeptRows rows = get(slot).rows;
    open.remove(slot);
    closed.add(slot);
    all.remove(rows);
    rows.close();
  }

  private Cursor get(int slot) {
    Cursor cursor = open.get(slot);
    if (cursor != null) {
      return cursor;
    }
    throw locals.get(slot).value() == null || closed.contains(slot)
        ? new PagewiseException(SqlState.INVALID_CURSOR_NAME, "the cursor is not open")
        : PagewiseException.unsupported("a cursor that was opened outside the function");
  }

  @Override
  public void close() {
    all.forEach(KeptRows::close);
  }
}
