package io.pagewise.pages.change;

import io.pagewise.pages.overlay.Tally;
import io.pagewise.pages.redo.RowOperation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What one transaction did to one table.
public final class TableEffect {
  /// The records of one file that count.
  ///
  /// @param from where the file became the table's
  /// @param isNew whether the transaction made the file, so that cutting it short was a TRUNCATE
  record Writes(Tally tally, long from, boolean isNew) {}

  private final TableVersion table;
  private final @Nullable TableVersion before;
  private @Nullable Ddl ddl;
  private long inserted;
  private long updated;
  private long deleted;
  boolean rewritten;
  List<Writes> writes = List.of();

  /// The positions at which TRUNCATE gave it a new file.
  List<Long> truncations = List.of();

  TableEffect(TableVersion table, @Nullable TableVersion before) {
    this.table = table;
    this.before = before;
  }

  /// As the transaction left it, or last saw it.
  public TableVersion table() {
    return table;
  }

  /// As the transaction found it, unless it made it.
  public @Nullable TableVersion before() {
    return before;
  }

  public @Nullable Ddl ddl() {
    return ddl;
  }

  /// Whether ALTER TABLE wrote its rows anew, perhaps with other values.
  public boolean isRewritten() {
    return rewritten;
  }

  public long inserted() {
    return inserted;
  }

  public long updated() {
    return updated;
  }

  public long deleted() {
    return deleted;
  }

  public long rows() {
    return inserted + updated + deleted;
  }

  boolean isEmpty() {
    return ddl == null && rows() == 0;
  }

  boolean passes(TableFilter filter) {
    return filter.accepts(table) || (before != null && filter.accepts(before));
  }

  void note(Ddl kind) {
    ddl = ddl == null || kind.compareTo(ddl) > 0 ? kind : ddl;
  }

  void add(Writes more) {
    writes =
        writes.isEmpty() ? List.of(more) : Stream.concat(writes.stream(), Stream.of(more)).toList();
  }

  void count(Tally whole) {
    inserted += whole.inserted();
    updated += whole.updated();
    deleted += whole.deleted();
  }

  void count(RowOperation operation, int rows) {
    switch (operation) {
      case INSERT -> inserted += rows;
      case UPDATE -> updated += rows;
      case DELETE -> deleted += rows;
      case TRUNCATE -> note(Ddl.TRUNCATE);
    }
  }
}
