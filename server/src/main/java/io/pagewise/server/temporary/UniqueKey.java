package io.pagewise.server.temporary;

import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A PRIMARY KEY or UNIQUE of a temporary table. It remembers the hashes of the keys that were
/// written, so that most statements need not search the table for a duplicate.
final class UniqueKey {
  private static final int MOST_HASHES = 1 << 18;

  final List<String> columns;
  private final Set<Long> hashes = new HashSet<>();

  UniqueKey(List<String> columns) {
    this.columns = columns;
  }

  /// Notes the keys of new rows, and tells whether one of them may have been there before.
  boolean mayRepeat(Batch batch, TemporaryTable table) {
    List<TemporaryTable.Column> parts = table.columns(columns);
    boolean repeats = hashes.size() >= MOST_HASHES;
    for (int row = 0; row < batch.size() && hashes.size() < MOST_HASHES; row++) {
      long hash = 0;
      for (TemporaryTable.Column part : parts) {
        Vector values = batch.column(table.columns().indexOf(part));
        Object value = values.get(row);
        hash =
            31 * hash
                + (value == null ? 0 : values.type().codec().hash(value, part.type().collation()));
      }
      repeats |= !hashes.add(hash);
    }
    return repeats || hashes.size() >= MOST_HASHES;
  }
}
