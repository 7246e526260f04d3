package io.pagewise.server.monitor;

import io.pagewise.server.wire.ServerEvents;
import io.pagewise.types.error.PagewiseException;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import javax.security.auth.login.LoginException;

/// The server's log: one line for each event, whatever a client sends.
///
/// It never holds SQL, parameters or the messages of ordinary errors, as any of those can quote a
/// password. Faults of the files and of Pagewise are logged in full.
public final class ServerLog implements ServerEvents {
  private static final int MAX_CHARACTERS = 2000;
  private static final Set<String> SERVER_FAULT_CLASSES = Set.of("53", "58", "XX");

  private final PrintStream out;

  public ServerLog(PrintStream out) {
    this.out = out;
  }

  public void warn(String text) {
    write("warning: " + text);
  }

  public void write(String text) {
    var line = new StringBuilder().append(Instant.now().truncatedTo(ChronoUnit.MILLIS)).append(' ');
    text.codePoints()
        .limit(MAX_CHARACTERS)
        .forEach(
            point -> {
              int type = Character.getType(point);
              if (type == Character.CONTROL
                  || type == Character.FORMAT
                  || type == Character.LINE_SEPARATOR
                  || type == Character.PARAGRAPH_SEPARATOR) {
                line.append("\\u%04x".formatted(point));
              } else {
                line.appendCodePoint(point);
              }
            });
    out.println(line);
  }

  @Override
  public void statementFailed(int processId, PagewiseException error) {
    String code = error.code();
    if (SERVER_FAULT_CLASSES.contains(code.substring(0, 2))) {
      write("session " + processId + ": ERROR " + code + ": " + error.message());
    }
  }

  @Override
  public void connectionFailed(String peer, PagewiseException error) {
    String reason =
        error.getCause() instanceof LoginException login ? ". " + login.getMessage() : "";
    write("client " + peer + ": FATAL " + error.code() + ": " + error.message() + reason);
  }
}
