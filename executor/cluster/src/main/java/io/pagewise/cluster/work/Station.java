package io.pagewise.cluster.work;

import static java.util.Objects.requireNonNull;

import io.pagewise.cluster.flight.Outputs;
import io.pagewise.cluster.flight.RowClient;
import io.pagewise.cluster.flight.RowServer;
import io.pagewise.cluster.flight.Unreachable;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Plans;
import io.pagewise.cluster.task.Portion;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.cluster.task.Request;
import io.pagewise.cluster.task.Task;
import io.pagewise.cluster.task.TaskSession;
import io.pagewise.engine.Engine;
import io.pagewise.engine.exchange.ExchangeFile;
import io.pagewise.engine.exchange.PackedRows;
import io.pagewise.engine.exchange.RowUnpacker;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.Failures;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.pages.History;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;

/// One node's means to run tasks, hold their rows, and read those of other nodes.
public final class Station implements AutoCloseable {
  /// Plans are walked by recursion, and may nest deeply.
  private static final long STACK_BYTES = 64L << 20;

  private static final long PARALLEL_BYTES = 1 << 20;

  private final TaskSnapshots snapshots;
  private final Engine engine;
  private final String host;
  private final Outputs outputs = new Outputs();
  private final RowClient client;
  private final RowServer server;

  /// Ignite interrupts the thread of a cancelled job, which would close files that others read. So
  /// tasks have threads of their own, and none waits for one.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("pagewise-task-", 1).daemon().stackSize(STACK_BYTES).factory());

  /// The caller closes `history` and `engine` after it.
  ///
  /// @param portFlag the flag that gave the Flight port
  public Station(History history, Engine engine, ClusterOptions options, String portFlag) {
    this.snapshots = new TaskSnapshots(history);
    this.engine = engine;
    this.host = options.host();
    this.client = new RowClient(options);
    this.server = new RowServer(options, portFlag, outputs, engine.memory());
  }

  public int flightPort() {
    return server.port();
  }

  public Engine engine() {
    return engine;
  }

  public Outputs outputs() {
    return outputs;
  }

  public Executor threads() {
    return threads;
  }

  /// The last point that this node has.
  public long reached() {
    return snapshots.reached();
  }

  /// Drops the connections to all but some nodes.
  public void keepConnectionsTo(Set<String> ids) {
    client.keepOnlyTo(ids);
  }

  /// The same, and frees the rows of other coordinators' runs.
  public void keepOnly(Set<String> ids) {
    outputs.keepOnlyOf(ids);
    keepConnectionsTo(ids);
  }

  /// Answers a coordinator. It never throws.
  public byte[] answer(byte[] request, Function<Task, Outcome> runner) {
    try {
      return switch (RecordCodec.decode(request, Request.class)) {
        case Task task -> RecordCodec.encode(runner.apply(task));
        case Request.Release(String run) -> {
          outputs.release(run);
          yield new byte[0];
        }
      };
    } catch (RuntimeException | Error e) {
      return RecordCodec.encode(failure(e));
    }
  }

  /// Runs a task, and keeps its rows. It never throws.
  public Outcome run(Task task, Cancellation cancellation) {
    try (History.Lease _ = snapshots.lease()) {
      return run(task, snapshots.catalog(task, cancellation), cancellation);
    } catch (RuntimeException | Error e) {
      return failure(e);
    }
  }

  public static Outcome failure(Throwable cause) {
    Optional<Unreachable> lost = Unreachable.behind(cause);
    PagewiseException error =
        lost.map(
                each ->
                    new PagewiseException(
                        SqlState.CONNECTION_FAILURE, String.valueOf(each.getMessage())))
            .or(() -> Failures.translate(cause))
            .orElseGet(
                () ->
                    new PagewiseException(
                        SqlState.INTERNAL_ERROR, "a task failed: " + cause, cause));
    return Outcome.failed(error, lost.map(Unreachable::holder).orElse(null));
  }

  private Outcome run(Task task, Catalog catalog, Cancellation cancellation) {
    Exchange stage = Plans.decode(task.plan(), catalog.types());
    var session = new TaskSession(task.settings());
    var inputs = new IdentityHashMap<Exchange, Task.Input>();
    Plans.nodes(stage, Exchange.class)
        .forEach(input -> inputs.put(input, task.inputs().get(inputs.size())));
    try (QueryContext context = engine.newQuery(catalog, session, List.of());
        var _ = cancellation.onCancel(() -> context.cancel(TaskSnapshots.cancelled()))) {
      context.delegateTo(
          (exchange, inner) ->
              open(exchange, requireNonNull(inputs.get(exchange)), inner, cancellation));
      ExchangeFile rows =
          engine.write(stage, task.partitions(), task.index(), context.withShare(task.share()));
      outputs.keep(task.coordinator(), task.run(), task.output(), rows);
      List<Outcome.Figures> figures =
          Plans.nodes(stage, PlanNode.class).stream()
              .map(node -> Outcome.Figures.of(context.stats(node)))
              .toList();
      return new Outcome(
          null, null, rows.sizes(), session.warnings(), figures, context.peakMemory());
    }
  }

  /// What the coordinator broadcasts may have an order, so one worker reads it.
  private Source open(
      Exchange exchange, Task.Input input, QueryContext context, Cancellation cancellation) {
    boolean alone = exchange.fromCoordinator() && exchange.kind() == Exchange.Kind.BROADCAST;
    int workers = alone ? 1 : Math.clamp(input.bytes() / PARALLEL_BYTES, 1, context.threads());
    int parts = Math.ceilDiv(workers, Math.max(1, input.portions().size()));
    var splits = new ConcurrentLinkedQueue<Portion>();
    for (int part = 0; part < parts; part++) {
      for (Portion portion : input.portions()) {
        splits.add(portion.part(part, parts));
      }
    }
    return Streams.of(
        workers,
        out -> {
          try (var unpacker = new RowUnpacker(exchange.types(), context)) {
            Predicate<PackedRows> blocks =
                rows -> {
                  context.checkCancelled();
                  return unpacker.emit(rows, out);
                };
            Portion next = splits.poll();
            while (next != null && read(next, context, cancellation, blocks)) {
              next = splits.poll();
            }
          }
        },
        () -> {});
  }

  private boolean read(
      Portion portion, QueryContext context, Cancellation cancellation, Predicate<PackedRows> out) {
    Member holder = portion.holder();
    return holder.host().equals(host) && holder.flightPort() == flightPort()
        ? outputs.read(portion, context.allocator(), out)
        : client.read(
            portion, context.allocator(), cancellation, context.scheduler()::blocking, out);
  }

  /// Copies all of another node's output here. The caller closes the file.
  public ExchangeFile fetch(Portion portion, List<ValueKind> kinds, Cancellation cancellation) {
    return Resources.handOver(
        resources -> {
          var file = resources.add(new ExchangeFile(kinds, 1, engine.tempSpace()));
          try (BufferAllocator allocator = engine.memory().newQueryAllocator()) {
            var _ =
                client.read(
                    portion,
                    allocator,
                    cancellation,
                    BooleanSupplier::getAsBoolean,
                    rows -> {
                      file.add(0, rows);
                      return true;
                    });
          }
          return file;
        });
  }

  /// Waits for its tasks, which must have been cancelled.
  @Override
  public void close() {
    client.close();
    threads.close();
    server.close();
    outputs.close();
  }
}
