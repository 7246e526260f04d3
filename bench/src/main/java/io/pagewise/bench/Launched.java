package io.pagewise.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A Pagewise process, started as users start it.
final class Launched implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final double MILLIS_PER_TICK = 10;

  private final Process process;
  private final Path log = Folders.scratch("pagewise").resolve("log");
  private final List<Contender> clients = new ArrayList<>();

  /// @param arguments separated by spaces
  Launched(Path directory, String arguments, String jvmOptions) throws IOException {
    this(launcher(), directory, arguments, jvmOptions);
  }

  Launched(String launcher, Path directory, String arguments, String jvmOptions)
      throws IOException {
    List<String> words = new ArrayList<>(List.of(launcher));
    words.addAll(List.of(arguments.split(" ")));
    words.addAll(List.of("-D", directory.toString()));
    var builder = new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
    builder
        .environment()
        .merge("PAGEWISE_JAVA_OPTS", jvmOptions, (given, own) -> given + " " + own);
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  static String launcher() {
    return Folders.root().resolve("pagewise").toString();
  }

  /// Serves on a free port, with two threads and from pages unless `flags` say otherwise.
  static Launched serve(Path directory, String flags, String jvmOptions) throws IOException {
    String defaults =
        (flags.contains("--threads") ? "" : " --threads 2")
            + (flags.contains("--cache") ? "" : " --cache 0");
    return new Launched(
        directory,
        ("serve --trust --port " + PostgresServer.freePort() + defaults + " " + flags).strip(),
        jvmOptions);
  }

  static Launched serve(Fixture fixture, String flags) throws IOException {
    return serve(fixture.directory(), flags, "");
  }

  /// Connects once it listens. The connection closes with the process.
  Contender connect() throws IOException, SQLException {
    String address = await("listening on (\\S+);");
    clients.add(
        new Contender(
            DriverManager.getConnection(
                "jdbc:postgresql://" + address + "/" + PostgresServer.DATABASE,
                PostgresServer.SUPERUSER,
                "")));
    return clients.getLast();
  }

  /// Waits until its log has a match, and returns the first group.
  String await(String regex) throws IOException {
    Pattern wanted = Pattern.compile(regex);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (process.isAlive() && System.nanoTime() < deadline) {
      Matcher found = wanted.matcher(Files.readString(log));
      if (found.find()) {
        return found.group(1);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
    throw new IOException("Pagewise did not log " + regex + ":\n" + Files.readString(log));
  }

  /// The most native memory that its queries have held. It needs `--http-port`.
  long peakQueryBytes() throws IOException {
    try (InputStream in = URI.create(await("probes on (\\S+)") + "/metrics").toURL().openStream()) {
      return (long)
          Double.parseDouble(
              new String(in.readAllBytes(), UTF_8)
                  .replaceFirst("(?s).*\npagewise_memory_query_peak_bytes (\\S+).*", "$1"));
    }
  }

  /// Its CPU time so far, less that of the JIT compiler, which a server spends once.
  double cpuMillis() throws IOException {
    long ticks = ticks(Files.readString(Path.of("/proc/" + process.pid() + "/stat")));
    try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
      for (Path thread : threads.toList()) {
        try {
          String stat = Files.readString(thread.resolve("stat"));
          ticks -= stat.contains(" CompilerThre") ? ticks(stat) : 0;
        } catch (IOException _) {
          // The thread has just ended, and a compiler's does not.
        }
      }
    }
    return ticks * MILLIS_PER_TICK;
  }

  /// The user and system time in a `stat` file, which are the 12th and 13th fields after the name.
  private static long ticks(String stat) {
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return Long.parseLong(fields[11]) + Long.parseLong(fields[12]);
  }

  /// The resident bytes that are no mapped files.
  long ownMemory() throws IOException {
    return Long.parseLong(
            Files.readString(Path.of("/proc/" + process.pid() + "/status"))
                .replaceFirst("(?s).*RssAnon:\\s*(\\d+).*", "$1"))
        << 10;
  }

  @Override
  public void close() throws SQLException {
    for (Contender client : clients) {
      client.close();
    }
    process.destroy();
    process.onExit().join();
  }
}
