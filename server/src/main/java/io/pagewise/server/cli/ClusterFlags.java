package io.pagewise.server.cli;

import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.MutualTls;
import io.pagewise.cluster.grid.UserKey;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that make a process a node of a cluster.
final class ClusterFlags {
  private static final Pattern PEER = Pattern.compile("\\[?(.+?)]?:(\\d{1,5})");
  private static final int LEAST_PORT = 1024;
  private static final int GREATEST_PORT = 65_535;

  @Option(
      names = "--peers",
      paramLabel = "HOST:PORT",
      split = ",",
      description = "The cluster ports of other nodes. A name may stand for many.")
  List<String> peers = new ArrayList<>();

  @Option(
      names = "--cluster-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "The port on which other nodes find this one.")
  @Nullable Integer port;

  @Option(
      names = "--cluster-host",
      paramLabel = "HOST",
      description = "This node's address in the cluster. Default: 127.0.0.1.")
  String host = "127.0.0.1";

  @Option(
      names = "--cluster-message-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "The port for tasks and their reports. Default: any free one.")
  int messagePort;

  @Option(
      names = "--flight-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "The coordinator's port for rows. Default: any free one.")
  int flightPort;

  @Option(
      names = "--exchange-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "An executor's port for rows. Default: any free one.")
  int exchangePort;

  @Option(
      names = "--cluster-tls-cert",
      paramLabel = "FILE",
      description = "This node's certificate chain, in PEM.")
  @Nullable Path certificate;

  @Option(
      names = "--cluster-tls-key",
      paramLabel = "FILE",
      description = "Its private key, in PEM.")
  @Nullable Path key;

  @Option(
      names = "--cluster-tls-ca",
      paramLabel = "FILE",
      description = "The authority whose certificates admit a node.")
  @Nullable Path authority;

  @Option(
      names = "--failure-timeout",
      paramLabel = "SECONDS",
      converter = Converters.Positive.class,
      description = "How long a node may be silent before its tasks move. Default: 10.")
  int failureSeconds = 10;

  boolean given() {
    return port != null || !peers.isEmpty();
  }

  /// @param trust whether a cluster on loopback admits the nodes of other users
  ClusterOptions options(boolean coordinator, boolean trust, Path tempDirectory) {
    if (port == null || port < LEAST_PORT) {
      throw SourceFlags.invalid(
          "a node of a cluster needs a --cluster-port of at least " + LEAST_PORT,
          "Give each node on a machine its own, such as 47500.");
    }
    MutualTls tls = tls();
    List<InetSocketAddress> others = peers.stream().map(peer -> peer(peer, tls != null)).toList();
    InetSocketAddress address = ServeCommand.address(host, port);
    if (tls == null && !address.getAddress().isLoopbackAddress()) {
      throw SourceFlags.invalid(
          address.getHostString() + " is not a loopback address, so the cluster needs mutual TLS",
          "Give --cluster-tls-cert, --cluster-tls-key and --cluster-tls-ca.");
    }
    return new ClusterOptions(
        others,
        address,
        messagePort,
        coordinator ? flightPort : exchangePort,
        tls != null ? tls : UserKey.in(keyFolder(), trust),
        Duration.ofSeconds(failureSeconds),
        tempDirectory);
  }

  private static Path keyFolder() {
    return UserCache.folder()
        .map(cache -> cache.resolve("cluster-key"))
        .orElseGet(
            () ->
                Path.of(
                    System.getProperty("java.io.tmpdir"),
                    "pagewise-key-" + System.getProperty("user.name")));
  }

  private static InetSocketAddress peer(String text, boolean encrypted) {
    Matcher peer = PEER.matcher(text.strip());
    if (!peer.matches() || Integer.parseInt(peer.group(2)) > GREATEST_PORT) {
      throw SourceFlags.invalid(
          "\"" + text + "\" in --peers is not a host and a port",
          "Write them as in --peers node1:47500,node2:47500.");
    }
    int port = Integer.parseInt(peer.group(2));
    if (!encrypted && !ServeCommand.address(peer.group(1), port).getAddress().isLoopbackAddress()) {
      throw SourceFlags.invalid(
          "the peer " + text + " is not on loopback, so the cluster needs mutual TLS",
          "Give --cluster-host, --cluster-tls-cert, --cluster-tls-key and --cluster-tls-ca.");
    }
    return InetSocketAddress.createUnresolved(peer.group(1), port);
  }

  private @Nullable MutualTls tls() {
    if (certificate == null && key == null && authority == null) {
      return null;
    }
    if (certificate == null || key == null || authority == null) {
      throw SourceFlags.invalid(
          "mutual TLS needs --cluster-tls-cert, --cluster-tls-key and --cluster-tls-ca",
          "Give all three files.");
    }
    return new MutualTls(certificate, key, authority, false);
  }
}
