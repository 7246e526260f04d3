package io.pagewise.server.wire;

import io.pagewise.server.format.Column;
import io.pagewise.server.session.Errors;
import io.pagewise.server.session.Portal;
import io.pagewise.server.session.Prepared;
import io.pagewise.server.session.Session;
import io.pagewise.server.session.SessionContext;
import io.pagewise.server.setting.SettingValues;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The simple and the extended query protocol of one session.
final class Conversation {
  /// The settings that clients are told of, at the start and whenever one changes.
  private static final List<String> REPORTED =
      List.of(
          "application_name",
          "client_encoding",
          "DateStyle",
          "default_transaction_read_only",
          "in_hot_standby",
          "integer_datetimes",
          "IntervalStyle",
          "is_superuser",
          "search_path",
          "server_encoding",
          "server_version",
          "session_authorization",
          "standard_conforming_strings",
          "TimeZone");

  private final Session session;
  private final Supplier<Message> requests;
  private final Responses responses;
  private final ServerEvents events;
  private @Nullable SettingValues reported;
  private boolean skipping;
  private boolean ready;

  /// @param requests waits for the next message, in the middle of a statement
  Conversation(
      Session session, Supplier<Message> requests, Responses responses, ServerEvents events) {
    this.requests = requests;
    this.session = session;
    this.responses = responses;
    this.events = events;
    responses.followCharset(this::charset);
  }

  private Charset charset() {
    return session.context().dialect().client();
  }

  /// The name of a statement or portal, of which only the first 63 bytes count.
  private String name(Message message) {
    return Identifiers.truncate(
        message.string(charset()), session.context().catalog().types().encoding());
  }

  /// Whether the client has been told that the server is ready, and has sent nothing since.
  boolean isReady() {
    return ready;
  }

  /// Answers a message. An error that it throws ends the connection.
  void handle(Message message) {
    ready = false;
    if ("QPBDECHSFdcf".indexOf(message.type()) < 0) {
      throw Message.violation("invalid frontend message type " + (int) message.type());
    }
    if (skipping && message.type() != 'S') {
      return;
    }
    boolean standsAlone = message.type() == 'Q' || message.type() == 'F' || message.type() == 'S';
    try {
      dispatch(message);
    } catch (Transport.Closed e) {
      throw e;
    } catch (RuntimeException | Error e) {
      fail(Errors.of(e));
      skipping = !standsAlone;
    }
    if (standsAlone) {
      sendReady();
    }
  }

  private void dispatch(Message message) {
    switch (message.type()) {
      case 'Q' -> query(message);
      case 'P' -> parse(message);
      case 'B' -> bind(message);
      case 'D' -> describe(message);
      case 'E' -> execute(message);
      case 'C' -> close(message);
      case 'H' -> responses.flush();
      case 'F' -> call(message);
      default -> {
        // Sync has no body, and the messages of a COPY FROM that was refused are dropped.
      }
    }
  }

  private void fail(PagewiseException error) {
    if (error.state() == SqlState.ADMIN_SHUTDOWN) {
      throw error;
    }
    events.statementFailed(session.context().processId(), error);
    WireResult.sendWarnings(responses, session.context());
    responses.report("ERROR", error);
    responses.flush();
    session.fail();
  }

  void sendReady() {
    skipping = false;
    ready = true;
    session.sync();
    WireResult.sendWarnings(responses, session.context());
    reportSettings();
    responses.ready(session.transaction().status());
  }

  void reportSettings() {
    SettingValues values = session.context().values();
    if (values != reported) {
      for (String name : REPORTED) {
        if (reported == null || !reported.get(name).equals(values.get(name))) {
          responses.parameterStatus(name, values.get(name));
        }
      }
      reported = values;
    }
  }

  private void query(Message message) {
    String sql = message.string(charset());
    message.end();
    session.forget("");
    List<Statement> statements = session.parse(sql);
    if (statements.isEmpty()) {
      responses.empty('I');
    }
    for (Statement statement : statements) {
      long start = System.nanoTime();
      var result = new WireResult(responses, session.context(), null, requests);
      result.complete(session.run(sql, statement, statements.size() > 1, result));
      events.statementRan(System.nanoTime() - start);
    }
  }

