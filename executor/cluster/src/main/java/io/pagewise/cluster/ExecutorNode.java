package io.pagewise.cluster;

import io.pagewise.cluster.grid.Badge;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.Grid;
import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Problem;
import io.pagewise.cluster.task.Task;
import io.pagewise.cluster.work.Station;
import io.pagewise.engine.Engine;
import io.pagewise.pages.History;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// A process that runs the tasks of coordinators which serve the same files.
public final class ExecutorNode implements AutoCloseable {
  /// So many tasks in a row that fail for this node's own reasons make it unready.
  private static final int FAULTS_IN_A_ROW = 3;

  private final Consumer<String> log;
  private final Station station;
  private final Grid grid;
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicLong finished = new AtomicLong();
  private final AtomicInteger faults = new AtomicInteger();
  private final CompletableFuture<PagewiseException> refusal = new CompletableFuture<>();
  private List<String> served = List.of();

  /// The caller closes `history` and `engine` after it.
  public ExecutorNode(
      History history,
      Engine engine,
      ClusterOptions options,
      String version,
      Consumer<String> log) {
    this.log = log;
    station = new Station(history, engine, options, "--exchange-port");
    try {
      grid =
          new Grid(
              options,
              new Badge(false, options.name(), station.flightPort(), version, history.identity()),
              (request, cancellation) ->
                  CompletableFuture.supplyAsync(
                      () -> answer(request, cancellation), station.threads()),
              log);
    } catch (RuntimeException e) {
      station.close();
      throw e;
    }
    grid.watch(this::onChange, station::keepOnly);
  }

  public boolean isLive() {
    return grid.isLive();
  }

  /// It still gets tasks while it is not, and the first that succeeds makes it so again.
  public boolean isReady() {
    return faults.get() < FAULTS_IN_A_ROW;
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
                  "Give every node the same Pagewise, the same files, and the same --wal-dir, --until-time, --until-lsn and --follow."));
    } else if (!matching.equals(served)) {
      served = matching;
      log.accept(
          matching.isEmpty()
              ? "waiting for a coordinator"
              : "working for the coordinator " + String.join(", ", matching));
    }
  }

  private byte[] answer(byte[] request, Cancellation cancellation) {
    return station.answer(request, task -> run(task, cancellation));
  }

  private Outcome run(Task task, Cancellation cancellation) {
    running.incrementAndGet();
    Outcome outcome = station.run(task, cancellation);
    running.decrementAndGet();
    Problem error = outcome.error();
    if (error == null) {
      faults.set(0);
    } else if (outcome.blamesNode() && !error.lacksResources() && !cancellation.isCancelled()) {
      faults.incrementAndGet();
      log.accept("a task failed: " + error.message());
    }
    finished.addAndGet(cancellation.isCancelled() ? 0 : 1);
    return outcome;
  }

  @Override
  public void close() {
    grid.close();
    station.close();
  }
}
