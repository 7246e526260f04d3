package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Plans;
import io.pagewise.cluster.task.Portion;
import io.pagewise.cluster.task.Task;
import io.pagewise.engine.exchange.ExchangeFile;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Gives each task of a stage exactly one output, and computes again what is lost.
///
/// Readers may mix outputs from before and after a loss only if those hold the same rows. Where
/// that is not certain, every task that has read the old ones runs again too.
final class StageRun {
  /// The rows of a task.
  record Output(Member holder, int number, List<Long> sizes) {}

  private final GatherRun run;
  private final Stage stage;
  private final QueryContext context;
  private final NodeStats stats;
  private final List<StageRun> inputs;
  private final Map<Integer, Output> outputs = new TreeMap<>();
  private final Set<String> executors = new HashSet<>();
  private List<Assignment> assignments = List.of();

  /// How often outputs were lost, and how often their successors may hold other rows.
  private int losses;

  private int changes;
  private int inputVersion;

  StageRun(GatherRun run, Exchange exchange) {
    this.run = run;
    this.stage = new Stage(exchange);
    this.context = run.context();
    this.stats = context.stats(exchange);
    this.inputs = stage.inputs().stream().map(input -> new StageRun(run, input)).toList();
  }

  /// Runs until every task has an output, or until `sink` declines one.
  ///
  /// @param sink is given each new output, unless a loss could still make it void
  /// @return the outputs that it was not given, or null if it declined
  @Nullable List<Output> complete(Predicate<Output> sink) {
    if (stage.output().fromCoordinator()) {
      runHere();
      return List.copyOf(outputs.values());
    }
    while (!isComplete()) {
      context.checkCancelled();
      inputs.forEach(input -> input.complete(_ -> true));
      if (inputs.stream().allMatch(StageRun::isComplete)) {
        prepare();
        if (!dispatch(isFragile() ? _ -> true : sink)) {
          return null;
        }
      }
    }
    return isFragile() ? List.copyOf(outputs.values()) : List.of();
  }

  private void runHere() {
    if (outputs.isEmpty()) {
      ExchangeFile rows = run.station().engine().write(stage.output(), partitions(), 0, context);
      Member self = run.roster().self();
      int number = run.nextOutput();
      run.station().outputs().keep(self.id(), run.id(), number, rows);
      assignments = List.of(Assignment.whole(self.name(), Share.WHOLE, 0));
      outputs.put(0, new Output(self, number, rows.sizes()));
    }
  }

  private int partitions() {
    return stage.output().kind().partitions() ? run.partitions() : 1;
  }

  private boolean isComplete() {
    if (outputs.values().removeIf(output -> !run.roster().holds(output.holder()))) {
      losses++;
      changes += stage.repeats() ? 0 : 1;
    }
    return !assignments.isEmpty() && outputs.size() == assignments.size();
  }

  /// Pieces are counted in blocks, which differ even where the rows are the same.
  private boolean isDivided() {
    return assignments.stream().anyMatch(task -> task.pieces() > 1);
  }

  /// Whether the loss of an input could make its finished tasks void.
  private boolean isFragile() {
    return isDivided()
        || inputs.stream().anyMatch(input -> !input.stage.repeats() || input.isFragile());
  }

  private void prepare() {
    if (assignments.isEmpty()) {
      List<String> nodes = run.roster().workers().stream().map(Member::name).toList();
      assignments =
          stage.isPartitioned()
              ? StageLayout.byPartitions(
                  stage,
                  inputs.stream().map(StageRun::sizes).toList(),
                  run.partitions(),
                  nodes,
                  context)
              : StageLayout.byScans(stage, nodes, context);
      long divided = assignments.stream().filter(task -> task.piece() == 1).count();
      if (divided > 0) {
        stats.add("Hot Partitions", divided);
      }
    }
    int version =
        inputs.stream().mapToInt(input -> isDivided() ? input.losses : input.changes).sum();
    if (version != inputVersion) {
      outputs.clear();
      losses++;
      changes++;
      inputVersion = version;
    }
  }

  private long[] sizes() {
    long[] sizes = new long[partitions()];
    for (Output output : outputs.values()) {
      Arrays.setAll(sizes, partition -> sizes[partition] + output.sizes().get(partition));
    }
    return sizes;
  }

  /// Runs the tasks that lack an output, until an input is lost. Returns false if `sink` declined.
  private boolean dispatch(Predicate<Output> sink) {
    byte[] plan = Plans.encode(stage.output(), context);
    try (var dispatch =
        new Dispatch(
            run,
            assignments,
            attempt -> run.prepare(attempt, task(attempt, plan), stage.output()))) {
      int left = 0;
      for (int task = 0; task < assignments.size(); task++) {
        if (!outputs.containsKey(task)) {
          dispatch.enqueue(task);
          left++;
        }
      }
      while (left > 0 && inputs.stream().allMatch(StageRun::isComplete)) {
        Attempt.Ended ended = dispatch.next();
        context.checkCancelled();
        run.roster().refresh();
        if (ended != null && ended.outcome().error() != null) {
          run.roster().takeFailure(ended.attempt().node, ended.outcome());
          dispatch.enqueue(ended.attempt().task);
        } else if (ended != null) {
          left--;
          if (!sink.test(accept(ended.attempt(), ended.outcome()))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private Task task(Attempt attempt, byte[] plan) {
    Assignment assignment = assignments.get(attempt.task);
    var read = new ArrayList<Task.Input>();
    for (StageRun input : inputs) {
      boolean divided = assignment.divided() == read.size();
      read.add(
          input.portions(
              input.stage.output().kind().partitions() ? assignment.partition() : 0,
              divided ? assignment.piece() : 0,
              divided ? assignment.pieces() : 1));
    }
    return run.task(attempt, plan, assignment.share(), partitions(), read);
  }

  private Task.Input portions(int partition, int piece, int pieces) {
    var byHolder = new LinkedHashMap<Member, List<Integer>>();
    long bytes = 0;
    for (Output output : outputs.values()) {
      if (output.sizes().get(partition) > 0) {
        byHolder.computeIfAbsent(output.holder(), _ -> new ArrayList<>()).add(output.number());
        bytes += output.sizes().get(partition);
      }
    }
    var portions = new ArrayList<Portion>();
    byHolder.forEach(
        (holder, numbers) ->
            portions.add(new Portion(holder, run.id(), numbers, partition, piece, pieces, false)));
    // So that the readers do not all begin with one node.
    Collections.rotate(portions, partition);
    return new Task.Input(portions, bytes / pieces);
  }

  private Output accept(Attempt attempt, Outcome outcome) {
    boolean gathered = stage.output().kind() == Exchange.Kind.GATHER;
    var output =
        new Output(gathered ? run.roster().self() : attempt.node, attempt.output, outcome.sizes());
    outputs.put(attempt.task, output);
    outcome.warnings().forEach(warning -> context.session().warn(warning.toException()));
    if (attempt.node.equals(run.roster().self())) {
      stats.add("Tasks on Coordinator", 1);
    } else {
      executors.add(attempt.node.name());
      stats.raise("Executors", executors.size());
      stats.add("Tasks", 1);
    }
    stats.add(
        gathered ? "Bytes Gathered" : "Bytes Exchanged",
        outcome.sizes().stream().mapToLong(Long::longValue).sum());
    stats.raise("Largest Task kB", Math.ceilDiv(outcome.peakMemory(), 1024));
    List<PlanNode> nodes = stage.nodes();
    for (int i = 0; i < nodes.size(); i++) {
      outcome.figures().get(i).addTo(context.stats(nodes.get(i)));
    }
    return output;
  }
}
