package io.pagewise.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.server.cli.PagewiseCommand;
import io.pagewise.server.cli.Terminal;
import io.pagewise.testkit.Command;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/// Runs the command line in this JVM.
public final class InProcess {
  private InProcess() {}

  /// Its standard input holds one query.
  public static Command.Result pagewise(String... arguments) {
    var out = new ByteArrayOutputStream();
    var errors = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            new ByteArrayInputStream("SELECT 'piped'".getBytes(UTF_8)),
            out,
            new PrintStream(errors, true, UTF_8),
            false,
            false);
    int code = PagewiseCommand.run(terminal, arguments);
    return new Command.Result(code, out.toString(UTF_8), errors.toString(UTF_8));
  }
}
