package io.pagewise.server.format;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/// Writes rows as COPY does, or as `psql --csv` does.
public final class CopyEncoder implements RowEncoder {
  private static final byte[] SIGNATURE = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0
  };

  /// The letters that stand for the control characters 8 to 13 in the text format.
  private static final String ESCAPES = "btnvfr";

  private final CopyFormat format;
  private final List<Column> columns;
  private final Charset charset;
  private final RowEncoder binaryRows;
  private final ValueEncoder[] encoders;
  private final boolean[] alwaysQuoted;
  private final byte[] nullText;
  private final ByteSink value = new ByteSink();

  public CopyEncoder(CopyFormat format, List<Column> columns, Dialect client) {
    this.format = format;
    this.columns = columns;
    charset = Objects.requireNonNullElse(format.encoding(), client.client());
    var dialect = new Dialect(client.settings(), client.stored(), charset, client.isoDates());
    binaryRows = RowEncoder.counted(columns, _ -> true, dialect);
    encoders =
        columns.stream()
            .map(column -> ValueEncoder.of(column.type(), false, dialect))
            .toArray(ValueEncoder[]::new);
    nullText = Text.encode(format.nullText(), charset);
    alwaysQuoted = new boolean[columns.size()];
    List<String> names = columns.stream().map(Column::name).toList();
    for (String name : format.forceQuote()) {
      if (name.equals("*")) {
        Arrays.fill(alwaysQuoted, true);
      } else if (names.contains(name)) {
        alwaysQuoted[names.indexOf(name)] = true;
      } else {
        throw new PagewiseException(
            SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
      }
    }
  }

  public boolean binary() {
    return format.kind() == CopyFormat.Kind.BINARY;
  }

  /// Writes what comes before the rows, which may be nothing.
  public void header(ByteSink out) {
    if (binary()) {
      out.bytes(SIGNATURE).int32(0).int32(0);
    } else if (format.header()) {
      for (int i = 0; i < columns.size(); i++) {
        separate(i, out);
        value.clear();
        value.bytes(Text.encode(columns.get(i).name(), charset));
        field(false, out);
      }
      out.int8('\n');
    }
  }

  /// Writes what comes after the rows, which may be nothing.
  public void trailer(ByteSink out) {
    if (binary()) {
      out.int16(-1);
    }
  }

  @Override
  public void write(Batch batch, int row, ByteSink out) {
    if (binary()) {
      binaryRows.write(batch, row, out);
      return;
    }
    for (int i = 0; i < encoders.length; i++) {
      separate(i, out);
      if (batch.column(i).isNull(row)) {
        out.bytes(nullText);
      } else {
        value.clear();
        encoders[i].write(batch.column(i), row, value);
        field(alwaysQuoted[i], out);
      }
    }
    if (encoders.length > 0 || format.kind() != CopyFormat.Kind.PSQL_CSV) {
      out.int8('\n');
    }
  }

  private void separate(int column, ByteSink out) {
    if (column > 0) {
      out.int8(format.delimiter());
    }
  }

  private void field(boolean forceQuotes, ByteSink out) {
    if (format.kind() == CopyFormat.Kind.TEXT) {
      escaped(out);
    } else if (forceQuotes || needsQuotes()) {
      quoted(out);
    } else {
      out.bytes(value.array(), 0, value.size());
    }
  }

  private boolean needsQuotes() {
    byte[] bytes = value.array();
    for (int i = 0; i < value.size(); i++) {
      if (bytes[i] == format.delimiter()
          || bytes[i] == format.quote()
          || bytes[i] == '\n'
          || bytes[i] == '\r') {
        return true;
      }
    }
    boolean endMarker = value.size() == 2 && bytes[0] == '\\' && bytes[1] == '.';
    return format.kind() == CopyFormat.Kind.PSQL_CSV
        ? endMarker
        : (endMarker && encoders.length == 1)
            || Arrays.equals(bytes, 0, value.size(), nullText, 0, nullText.length);
  }

  private void quoted(ByteSink out) {
    out.int8(format.quote());
    for (int i = 0; i < value.size(); i++) {
      byte each = value.array()[i];
      if (each == format.quote() || each == format.escape()) {
        out.int8(format.escape());
      }
      out.int8(each);
    }
    out.int8(format.quote());
  }

  private void escaped(ByteSink out) {
    for (int i = 0; i < value.size(); i++) {
      byte each = value.array()[i];
      if (each >= '\b' && each <= '\r') {
        out.int8('\\').int8(ESCAPES.charAt(each - '\b'));
      } else if (each == '\\' || each == format.delimiter()) {
        out.int8('\\').int8(each);
      } else {
        out.int8(each);
      }
    }
  }
}
