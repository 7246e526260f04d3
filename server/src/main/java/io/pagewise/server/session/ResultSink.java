package io.pagewise.server.session;

import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.types.error.PagewiseException;
import java.io.InputStream;
import java.util.List;

/// Receives what one statement yields, on the session's thread.
public interface ResultSink {
  /// Rows of these columns follow. `binary` says that they come from a BINARY cursor.
  void begin(List<Column> columns, boolean binary);

  /// The rows of a COPY follow.
  void beginCopy(List<Column> columns, CopyFormat format);

  /// Asks for the data of a COPY FROM STDIN.
  default InputStream upload(int columns, boolean binary) {
    throw PagewiseException.unsupported("COPY FROM STDIN from this client");
  }

  /// Takes the rows `[from, to)` of a batch that is only lent.
  void rows(Batch batch, int from, int to);
}
