package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.functions.json.JsonEncoder;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.Dialect;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Supplier;

/// Writes each row as `to_json` would, on a line of its own.
final class JsonLinesPrinter implements Printer {
  private final OutputStream bytes;
  private final Writer out;
  private final Supplier<QueryContext> queries;
  private List<Column> columns = List.of();

  /// @param queries gives a context for the casts that types have to `json`
  JsonLinesPrinter(OutputStream out, Supplier<QueryContext> queries) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.bytes = out;
    this.queries = queries;
  }

  @Override
  public void begin(List<Column> columns, Dialect dialect) {
    Printer.requireDistinctNames(columns, "a JSON object");
    this.columns = columns;
  }

  @Override
  public void rows(Batch batch, int from, int to) {
    List<TypeRef> types = columns.stream().map(column -> column.type().ref()).toList();
    List<String> names = columns.stream().map(Column::name).toList();
    try (QueryContext query = queries.get()) {
      var encoder = JsonEncoder.of(new CallContext(List.of(), TypeRef.of(Oids.JSON), 0, query));
      for (int row = from; row < to; row++) {
        String json =
            encoder.encode(new RowValue(Oids.RECORD, types, names, batch.row(row)), Oids.RECORD);
        // A `json` value keeps its own line breaks, which can stand only between its tokens.
        out.append(json.replace('\n', ' ').replace('\r', ' ')).append('\n');
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void end() {}

  @Override
  public void tag(String tag) {}

  @Override
  public Printer copy(CopyFormat format) {
    return new CopyPrinter(bytes, format);
  }
}
