package io.pagewise.cluster.flight;

import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.MutualTls;
import io.pagewise.cluster.task.Portion;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.engine.exchange.ArrowTransport;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.runtime.MemoryBudget;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.arrow.flight.*;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// Serves this node's [Outputs]. A stream runs no further ahead of its reader than a few blocks.
public final class RowServer implements AutoCloseable {
  private static final int UNSENT_BYTES = 512 << 10;

  /// gRPC warns of every stream that its reader cancels. Only a logger that is held keeps its
  /// level.
  private static final Logger TRANSPORT_LOG = Logger.getLogger("io.grpc");

  static {
    TRANSPORT_LOG.setLevel(Level.SEVERE);
  }

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("pagewise-flight-", 1).daemon().factory());
  private final Outputs outputs;
  private final MemoryBudget memory;
  private final BufferAllocator requests = new RootAllocator();
  private final FlightServer server;

  /// @param flag the one that gave the port
  public RowServer(ClusterOptions options, String flag, Outputs outputs, MemoryBudget memory) {
    this.outputs = outputs;
    this.memory = memory;
    MutualTls tls = options.tls();
    var _ = tls.context();
    try {
      FlightServer.Builder builder =
          FlightServer.builder(
                  requests,
                  org.apache.arrow.flight.Location.forGrpcTls(options.host(), options.flightPort()),
                  new Producer())
              .executor(threads)
              .backpressureThreshold(UNSENT_BYTES)
              .useTls(tls.certificate().toFile(), tls.key().toFile());
      if (!tls.admitsAnyone()) {
        builder.useMTlsClientVerification(tls.authority().toFile());
      }
      server = builder.build().start();
    } catch (IOException e) {
      throw new PagewiseException(
              SqlState.SYSTEM_ERROR,
              "cannot listen on %s port %d: %s"
                  .formatted(options.host(), options.flightPort(), e.getMessage()),
              e)
          .withHint(
              "Check --cluster-host. If the port is in use, choose another with " + flag + ".");
    }
  }

  public int port() {
    return server.getPort();
  }

  private final class Producer extends NoOpFlightProducer {
    @Override
    public void getStream(CallContext call, Ticket ticket, ServerStreamListener stream) {
      Portion portion = RecordCodec.decode(ticket.getBytes(), Portion.class);
      var room = new BackpressureStrategy.CallbackBackpressureStrategy();
      room.register(stream);
      // The news that there is room comes on this call's own thread, which must not wait for it.
      threads.execute(
          () -> {
            try {
              send(portion, stream, room);
              stream.completed();
            } catch (OutOfMemoryException e) {
              stream.error(
                  CallStatus.RESOURCE_EXHAUSTED
                      .withDescription(e.getMessage())
                      .toRuntimeException());
            } catch (RuntimeException e) {
              stream.error(
                  CallStatus.UNAVAILABLE.withDescription(e.getMessage()).toRuntimeException());
            }
          });
    }
  }

  private void send(
      Portion portion, FlightProducer.ServerStreamListener stream, BackpressureStrategy room) {
    List<ValueKind> kinds = outputs.get(portion.run(), portion.outputs().getFirst()).kinds();
    try (BufferAllocator allocator = memory.newQueryAllocator();
        var root = VectorSchemaRoot.create(ArrowTransport.schema(kinds), allocator)) {
      stream.start(root);
      boolean whole =
          outputs.read(
              portion,
              allocator,
              rows -> {
                if (room.waitForListener(0) != BackpressureStrategy.WaitResult.READY) {
                  return false;
                }
                ArrowTransport.load(rows, root);
                // Flight releases what it is given.
                rows.values().getReferenceManager().retain();
                stream.putNext(rows.values());
                root.clear();
                return true;
              });
      if (!whole) {
        throw new CancellationException("the reader has gone");
      }
    }
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    threads.shutdownNow();
    threads.close();
  }
}
