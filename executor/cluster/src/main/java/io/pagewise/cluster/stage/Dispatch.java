package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Hands the tasks of a stage to nodes, a few at a time, and waits for them.
///
/// A task goes to its own node. One that has nothing to do takes a task from the longest queue.
final class Dispatch implements AutoCloseable {
  /// Each task uses all of a node's threads. A second hides the gap between two.
  private static final int TASKS_PER_NODE = 2;

  private static final long POLL_MILLISECONDS = 20;

  private final GatherRun run;
  private final List<Assignment> assignments;
  private final Function<Attempt, Supplier<Outcome>> work;
  private final Map<String, Deque<Integer>> queues = new HashMap<>();
  private final Set<Attempt> running = new HashSet<>();
  private final BlockingQueue<Attempt.Ended> ended = new LinkedBlockingQueue<>();

  /// @param work prepares an attempt, which then runs on a thread of its own
  Dispatch(GatherRun run, List<Assignment> assignments, Function<Attempt, Supplier<Outcome>> work) {
    this.run = run;
    this.assignments = assignments;
    this.work = work;
  }

  void enqueue(int task) {
    queues.computeIfAbsent(assignments.get(task).node(), _ -> new ArrayDeque<>()).add(task);
  }

  /// Starts what there is room for, and waits a moment for an attempt to end.
  Attempt.@Nullable Ended next() {
    for (Attempt attempt : List.copyOf(running)) {
      if (!run.roster().holds(attempt.node)) {
        cancel(attempt);
        running.remove(attempt);
        enqueue(attempt.task);
      }
    }
    fill();
    Attempt.Ended first = await();
    return first != null && running.remove(first.attempt()) ? first : null;
  }

  private void fill() {
    List<Member> workers = run.roster().workers();
    for (Member node : workers) {
      Deque<Integer> own = queues.getOrDefault(node.name(), new ArrayDeque<>());
      while (!own.isEmpty() && load(node) < TASKS_PER_NODE) {
        start(own.removeFirst(), node);
      }
    }
    for (Member node : workers) {
      if (load(node) == 0) {
        queues.values().stream()
            .max(Comparator.comparingInt(Deque::size))
            .map(Deque::pollLast)
            .ifPresent(task -> start(task, node));
      }
    }
  }

  private long load(Member node) {
    return running.stream().filter(attempt -> attempt.node.equals(node)).count();
  }

  private void start(int task, Member node) {
    var attempt = new Attempt(task, node, run.nextOutput());
    Supplier<Outcome> prepared = work.apply(attempt);
    running.add(attempt);
    run.station().threads().execute(() -> ended.add(new Attempt.Ended(attempt, prepared.get())));
  }

  private Attempt.@Nullable Ended await() {
    var taken = new ArrayList<Attempt.Ended>(1);
    run.context()
        .scheduler()
        .blocking(
            () -> {
              try {
                Attempt.Ended first = ended.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                return first != null && taken.add(first);
              } catch (InterruptedException e) {
                throw new IllegalStateException(
                    "queries stop on their cancel flag, never on an interrupt", e);
              }
            });
    return taken.isEmpty() ? null : taken.getFirst();
  }

  /// Telling a frozen node may take long, so the query does not wait for it.
  private void cancel(Attempt attempt) {
    run.station().threads().execute(attempt.cancellation::cancel);
  }

  @Override
  public void close() {
    running.forEach(this::cancel);
  }
}
