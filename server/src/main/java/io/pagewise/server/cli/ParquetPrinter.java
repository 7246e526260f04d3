package io.pagewise.server.cli;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.Dialect;
import io.pagewise.server.parquet.ParquetStream;
import io.pagewise.types.codec.Types;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes one result as a Parquet file.
final class ParquetPrinter implements Printer {
  private final OutputStream out;
  private final Types types;
  private @Nullable ParquetStream file;

  ParquetPrinter(OutputStream out, Types types) {
    this.out = out;
    this.types = types;
  }

  @Override
  public void begin(List<Column> columns, Dialect dialect) {
    if (file != null) {
      throw SourceFlags.invalid(
          "a Parquet file holds one result, and this is the second",
          "Run each query with an --output of its own.");
    }
    Printer.requireDistinctNames(columns, "a Parquet file");
    file = new ParquetStream(out, columns, types, dialect.settings());
  }

  @Override
  public void rows(Batch batch, int from, int to) {
    for (int row = from; row < to; row++) {
      requireNonNull(file).add(batch.row(row));
    }
  }

  @Override
  public void end() {
    requireNonNull(file).finish();
  }

  /// The file has no place for tags.
  @Override
  public void tag(String tag) {}

  @Override
  public Printer copy(CopyFormat format) {
    throw SourceFlags.invalid("COPY cannot write to a Parquet file", "Run its SELECT instead.");
  }
}
