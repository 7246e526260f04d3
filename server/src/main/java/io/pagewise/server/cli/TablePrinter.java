package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.Dialect;
import io.pagewise.server.format.ValueEncoder;
import io.pagewise.types.codec.Oids;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Prints psql's aligned or unaligned tables.
final class TablePrinter extends StreamPrinter {
  /// So much text is measured before any is printed. A later, wider value widens its column from
  /// there on, so that a result of any size needs little memory.
  private static final int MEASURED_BYTES = 8 << 20;

  private static final int BYTES_PER_CELL = 48;
  private static final Set<Integer> RIGHT_ALIGNED =
      Set.of(
          Oids.INT2,
          Oids.INT4,
          Oids.INT8,
          Oids.FLOAT4,
          Oids.FLOAT8,
          Oids.NUMERIC,
          Oids.OID,
          Oids.XID,
          Oids.XID8,
          Oids.CID,
          Oids.MONEY);

  private final boolean aligned;
  private final boolean rowsOnly;
  private final Runnable beforeTable;
  private final ByteSink value = new ByteSink();
  private final List<String[]> pending = new ArrayList<>();
  private List<Column> columns = List.of();
  private ValueEncoder[] encoders = {};
  private int[] widths = {};
  private Charset charset = UTF_8;
  private long pendingBytes;
  private long count;
  private boolean headed;

  /// @param beforeTable may refuse a table, which the rows of a COPY are not
  TablePrinter(OutputStream out, boolean aligned, boolean rowsOnly, Runnable beforeTable) {
    super(out);
    this.beforeTable = beforeTable;
    this.aligned = aligned;
    this.rowsOnly = rowsOnly;
  }

  @Override
  public void begin(List<Column> columns, Dialect dialect) {
    beforeTable.run();
    this.columns = columns;
    encoders =
        columns.stream()
            .map(column -> ValueEncoder.of(column.type(), false, dialect))
            .toArray(ValueEncoder[]::new);
    widths = new int[columns.size()];
    charset = dialect.client();
    count = 0;
    headed = rowsOnly;
    measure(names());
  }

  @Override
  public void rows(Batch batch, int from, int to) {
    for (int row = from; row < to; row++) {
      String[] cells = new String[encoders.length];
      for (int i = 0; i < cells.length; i++) {
        value.clear();
        if (!batch.column(i).isNull(row)) {
          encoders[i].write(batch.column(i), row, value);
        }
        cells[i] = new String(value.array(), 0, value.size(), charset);
        pendingBytes += BYTES_PER_CELL + value.size();
      }
      if (cells.length > 0) {
        pending.add(measure(cells));
      }
      count++;
      if (pendingBytes > MEASURED_BYTES) {
        printPending();
      }
    }
  }

  @Override
  public void end() {
    printPending();
    if (!rowsOnly) {
      println("(" + count + (count == 1 ? " row)" : " rows)"));
    }
    if (aligned) {
      println("");
    }
    flush();
  }

  private String[] names() {
    return columns.stream().map(Column::name).toArray(String[]::new);
  }

  private String[] measure(String[] cells) {
    for (int i = 0; aligned && i < cells.length; i++) {
      for (String line : DisplayText.lines(cells[i])) {
        widths[i] = Math.max(widths[i], DisplayText.width(line));
      }
    }
    return cells;
  }

  private void printPending() {
    if (!headed) {
      headed = true;
      printRow(names(), true);
      if (aligned) {
        println(
            widths.length == 0
                ? "--"
                : IntStream.of(widths)
                    .mapToObj(width -> "-".repeat(width + 2))
                    .collect(Collectors.joining("+")));
      }
    }
    pending.forEach(cells -> printRow(cells, false));
    pending.clear();
    pendingBytes = 0;
  }

  private void printRow(String[] cells, boolean header) {
    if (!aligned) {
      println(String.join("|", cells));
      return;
    }
    List<List<String>> lines = Stream.of(cells).map(DisplayText::lines).toList();
    int height = lines.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      var text = new StringBuilder();
      for (int i = 0; i < cells.length; i++) {
        appendCell(text.append(i == 0 ? " " : "| "), i, lines.get(i), line, header);
      }
      println(text.toString());
    }
  }

  /// A `+` after a line says that the value goes on below. The last column has no idle padding.
  private void appendCell(
      StringBuilder text, int column, List<String> lines, int line, boolean header) {
    boolean present = line < lines.size();
    boolean continues = line + 1 < lines.size();
    String content = present ? lines.get(line) : "";
    int room = widths[column] - DisplayText.width(content);
    int before =
        header
            ? room / 2
            : present && RIGHT_ALIGNED.contains(columns.get(column).type().oid()) ? room : 0;
    text.repeat(' ', before).append(content);
    if (header || continues || column < widths.length - 1) {
      text.repeat(' ', room - before).append(continues ? '+' : ' ');
    }
  }

  private void println(String line) {
    buffer.bytes(line.getBytes(charset)).int8('\n');
    flushIfFull();
  }
}
