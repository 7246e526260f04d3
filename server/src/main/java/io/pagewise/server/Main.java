package io.pagewise.server;

import io.pagewise.server.cli.PagewiseCommand;
import io.pagewise.server.cli.Terminal;
import io.pagewise.server.session.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Arrays;

/// The `pagewise` program.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    forgetNamesSoon();
    HeapWatch.start();
    Terminal terminal = Terminal.ofProcess();
    Thread.ofPlatform()
        .name("pagewise")
        .stackSize(Instance.STACK_BYTES)
        .start(() -> System.exit(PagewiseCommand.run(terminal, recoverUtf8(arguments))));
  }

  /// Peers are pods that come and go, and Java would keep an answer for 30 seconds, or 10 if it is
  /// empty. It reads these at its first look-up.
  public static void forgetNamesSoon() {
    Security.setProperty("networkaddress.cache.ttl", "1");
    Security.setProperty("networkaddress.cache.negative.ttl", "1");
  }

  /// In the C locale, Java replaces each non-ASCII byte of an argument, which would silently change
  /// a string in a query. Linux still has the bytes.
  private static String[] recoverUtf8(String[] arguments) {
    if (String.join("", arguments).indexOf('\uFFFD') < 0) {
      return arguments;
    }
    try {
      String[] words = Files.readString(Path.of("/proc/self/cmdline")).split("\0", -1);
      return Arrays.copyOfRange(words, words.length - 1 - arguments.length, words.length - 1);
    } catch (IOException | IndexOutOfBoundsException _) {
      return arguments;
    }
  }
}
