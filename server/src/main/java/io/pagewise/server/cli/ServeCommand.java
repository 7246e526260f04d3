package io.pagewise.server.cli;

import io.pagewise.cluster.Coordinator;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.server.auth.Authenticator;
import io.pagewise.server.auth.PasswordFile;
import io.pagewise.server.auth.Tls;
import io.pagewise.server.monitor.Monitor;
import io.pagewise.server.monitor.ServerLog;
import io.pagewise.server.session.Follower;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Version;
import io.pagewise.server.wire.Server;
import io.pagewise.server.wire.ServerOptions;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serves every database of a source over PostgreSQL's protocol.")
final class ServeCommand implements Callable<Integer> {
  private static final long LEAST_MESSAGE_BYTES = 1 << 10;
  private static final long MOST_MESSAGE_BYTES = 1 << 30;

  private final Terminal terminal;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on. Default: 127.0.0.1.")
  String host = "127.0.0.1";

  @Option(
      names = {"-p", "--port"},
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "Default: 5444. With 0, any free port.")
  int port = 5444;

  @Option(names = "--trust", description = "Skip passwords. Only on a loopback address.")
  boolean trust;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "One line, user:password, for a login that reads everything.")
  @Nullable Path passwordFile;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "The server's certificate chain, in PEM.")
  @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in PEM.")
  @Nullable Path key;

  @Option(
      names = "--no-tls",
      description = "Allow plain connections on an address that is not loopback.")
  boolean withoutTls;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Default: 256.")
  int maxConnections = ServerOptions.DEFAULT_MAX_CONNECTIONS;

  @Option(
      names = "--max-message-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The largest message from a client. Default: 16MB.")
  long maxMessageBytes = ServerOptions.DEFAULT_MAX_MESSAGE_BYTES;

  @Option(
      names = "--login-timeout",
      paramLabel = "SECONDS",
      converter = Converters.Positive.class,
      description = "How long a client may take to log in. Default: 30.")
  int loginSeconds = ServerOptions.DEFAULT_LOGIN_SECONDS;

  @Option(
      names = "--drain-timeout",
      paramLabel = "SECONDS",
      converter = Converters.Seconds.class,
      description = "How long open transactions may go on after SIGTERM. Default: 20.")
  Duration drainTimeout = Duration.ofSeconds(20);

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "Serve /metrics, /livez and /readyz on this port.")
  @Nullable Integer httpPort;

  @Option(names = "--follow", description = "Take up new WAL and newer backups as they arrive.")
  boolean follow;

  @Mixin ClusterFlags cluster = new ClusterFlags();

  @Mixin SourceFlags flags = new SourceFlags();
  @Mixin EngineFlags engine = new EngineFlags();

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    InetSocketAddress address = address(host, port);
    Tls tls = tls();
    PasswordFile login =
        passwordFile == null
            ? null
            : PasswordFile.parse(passwordFile.toString(), TextFiles.read(passwordFile));
    flags.checkFollowing(follow);
    checkFlags(address);
    ClusterOptions nodes =
        cluster.given() ? cluster.options(true, trust, flags.place.tempDirectory) : null;
    var log = new ServerLog(terminal.errors());
    TextFiles.exposure(passwordFile).ifPresent(log::warn);
    TextFiles.exposure(key).ifPresent(log::warn);
    Map<String, String> facts =
        Map.of(
            "port", "" + port, "max_connections", "" + maxConnections, "ssl", "" + (tls != null));
    try (var termination = new Termination();
        Monitor monitor = httpPort == null ? null : new Monitor(address(host, httpPort), log);
        var progress = new ProgressBars(terminal);
        var instance =
            new Instance(
                flags.source(progress).followed(follow),
                engine.options(true, flags.place.tempDirectory),
                facts);
        Coordinator coordinator = nodes == null ? null : coordinate(instance, nodes, log);
        var server =
            new Server(
                instance,
                options(address, instance, login, tls),
                monitor == null ? log : monitor.events());
        var _ = WarmUp.ofServer(instance);
        Follower follower =
            follow ? new Follower(instance.history(), log::write, log::warn) : null) {
      termination.arm();
      log.write(instance.snapshot().describe());
      flags.warnings(instance.history()).forEach(log::warn);
      flags.remarks().forEach(log::write);
      instance.remarks().forEach(log::write);
      if (monitor != null) {
        monitor.watch(instance, () -> !server.draining());
        if (follower != null) {
          monitor.watch(follower);
        }
        if (coordinator != null) {
          monitor.liveWhile(coordinator::isLive);
          monitor.gauge(
              "pagewise.executors", "Executor nodes in the cluster", coordinator::executors);
        }
        log.write("metrics and probes on http://" + host + ":" + monitor.port());
      }
      String database = instance.userDatabases().stream().findFirst().orElse("template1");
      log.write(
          "listening on %s:%d; connect with: psql -h %s -p %d -U %s -d %s"
              .formatted(
                  host,
                  server.port(),
                  host,
                  server.port(),
                  login != null ? login.user() : instance.superuser(),
                  database));
      termination.await();
      log.write(
          "shutting down: waiting up to " + drainTimeout.toSeconds() + " s for open transactions");
      server.drain(drainTimeout);
    }
    return 0;
  }

  private static Coordinator coordinate(Instance instance, ClusterOptions nodes, ServerLog log) {
    var coordinator =
        new Coordinator(instance.history(), instance.engine(), nodes, Version.NUMBER, log::write);
    instance.useExecutors(coordinator::executors, coordinator.delegate());
    return coordinator;
  }

  static InetSocketAddress address(String host, int port) {
    var address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw SourceFlags.invalid(
          "cannot resolve the host \"" + host + "\"", "Give a name or address of this machine.");
    }
    return address;
  }

  private void checkFlags(InetSocketAddress address) {
    if (trust && passwordFile != null) {
      throw SourceFlags.invalid(
          "--trust and --password-file cannot be used together", "Give only one of them.");
    }
    if (maxMessageBytes < LEAST_MESSAGE_BYTES || maxMessageBytes > MOST_MESSAGE_BYTES) {
      throw SourceFlags.invalid(
          "--max-message-size must be from 1kB to 1GB",
          "Give a unit, as in --max-message-size 16MB.");
    }
    if (address.getAddress().isLoopbackAddress()) {
      return;
    }
    if (trust) {
      throw SourceFlags.invalid(
          "--trust is refused on " + host + ", which is not a loopback address",
          "Use the source's passwords, or --password-file.");
    }
    if (certificate == null && !withoutTls) {
      throw SourceFlags.invalid(
          host + " is not a loopback address, so it needs TLS",
          "Give --tls-cert and --tls-key, or --no-tls if the network is trusted.");
    }
  }

  private @Nullable Tls tls() {
    if (certificate == null && key == null) {
      return null;
    }
    if (certificate == null || key == null || withoutTls) {
      throw SourceFlags.invalid(
          "TLS needs both --tls-cert and --tls-key, and not --no-tls",
          "Give both files, or neither.");
    }
    return Tls.load(certificate, key);
  }

  private ServerOptions options(
      InetSocketAddress address,
      Instance instance,
      @Nullable PasswordFile login,
      @Nullable Tls tls) {
    Authenticator authenticator = trust ? null : new Authenticator(instance.history(), login);
    if (authenticator != null && !authenticator.hasLogins()) {
      new ServerLog(terminal.errors())
          .write(
              "nobody can log in, as no role of the source has a valid SCRAM password; restart with --trust or --password-file");
    }
    return new ServerOptions(
        address,
        authenticator,
        tls,
        maxConnections,
        (int) maxMessageBytes,
        Duration.ofSeconds(loginSeconds));
  }
}
