package io.pagewise.server.wire;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyEncoder;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.RowEncoder;
import io.pagewise.server.session.Portal;
import io.pagewise.server.session.ResultSink;
import io.pagewise.server.session.SessionContext;
import io.pagewise.types.error.PagewiseException;
import java.io.InputStream;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Sends one statement's rows, as DataRow or CopyData messages, and its warnings.
final class WireResult implements ResultSink {
  private final Responses responses;
  private final SessionContext context;
  private final @Nullable Portal portal;
  private final Supplier<Message> requests;
  private @Nullable RowEncoder encoder;
  private boolean headerDue;

  /// @param portal null in a simple query, where the rows are described as they begin
  WireResult(
      Responses responses,
      SessionContext context,
      @Nullable Portal portal,
      Supplier<Message> requests) {
    this.requests = requests;
    this.responses = responses;
    this.context = context;
    this.portal = portal;
  }

  static void sendWarnings(Responses responses, SessionContext context) {
    for (PagewiseException warning : context.takeWarnings()) {
      responses.report(SessionContext.isNotice(warning) ? "NOTICE" : "WARNING", warning);
    }
  }

  @Override
  public void begin(List<Column> columns, boolean binaryCursor) {
    IntPredicate binary = portal == null ? _ -> binaryCursor : portal::binary;
    if (portal == null) {
      responses.rowDescription(columns, binary);
    }
    encoder = RowEncoder.counted(columns, binary, context.dialect());
  }

  @Override
  public void beginCopy(List<Column> columns, CopyFormat format) {
    var copy = new CopyEncoder(format, columns, context.dialect());
    encoder = copy;
    responses.beginCopy('H', columns.size(), copy.binary());
    // Clients take each message of a binary COPY for a row, so its header rides with the first.
    headerDue = copy.binary();
    if (!headerDue && format.header()) {
      copy.header(responses.begin('d'));
      responses.end();
    }
  }

  @Override
  public InputStream upload(int columns, boolean binary) {
    responses.beginCopy('G', columns, binary);
    responses.flush();
    return new Upload(requests);
  }

  @Override
  public void rows(Batch batch, int from, int to) {
    RowEncoder rows = requireNonNull(encoder);
    char type = rows instanceof CopyEncoder ? 'd' : 'D';
    for (int row = from; row < to; row++) {
      rows.write(batch, row, beginMessage(type));
      responses.end();
    }
  }

  private ByteSink beginMessage(char type) {
    ByteSink out = responses.begin(type);
    if (headerDue && encoder instanceof CopyEncoder copy) {
      headerDue = false;
      copy.header(out);
    }
    return out;
  }

  void complete(String tag) {
    if (encoder instanceof CopyEncoder copy) {
      if (copy.binary()) {
        copy.trailer(beginMessage('d'));
        responses.end();
      }
      responses.empty('c');
    }
    sendWarnings(responses, context);
    responses.complete(tag);
  }
}
