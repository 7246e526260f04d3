package io.pagewise.server.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.server.auth.Authenticator;
import io.pagewise.server.auth.ScramExchange;
import io.pagewise.server.auth.Tls;
import io.pagewise.server.session.Login;
import io.pagewise.server.setting.Spelling;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.TextEncoding;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/// The start of a connection: encryption, the start-up packet and the password.
final class Handshake {
  /// What a client turned out to want.
  sealed interface Outcome {}

  record Cancel(int processId, byte[] secret) implements Outcome {}

  /// @param longKeys whether it speaks protocol 3.2, whose cancel keys can be longer than 4 bytes
  record Admitted(Login login, boolean longKeys) implements Outcome {}

  private static final int MAX_BYTES = 10_000;
  private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
  private static final int TLS_REQUEST = 1234 << 16 | 5679;
  private static final int GSS_REQUEST = 1234 << 16 | 5680;
  private static final int NEWEST_VERSION = 3 << 16 | 2;
  private static final int TLS_RECORD = 0x16;
  private static final int SASL = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;

  /// A word of the `options` parameter, in which a backslash keeps the next character.
  private static final Pattern OPTION = Pattern.compile("(?:\\\\.|[^\\s\\\\])++");

  private final ServerOptions options;
  private final Transport transport;
  private final Requests requests;
  private final Responses responses;
  private @Nullable Tls tls;

  Handshake(ServerOptions options, Transport transport, Responses responses) {
    this.options = options;
    this.transport = transport;
    this.responses = responses;
    long deadline = System.nanoTime() + options.loginTimeout().toNanos();
    requests = new Requests(transport, () -> System.nanoTime() - deadline > 0);
  }

  Outcome run() {
    if (options.tls() != null && requests.peek() == TLS_RECORD) {
      startTls(options.tls());
    }
    var asked = new HashSet<Integer>();
    while (true) {
      Message packet = inTime(requests.packet(MAX_BYTES));
      int code = packet.int32();
      if (code == CANCEL_REQUEST) {
        return new Cancel(packet.int32(), packet.rest());
      }
      if ((code != TLS_REQUEST && code != GSS_REQUEST) || tls != null || !asked.add(code)) {
        return logIn(code, packet);
      }
      // Bytes that came before the answer would pass for part of the encrypted stream.
      if (transport.input().isReadable()) {
        throw Message.violation("received unencrypted data after a request for encryption");
      }
      Tls offered = code == TLS_REQUEST ? options.tls() : null;
      responses.answer(offered == null ? 'N' : 'S');
      if (offered != null) {
        startTls(offered);
      }
    }
  }

  private void startTls(Tls offered) {
    transport.startTls(offered.context());
    tls = offered;
  }

  private Admitted logIn(int version, Message packet) {
    if (version >>> 16 != 3) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "unsupported frontend protocol %d.%d: server supports 3.0 to 3.2"
              .formatted(version >>> 16, version & 0xFFFF));
    }
    var settings = new LinkedHashMap<String, String>();
    for (String name = packet.string(UTF_8); !name.isEmpty(); name = packet.string(UTF_8)) {
      settings.put(name, packet.string(UTF_8));
    }
    List<String> extensions =
        settings.keySet().stream().filter(name -> name.startsWith("_pq_.")).toList();
    extensions.forEach(settings::remove);
    if (version > NEWEST_VERSION || !extensions.isEmpty()) {
      responses.negotiateVersion(Math.min(version, NEWEST_VERSION), extensions);
    }
    String user = cut(take(settings, "user", ""));
    String database = cut(take(settings, "database", user));
    checkRequest(user, take(settings, "replication", "off"));
    Map<String, String> merged = commandLine(take(settings, "options", ""));
    merged.putAll(settings);
    var login =
        new Login(
            user,
            database,
            authenticate(user),
            merged,
            transport.peer(),
            transport.local(),
            tls != null);
    return new Admitted(login, version >= NEWEST_VERSION);
  }

  private void checkRequest(String user, String replication) {
    if (user.isEmpty()) {
      throw new PagewiseException(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "no PostgreSQL user name specified in startup packet");
    }
    if (Spelling.bool(replication).orElse(true)) {
      throw PagewiseException.unsupported("replication");
    }
    if (options.tls() != null
        && tls == null
        && !transport.local().getAddress().isLoopbackAddress()) {
      throw new PagewiseException(
              SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
              "this server takes only encrypted connections")
          .withHint("Connect with sslmode=require, or better, verify-full.");
    }
  }

  private static String cut(String name) {
    return Identifiers.truncate(name, TextEncoding.UTF8);
  }

  private static String take(Map<String, String> settings, String name, String otherwise) {
    String value = settings.remove(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }

  /// Reads `-c name=value` and `--name=value`.
  private static Map<String, String> commandLine(String text) {
    var settings = new LinkedHashMap<String, String>();
    for (String word :
        OPTION
            .matcher(text)
            .results()
            .map(match -> match.group().replaceAll("\\\\(.)", "$1"))
            .toList()) {
      String assignment = word.startsWith("--") || word.startsWith("-c") ? word.substring(2) : word;
      int equals = assignment.indexOf('=');
      if (equals > 0) {
        settings.put(
            assignment.substring(0, equals).replace('-', '_'), assignment.substring(equals + 1));
      } else if (!word.equals("-c")) {
        throw new PagewiseException(
            SqlState.SYNTAX_ERROR, "invalid command-line argument for server process: " + word);
      }
    }
    return settings;
  }

  private Login.Access authenticate(String user) {
    Authenticator authenticator = options.authenticator();
    if (authenticator == null) {
      return Login.Access.ROLE;
    }
    ScramExchange exchange = authenticator.begin(user, tls == null ? null : tls.certificateHash());
    responses.authentication(SASL, String.join("\0", exchange.mechanisms()) + "\0\0");
    Message first = saslResponse();
    String mechanism = first.string(UTF_8);
    responses.authentication(
        SASL_CONTINUE,
        exchange.challenge(mechanism, new String(first.bytes(first.int32()), UTF_8)));
    String signature =
        exchange
            .verify(new String(saslResponse().rest(), UTF_8))
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.INVALID_PASSWORD,
                        "password authentication failed for user \"" + user + "\"",
                        new LoginException(authenticator.diagnose(user))));
    responses.authentication(SASL_FINAL, signature);
    return authenticator.readsEverything(user) ? Login.Access.READ_EVERYTHING : Login.Access.ROLE;
  }

  private Message saslResponse() {
    responses.flush();
    Message message = inTime(requests.message(MAX_BYTES));
    if (message.type() != 'p') {
      throw Message.violation("expected SASL response, got message type " + (int) message.type());
    }
    return message;
  }

  private static Message inTime(@Nullable Message message) {
    if (message == null) {
      throw new PagewiseException(
          SqlState.QUERY_CANCELED, "canceling authentication due to timeout");
    }
    return message;
  }
}
