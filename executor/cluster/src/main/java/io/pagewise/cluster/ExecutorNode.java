package io.pagewise.cluster;

import io.pagewise.cluster.flight.Sender;
import io.pagewise.cluster.grid.Badge;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.Grid;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Plans;
import io.pagewise.cluster.task.Problem;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.cluster.task.Task;
import io.pagewise.cluster.task.TaskSession;
import io.pagewise.engine.Engine;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/// A process that runs the tasks of coordinators which serve the same files.
public final class ExecutorNode implements AutoCloseable {
  /// Plans are walked by recursion, and may nest deeply.
  private static final long STACK_BYTES = 64L << 20;

  /// Held so that what tasks load from it stays.
  private final Snapshot snapshot;

  private final Engine engine;
  private final Consumer<String> log;
  private final String name;
  private final Sender sender;
  private final Grid grid;
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicLong finished = new AtomicLong();
  private final CompletableFuture<PagewiseException> refusal = new CompletableFuture<>();

  /// Ignite interrupts the thread of a cancelled job, which would close files that others read. So
  /// tasks run on threads of their own.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("pagewise-task-", 1).daemon().stackSize(STACK_BYTES).factory());

  private List<String> served = List.of();

  /// The caller closes the snapshot's history and `engine` after this node.
  public ExecutorNode(
      Snapshot snapshot,
      Engine engine,
      ClusterOptions options,
      String version,
      Consumer<String> log) {
    this.snapshot = snapshot;
    this.engine = engine;
    this.log = log;
    name = options.name();
    sender = new Sender(options.tls());
    grid =
        new Grid(
            options,
            version,
            snapshot.identity(),
            (task, onCancel) ->
                CompletableFuture.supplyAsync(() -> run(task, onCancel), threads).join(),
            log,
            this::onChange);
    grid.watch();
  }

  /// Completes with the reason if no coordinator in the cluster will have this node.
  public CompletableFuture<PagewiseException> refusal() {
    return refusal;
  }

  public int runningTasks() {
    return running.get();
  }

  public long finishedTasks() {
    return finished.get();
  }

  private void onChange(List<Badge> others) {
    List<Badge> coordinators = others.stream().filter(Badge::coordinator).toList();
    List<String> matching =
        coordinators.stream()
            .filter(other -> grid.badge().difference(other).isEmpty())
            .map(Badge::name)
            .toList();
    if (matching.isEmpty() && !coordinators.isEmpty()) {
      refusal.complete(
          new PagewiseException(
                  SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                  "this executor is refused, as "
                      + grid.badge().difference(coordinators.getFirst()).orElseThrow())
              .withHint(
                  "Give every node the same Pagewise, the same files, and the same --wal-dir, --until-time and --until-lsn."));
    } else if (!matching.equals(served)) {
      served = matching;
      log.accept(
          matching.isEmpty()
              ? "waiting for a coordinator"
              : "working for the coordinator " + String.join(", ", matching));
    }
  }

  private byte[] run(byte[] bytes, Consumer<Runnable> onCancel) {
    try (History.Lease _ = snapshot.history().lease()) {
      return run(RecordCodec.decode(bytes, Task.class, UnaryOperator.identity()), onCancel);
    }
  }

  private byte[] run(Task task, Consumer<Runnable> onCancel) {
    snapshot.history().checkUnchanged();
    Catalog catalog =
        snapshot.history().at(new HistoryPoint.Position(task.snapshot())).catalog(task.database());
    PlanNode plan = Plans.decode(task.plan(), catalog.types());
    var session = new TaskSession(task.settings());
    String attempt = UUID.randomUUID().toString();
    running.incrementAndGet();
    try (QueryContext context = engine.newQuery(catalog, session, List.of())) {
      onCancel.accept(
          () ->
              context.cancel(
                  new PagewiseException(SqlState.QUERY_CANCELED, "the task was cancelled")));
      Problem error = null;
      try {
        sender.send(
            task,
            attempt,
            plan.types(),
            context,
            out -> engine.run(plan, context.withShare(task.share()), out));
      } catch (PagewiseException e) {
        if (e.state() == SqlState.QUERY_CANCELED) {
          throw e;
        }
        error = Problem.of(e);
      }
      List<Outcome.Figures> figures =
          Plans.nodes(plan).stream().map(node -> Outcome.Figures.of(context.stats(node))).toList();
      finished.incrementAndGet();
      return RecordCodec.encode(
          new Outcome(task.index(), attempt, name, error, session.warnings(), figures),
          UnaryOperator.identity());
    } finally {
      running.decrementAndGet();
    }
  }

  @Override
  public void close() {
    grid.close();
    threads.close();
    sender.close();
  }
}
