package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.PagewiseException;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/// The standard streams of a command.
///
/// @param watched whether a person sees `errors`, so that a progress bar is of use
/// @param showsResults whether `out` is on a terminal too, where a bar would garble it
public record Terminal(
    InputStream in, OutputStream out, PrintStream errors, boolean watched, boolean showsResults) {
  public static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new StandardOutput(),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        isTerminal(2),
        isTerminal(1));
  }

  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException _) {
      return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    }
  }

  /// The same, with results going to a file.
  Terminal writingTo(OutputStream file) {
    return new Terminal(in, file, errors, watched, false);
  }

  /// Prints a message, which may quote stored text, to standard error.
  void remark(String text) {
    DisplayText.lines(text).forEach(errors::println);
  }

  void warn(String text) {
    remark("WARNING:  " + text);
  }

  /// Prints a line, which may quote stored text, to standard output.
  void show(String text) {
    DisplayText.lines(text).forEach(this::println);
  }

  void println(String line) {
    try {
      out.write((line + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Prints an error as psql does.
  ///
  /// @param place lines that show where it happened, or the empty string
  void report(String heading, PagewiseException error, String place) {
    remark(heading + error.message());
    place.lines().forEach(this::remark);
    if (error.detail() != null) {
      remark("DETAIL:  " + error.detail());
    }
    if (error.hint() != null) {
      remark("HINT:  " + error.hint());
    }
    error.context().ifPresent(context -> remark("CONTEXT:  " + context));
  }
}
