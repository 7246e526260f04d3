package io.pagewise.server.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.Text;
import io.pagewise.server.session.Transaction;
import io.pagewise.types.error.PagewiseException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The server's messages, gathered in one buffer until it is full or the client must see them.
final class Responses {
  private static final int FLUSH_BYTES = 1 << 16;

  private final Transport transport;
  private final ByteSink out = new ByteSink();
  private Supplier<Charset> charset = () -> UTF_8;
  private int messageStart = -1;

  Responses(Transport transport) {
    this.transport = transport;
  }

  /// Any statement may change the encoding, and so may the end of its transaction.
  void followCharset(Supplier<Charset> charset) {
    this.charset = charset;
  }

  /// Starts a message, whose body the caller writes before it calls [#end]. A message that an error
  /// left unfinished is dropped.
  ByteSink begin(char type) {
    dropUnfinished();
    messageStart = out.size();
    return out.int8(type).int32(0);
  }

  void end() {
    out.setInt32(messageStart + 1, out.size() - messageStart - 1);
    messageStart = -1;
    if (out.size() >= FLUSH_BYTES) {
      flush();
    }
  }

  /// Adds whole messages.
  void append(ByteSink messages) {
    dropUnfinished();
    if (messages.size() < FLUSH_BYTES - out.size()) {
      out.bytes(messages.array(), 0, messages.size());
    } else {
      flush();
      transport.send(messages.array(), messages.size());
    }
  }

  void flush() {
    dropUnfinished();
    int size = out.size();
    byte[] bytes = out.array();
    out.clear();
    if (size > 0) {
      transport.send(bytes, size);
    }
  }

  private void dropUnfinished() {
    if (messageStart >= 0) {
      out.truncate(messageStart);
      messageStart = -1;
    }
  }

  /// The one-byte answer to a request for encryption.
  void answer(char letter) {
    out.int8(letter);
    flush();
  }

  void empty(char type) {
    begin(type);
    end();
  }

  void authentication(int step, String data) {
    begin('R').int32(step).bytes(data.getBytes(UTF_8));
    end();
  }

  void negotiateVersion(int version, List<String> unknownOptions) {
    begin('v').int32(version).int32(unknownOptions.size());
    unknownOptions.forEach(this::string);
    end();
  }

  void backendKey(int processId, byte[] secret) {
    begin('K').int32(processId).bytes(secret);
    end();
  }

  void parameterStatus(String name, String value) {
    begin('S');
    string(name);
    string(value);
    end();
  }

  void ready(Transaction.Status status) {
    begin('Z')
        .int8(
            switch (status) {
              case IDLE, IMPLICIT -> 'I';
              case BLOCK -> 'T';
              case FAILED -> 'E';
            });
    end();
    flush();
  }

  void parameterDescription(List<Integer> types) {
    begin('t').int16(types.size());
    types.forEach(out::int32);
    end();
  }

  void rowDescription(List<Column> columns, IntPredicate binary) {
    begin('T').int16(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      out.bytes(Text.encode(column.name(), charset.get())).int8(0);
      out.int32(column.table())
          .int16(column.attribute())
          .int32(column.type().oid())
          .int16(column.type().length())
          .int32(column.modifier())
          .int16(binary.test(i) ? 1 : 0);
    }
    end();
  }

  /// @param type `H` for data to the client, and `G` for data from it
  void beginCopy(char type, int columns, boolean binary) {
    begin(type).int8(binary ? 1 : 0).int16(columns);
    for (int i = 0; i < columns; i++) {
      out.int16(binary ? 1 : 0);
    }
    end();
  }

  void complete(String tag) {
    begin('C');
    string(tag);
    end();
  }

  /// An error, or if `severity` is WARNING or NOTICE, a notice.
  void report(String severity, PagewiseException error) {
    begin(severity.equals("ERROR") || severity.equals("FATAL") ? 'E' : 'N');
    field('S', severity);
    field('V', severity);
    field('C', error.code());
    field('M', error.message());
    field('D', error.detail());
    field('H', error.hint());
    field('W', error.context().orElse(null));
    field('P', error.position() == 0 ? null : Integer.toString(error.position()));
    out.int8(0);
    end();
  }

  private void field(char code, @Nullable String value) {
    if (value != null) {
      out.int8(code);
      string(value.replace('\0', ' '));
    }
  }

  private void string(String text) {
    out.bytes(text.getBytes(charset.get())).int8(0);
  }
}
