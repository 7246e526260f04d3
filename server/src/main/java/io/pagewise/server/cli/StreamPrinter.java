package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.OutputStream;

/// A printer of text, which it buffers.
abstract class StreamPrinter implements Printer {
  private static final int FLUSH_BYTES = 1 << 16;

  final ByteSink buffer = new ByteSink();
  private final OutputStream out;

  StreamPrinter(OutputStream out) {
    this.out = out;
  }

  @Override
  public final void tag(String tag) {
    buffer.bytes(tag.getBytes(UTF_8)).int8('\n');
    flush();
  }

  @Override
  public final Printer copy(CopyFormat format) {
    return new CopyPrinter(out, format);
  }

  final void flushIfFull() {
    if (buffer.size() >= FLUSH_BYTES) {
      flush();
    }
  }

  final void flush() {
    try {
      out.write(buffer.array(), 0, buffer.size());
      out.flush();
    } catch (IOException e) {
      throw new PagewiseException(
          SqlState.IO_ERROR, "cannot write the result: " + e.getMessage(), e);
    } finally {
      buffer.clear();
    }
  }
}
