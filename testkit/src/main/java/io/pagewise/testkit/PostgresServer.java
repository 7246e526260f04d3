package io.pagewise.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// A PostgreSQL server on a loopback port, with fsync off. It is stopped at exit at the latest.
public final class PostgresServer implements AutoCloseable {
  public static final String SUPERUSER = "postgres";
  public static final String DATABASE = "postgres";
  public static final String HOST = "127.0.0.1";
  private static final int START_ATTEMPTS = 3;
  private static final Set<PostgresServer> RUNNING = ConcurrentHashMap.newKeySet();

  private final Postgres postgres;
  private final Path directory;
  private final Path log = Folders.scratch("log").resolve("server.log");
  private int port;

  PostgresServer(Postgres postgres, Path directory) {
    this.postgres = postgres;
    this.directory = directory;
  }

  static void stopAll() {
    RUNNING.forEach(PostgresServer::close);
  }

  public Postgres postgres() {
    return postgres;
  }

  public Path directory() {
    return directory;
  }

  public int port() {
    return port;
  }

  /// Adds a setting to `postgresql.conf`, for the next start.
  public PostgresServer set(String name, String value) {
    try {
      Files.writeString(
          directory.resolve("postgresql.conf"),
          "%s = '%s'\n".formatted(name, value.replace("'", "''")),
          StandardOpenOption.APPEND);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Archives WAL from the next start on. A segment gets its name only once it is whole.
  public PostgresServer archiveTo(Path archive) {
    return set("archive_mode", "on")
        .set(
            "archive_command",
            "cp %p " + archive + "/copying && mv " + archive + "/copying " + archive + "/%f");
  }

  public PostgresServer start() {
    ServerUser.give(directory);
    RUNNING.add(this);
    // Another process may take the port between our probe and the server's bind.
    for (int attempt = 1; ; attempt++) {
      port = freePort();
      String options =
          "-p %d -c listen_addresses=%s -c unix_socket_directories= -c fsync=off"
              .formatted(port, HOST);
      Command.Result result = control("start", "-l", log.toString(), "-o", options).attempt();
      if (result.exitCode() == 0) {
        return this;
      }
      if (attempt == START_ATTEMPTS || !log().contains("could not bind")) {
        throw new IllegalStateException(postgres + " did not start:\n" + result.errors() + log());
      }
    }
  }

  /// Shuts down cleanly.
  public void stop() {
    control("stop", "-m", "fast").run();
    RUNNING.remove(this);
  }

  /// Stops without a checkpoint, so that the directory needs recovery.
  public void crash() {
    control("stop", "-m", "immediate").run();
    RUNNING.remove(this);
  }

  /// Stops at once if it is running. The directory stays until exit.
  @Override
  public void close() {
    if (RUNNING.remove(this)) {
      control("stop", "-m", "immediate").attempt();
    }
  }

  /// What the server has logged.
  public String log() {
    try {
      return Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// A client program, such as `pg_basebackup` or `pgbench`, aimed at this server.
  public Command client(String program, String... arguments) {
    Stream<String> target = Stream.of("-h", HOST, "-p", String.valueOf(port), "-U", SUPERUSER);
    return postgres.command(
        program, Stream.concat(target, Stream.of(arguments)).toArray(String[]::new));
  }

  /// Runs a psql script, which stops at its first error, and returns its rows unaligned and without
  /// headers. `options` go to psql, such as `-d other` or `-v n=8`.
  public String psql(String script, String... options) {
    Stream<String> fixed = Stream.of("-X", "-q", "-A", "-t", "-v", "ON_ERROR_STOP=1", "-f", "-");
    return client("psql", Stream.concat(fixed, Stream.of(options)).toArray(String[]::new))
        .input(script)
        .run()
        .strip();
  }

  /// Takes a plain base backup into a scratch folder. `options` go to `pg_basebackup`.
  public Path baseBackup(String... options) {
    Path target = Folders.scratch("backup");
    Stream<String> fixed = Stream.of("-D", target.toString(), "--checkpoint=fast", "--no-sync");
    client("pg_basebackup", Stream.concat(fixed, Stream.of(options)).toArray(String[]::new)).run();
    return target;
  }

  public String url(String database) {
    return "jdbc:postgresql://%s:%d/%s".formatted(HOST, port, database);
  }

  public Connection connect() {
    return connect(DATABASE, SUPERUSER);
  }

  public Connection connect(String database, String user) {
    try {
      return DriverManager.getConnection(url(database), user, "");
    } catch (SQLException e) {
      throw new IllegalStateException("cannot connect to " + url(database), e);
    }
  }

  /// Runs statements as one transaction on a new connection.
  public void execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /// The rows or the error of a statement, on a new connection.
  public Answer query(String sql) {
    try (Connection connection = connect()) {
      return Answer.of(connection, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /// A loopback port that was free a moment ago.
  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Command control(String... arguments) {
    Stream<String> fixed = Stream.of("-D", directory.toString(), "-w", "-t", "300");
    return postgres.command(
        "pg_ctl", Stream.concat(fixed, Stream.of(arguments)).toArray(String[]::new));
  }
}
