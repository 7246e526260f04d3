package io.pagewise.cluster.grid;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.apache.ignite.Ignite;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.failure.AbstractFailureHandler;
import org.apache.ignite.failure.FailureContext;
import org.apache.ignite.failure.FailureType;
import org.apache.ignite.logger.slf4j.Slf4jLogger;
import org.apache.ignite.plugin.segmentation.SegmentationPolicy;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.metric.noop.NoopMetricExporterSpi;
import org.slf4j.LoggerFactory;

/// Ignite as a compute grid and nothing else: no caches, connectors, multicast, class loading from
/// peers or update checks.
final class GridConfiguration {
  private static final long RETRY_MILLISECONDS = 200;
  private static final long DATA_REGION_BYTES = 20L << 20;

  static {
    Map.of(
            "IGNITE_UPDATE_NOTIFIER",
            "false",
            "IGNITE_NO_SHUTDOWN_HOOK",
            "true",
            "IGNITE_NO_ASCII",
            "true",
            "IGNITE_QUIET",
            "false",
            "IGNITE_PERFORMANCE_SUGGESTIONS_DISABLED",
            "true",
            "IGNITE_DUMP_THREADS_ON_FAILURE",
            "false",
            "IGNITE_MARSHALLER_WHITELIST",
            "io/pagewise/cluster/grid/classes.txt")
        .forEach(System::setProperty);
  }

  private GridConfiguration() {}

  static IgniteConfiguration of(
      ClusterOptions options,
      Badge badge,
      PeerFinder finder,
      Path workDirectory,
      Consumer<Throwable> onFault) {
    var discovery =
        new TcpDiscoverySpi()
            .setIpFinder(finder)
            .setLocalAddress(options.host())
            .setLocalPort(options.address().getPort())
            .setLocalPortRange(0)
            .setReconnectDelay((int) RETRY_MILLISECONDS);
    // Else a node that finds two neighbours silent takes itself for the faulty one, and leaves.
    discovery.setConnectionRecoveryTimeout(0);
    var messages =
        new TcpCommunicationSpi()
            .setLocalAddress(options.host())
            .setLocalPort(claim(options, options.messagePort(), "--cluster-message-port"))
            .setLocalPortRange(0)
            .setSelectorsCount(1);
    SSLContext tls = options.tls().context();
    return new IgniteConfiguration()
        .setIgniteInstanceName(badge.instanceName())
        .setLocalHost(options.host())
        .setWorkDirectory(workDirectory.toAbsolutePath().toString())
        .setUserAttributes(badge.attributes())
        .setGridLogger(new Slf4jLogger(LoggerFactory.getLogger(Ignite.class)))
        .setDiscoverySpi(discovery)
        .setCommunicationSpi(messages)
        .setSslContextFactory(() -> tls)
        .setFailureDetectionTimeout(options.failureTimeout().toMillis())
        .setMetricsLogFrequency(0)
        .setMetricExporterSpi(new NoopMetricExporterSpi())
        .setSegmentationPolicy(SegmentationPolicy.NOOP)
        .setFailureHandler(
            new AbstractFailureHandler() {
              @Override
              protected boolean handle(Ignite node, FailureContext failure) {
                if (failure.type() != FailureType.SEGMENTATION) {
                  onFault.accept(failure.error());
                }
                return false;
              }
            })
        .setPeerClassLoadingEnabled(false)
        .setConnectorConfiguration(null)
        .setClientConnectorConfiguration(null)
        .setDataStorageConfiguration(
            new DataStorageConfiguration()
                .setDefaultDataRegionConfiguration(
                    new DataRegionConfiguration()
                        .setInitialSize(DATA_REGION_BYTES)
                        .setMaxSize(DATA_REGION_BYTES)));
  }

  /// Checks that a port is free, or for 0 finds one that is.
  static int claim(ClusterOptions options, int port, String flag) {
    try (var socket = new ServerSocket(port, 1, options.address().getAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new PagewiseException(
              SqlState.SYSTEM_ERROR,
              "cannot listen on %s port %d: %s".formatted(options.host(), port, e.getMessage()),
              e)
          .withHint(
              "If the port is in use, stop what holds it or choose another with "
                  + flag
                  + ". The host must be an address of this machine.");
    }
  }
}
