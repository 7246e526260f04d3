package io.pagewise.server.cli;

import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.Dialect;
import java.util.HashSet;
import java.util.List;

/// Writes the results of statements, one after another, to a file or the terminal.
interface Printer extends AutoCloseable {
  void begin(List<Column> columns, Dialect dialect);

  void rows(Batch batch, int from, int to);

  /// Ends the result that [#begin] began.
  void end();

  /// Notes a statement that had no rows.
  void tag(String tag);

  /// What writes the rows of a COPY.
  Printer copy(CopyFormat format);

  @Override
  default void close() {}

  /// @param format what finds its values by name
  static void requireDistinctNames(List<Column> columns, String format) {
    var seen = new HashSet<String>();
    for (Column column : columns) {
      if (!seen.add(column.name())) {
        throw SourceFlags.invalid(
            "two columns are named \"%s\", which %s cannot tell apart"
                .formatted(column.name(), format),
            "Rename one with AS.");
      }
    }
  }
}
