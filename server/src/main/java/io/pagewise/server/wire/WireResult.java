package io.pagewise.server.wire;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyEncoder;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.Dialect;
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
  private @Nullable CopyEncoder encoder;
  private @Nullable RowMessages messages;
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
    Dialect dialect = context.dialect();
    messages =
        new RowMessages(
            'D',
            () -> RowEncoder.counted(columns, binary, dialect),
            context.helpers(),
            context.threads());
  }

  @Override
  public void beginCopy(List<Column> columns, CopyFormat format) {
    Dialect dialect = context.dialect();
    var copy = new CopyEncoder(format, columns, dialect);
    encoder = copy;
    messages =
        new RowMessages(
            'd',
            () -> new CopyEncoder(format, columns, dialect),
            context.helpers(),
            context.threads());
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
    int first = from;
    if (headerDue && from < to) {
      requireNonNull(encoder).write(batch, first++, beginMessage('d'));
      responses.end();
    }
    requireNonNull(messages).write(batch, first, to, responses::append);
  }

  private ByteSink beginMessage(char type) {
    ByteSink out = responses.begin(type);
    if (headerDue) {
      headerDue = false;
      requireNonNull(encoder).header(out);
    }
    return out;
  }

  void complete(String tag) {
    CopyEncoder copy = encoder;
    if (copy != null) {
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
