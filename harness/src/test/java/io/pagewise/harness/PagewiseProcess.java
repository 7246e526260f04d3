package io.pagewise.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.server.Main;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `pagewise` program in a JVM of its own.
public final class PagewiseProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Process process;
  private final Path log;

  public PagewiseProcess(String heap, List<String> arguments) {
    this(Main.class, heap, arguments);
  }

  /// @param variables added to this process's environment
  public PagewiseProcess(String heap, List<String> arguments, Map<String, String> variables) {
    this(Main.class, heap, arguments, variables);
  }

  /// @param main a class that starts the program in its own way
  public PagewiseProcess(Class<?> main, String heap, List<String> arguments) {
    this(main, heap, arguments, Map.of());
  }

  private PagewiseProcess(
      Class<?> main, String heap, List<String> arguments, Map<String, String> variables) {
    var words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Folders.root().resolve("jvm.options"),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    words.addAll(arguments);
    log = Folders.scratch("process").resolve("log");
    try {
      var builder =
          new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
      builder.environment().putAll(variables);
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  public long pid() {
    return process.pid();
  }

  public String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Waits until the log has a match, and returns the last group of the pattern.
  public String awaitLog(String regex) {
    Pattern pattern = Pattern.compile(regex);
    Waiting.until(() -> !process.isAlive() || pattern.matcher(log()).find(), this::log);
    Matcher match = pattern.matcher(log());
    assertThat(match.find()).as(this::log).isTrue();
    return match.group(match.groupCount());
  }

  /// Asks the process's `--http-port`.
  public HttpResponse<String> get(String path) {
    var request = HttpRequest.newBuilder(URI.create(awaitLog("probes on (\\S+)") + path)).build();
    try {
      return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(log(), e);
    }
  }

  /// Connects to `serve --trust`, once it listens.
  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + awaitLog("listening on (\\S+);") + "/" + database,
        PostgresServer.SUPERUSER,
        "");
  }

  /// Sends a signal, such as TERM or STOP.
  public void signal(String name) {
    Command.of("sh", "-c", "kill -" + name + " " + process.pid()).run();
  }

  /// Makes writes beyond a size fail, as on a full disk.
  ///
  /// @param bytes a number, or `unlimited`
  public void limitFileSize(String bytes) {
    Command.of("prlimit", "--pid=" + process.pid(), "--fsize=" + bytes + ":").run();
  }

  public int awaitExit() {
    return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly();
    awaitExit();
  }
}