  private void parse(Message message) {
    String name = name(message);
    String sql = message.string(charset());
    var types = new ArrayList<Integer>();
    for (int count = message.int16(); count > 0; count--) {
      int type = message.int32();
      types.add(type == Oids.UNKNOWN ? 0 : type);
    }
    message.end();
    if (name.isEmpty()) {
      session.forget(name);
    }
    List<Statement> statements = session.parse(sql);
    if (statements.size() > 1) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
    }
    session.keep(
        name, session.prepare(sql, statements.isEmpty() ? null : statements.getFirst(), types));
    responses.empty('1');
  }

  private void bind(Message message) {
    String portal = name(message);
    String name = name(message);
    Prepared prepared = session.statement(name);
    int[] formats = formats(message);
    byte[] @Nullable [] values = values(message, formats, prepared, name);
    int[] resultFormats = formats(message);
    message.end();
    session.bind(
        portal, prepared, () -> decode(prepared.parameterTypes(), values, formats), resultFormats);
    responses.empty('2');
  }

  private void call(Message message) {
    int function = message.int32();
    int[] formats = formats(message);
    Prepared prepared = FastPath.prepare(session, function);
    byte[] @Nullable [] values = values(message, formats, prepared, "");
    var result = new FastPath(session, responses, message.int16() == 1);
    message.end();
    Portal portal =
        session.bind(
            "", prepared, () -> decode(prepared.parameterTypes(), values, formats), new int[0]);
    var _ = session.execute(portal, Long.MAX_VALUE, result);
  }

  private static byte[] @Nullable [] values(
      Message message, int[] formats, Prepared prepared, String name) {
    byte[] @Nullable [] values = new byte[message.int16()][];
    if (formats.length > 1 && formats.length != values.length) {
      throw Message.violation(
          "bind message has "
              + formats.length
              + " parameter formats but "
              + values.length
              + " parameters");
    }
    if (values.length != prepared.parameterTypes().size()) {
      throw Message.violation(
          "bind message supplies %d parameters, but prepared statement \"%s\" requires %d"
              .formatted(values.length, name, prepared.parameterTypes().size()));
    }
    for (int i = 0; i < values.length; i++) {
      int length = message.int32();
      values[i] = length == -1 ? null : message.bytes(length);
    }
    return values;
  }

  private List<@Nullable Object> decode(
      List<Integer> types, byte[] @Nullable [] values, int[] formats) {
    SessionContext context = session.context();
    var decoded = new ArrayList<@Nullable Object>(values.length);
    for (int i = 0; i < values.length; i++) {
      boolean binary = formats.length > 0 && formats[formats.length == 1 ? 0 : i] == 1;
      byte[] value = values[i];
      decoded.add(
          value == null
              ? null
              : context
                  .dialect()
                  .decode(context.catalog().types().get(types.get(i)), value, binary));
    }
    return decoded;
  }

  private static int[] formats(Message message) {
    int[] formats = new int[message.int16()];
    for (int i = 0; i < formats.length; i++) {
      formats[i] = message.int16();
      if (formats[i] > 1) {
        throw new PagewiseException(
            SqlState.INVALID_PARAMETER_VALUE, "unsupported format code: " + formats[i]);
      }
    }
    return formats;
  }

  private void describe(Message message) {
    boolean statement = isStatement(message);
    String name = name(message);
    message.end();
    Portal portal = statement ? null : session.portals().get(name, "portal");
    Prepared prepared = portal == null ? session.statement(name) : portal.prepared();
    Optional<List<Column>> columns = session.describe(prepared);
    if (statement) {
      responses.parameterDescription(prepared.parameterTypes());
    }
    if (columns.isPresent()) {
      responses.rowDescription(columns.get(), portal == null ? _ -> false : portal::binary);
    } else {
      responses.empty('n');
    }
  }

  private void execute(Message message) {
    Portal portal = session.portals().get(name(message), "portal");
    int limit = message.int32();
    message.end();
    if (portal.prepared().isEmpty()) {
      responses.empty('I');
      return;
    }
    long start = System.nanoTime();
    var result = new WireResult(responses, session.context(), portal, requests);
    session
        .execute(portal, limit > 0 ? limit : Long.MAX_VALUE, result)
        .ifPresentOrElse(result::complete, () -> responses.empty('s'));
    events.statementRan(System.nanoTime() - start);
  }

  private void close(Message message) {
    boolean statement = isStatement(message);
    String name = name(message);
    message.end();
    if (statement) {
      session.forget(name);
    } else {
      session.portals().close(name);
    }
    responses.empty('3');
  }

  private static boolean isStatement(Message message) {
    int kind = message.int8();
    if (kind != 'S' && kind != 'P') {
      throw Message.violation("invalid message subtype " + kind);
    }
    return kind == 'S';
  }
}
