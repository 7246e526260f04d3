package io.pagewise.cluster.flight;

import io.grpc.*;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.MutualTls;
import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Portion;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.engine.exchange.ArrowTransport;
import io.pagewise.engine.exchange.PackedRows;
import io.pagewise.engine.runtime.Resources;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.arrow.flight.*;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;

/// Reads rows from other nodes, over one connection to each.
public final class RowClient implements AutoCloseable {
  private final Map<Member, ManagedChannel> channels = new ConcurrentHashMap<>();
  private final ChannelCredentials credentials;
  private final int connectMilliseconds;

  public RowClient(ClusterOptions options) {
    MutualTls tls = options.tls();
    connectMilliseconds = Math.clamp(options.failureTimeout().toMillis(), 1, Integer.MAX_VALUE);
    try {
      credentials =
          TlsChannelCredentials.newBuilder()
              .keyManager(tls.certificate().toFile(), tls.key().toFile())
              .trustManager(tls.trustManager())
              .build();
    } catch (IOException | GeneralSecurityException e) {
      throw tls.unusable(e);
    }
  }

  /// Hands on the blocks of a portion, and returns false if they were declined.
  ///
  /// @param waiting runs a wait for the next block
  public boolean read(
      Portion portion,
      BufferAllocator allocator,
      Cancellation cancellation,
      Predicate<BooleanSupplier> waiting,
      Predicate<PackedRows> out) {
    ManagedChannel channel = channels.computeIfAbsent(portion.holder(), this::connect);
    channel.resetConnectBackoff();
    try (var resources = new Resources()) {
      FlightClient client =
          resources.add(FlightGrpcUtils.createFlightClientWithSharedChannel(allocator, channel));
      FlightStream stream = client.getStream(new Ticket(RecordCodec.encode(portion)));
      resources.add(() -> end(stream));
      resources.add(cancellation.onCancel(() -> stream.cancel("the task was cancelled", null)));
      while (waiting.test(() -> next(stream, portion))) {
        ArrowBuf values =
            Objects.requireNonNullElse(stream.getLatestMetadata(), allocator.getEmpty());
        if (!out.test(ArrowTransport.rows(stream.getRoot(), values))) {
          return false;
        }
      }
      return true;
    }
  }

  private static boolean next(FlightStream stream, Portion portion) {
    try {
      return stream.next();
    } catch (FlightRuntimeException e) {
      if (e.status().code() == FlightStatusCode.RESOURCE_EXHAUSTED
          || e.getCause() instanceof OutOfMemoryException) {
        throw new OutOfMemoryException(e);
      }
      throw new Unreachable(portion.holder(), e);
    }
  }

  private static void end(FlightStream stream) throws Exception {
    try {
      stream.close();
    } catch (FlightRuntimeException _) {
      // It has freed its buffers, and repeats that the call did not run to its end.
    }
  }

  private ManagedChannel connect(Member node) {
    return NettyChannelBuilder.forAddress(
            new InetSocketAddress(node.host(), node.flightPort()), credentials)
        .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, connectMilliseconds)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .directExecutor()
        .disableRetry()
        .build();
  }

  /// Drops the connections to all other nodes, which ends what is read from them.
  public void keepOnlyTo(Set<String> ids) {
    channels.forEach(
        (node, channel) -> {
          if (!ids.contains(node.id()) && channels.remove(node, channel)) {
            channel.shutdownNow();
          }
        });
  }

  @Override
  public void close() {
    keepOnlyTo(Set.of());
  }
}
