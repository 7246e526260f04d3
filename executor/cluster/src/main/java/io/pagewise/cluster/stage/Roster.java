package io.pagewise.cluster.stage;

import static java.util.Objects.requireNonNull;

import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.Problem;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/// Which nodes one run of stages still relies on.
final class Roster {
  /// A task that makes executors die must not go on to each of their replacements.
  private static final int FURTHER_LOSSES = 8;

  private final Members members;
  private final Consumer<String> log;
  private final Member self;
  private final int mostLosses;
  private final Set<Member> seen = new HashSet<>();
  private final Set<String> shunned = new HashSet<>();
  private final Set<String> lost = new HashSet<>();
  private List<Member> executors = List.of();
  private boolean lackedResources;

  Roster(Members members, Consumer<String> log) {
    this.members = members;
    this.log = log;
    this.self = members.self();
    this.mostLosses = members.executors().size() + FURTHER_LOSSES;
    refresh();
  }

  Member self() {
    return self;
  }

  void refresh() {
    executors = members.executors();
    seen.stream().filter(node -> !executors.contains(node)).forEach(node -> lost.add(node.id()));
    seen.addAll(executors);
    if (lost.size() > mostLosses) {
      throw new PagewiseException(
              SqlState.CONNECTION_FAILURE,
              lost.size() + " executors were lost while this query ran")
          .withHint("See their logs. If they were killed for their memory, lower their --memory.");
    }
  }

  /// The executors that get tasks, or if there are none, the coordinator.
  List<Member> workers() {
    List<Member> usable =
        executors.stream().filter(node -> holds(node) && !shunned.contains(node.id())).toList();
    return usable.isEmpty() ? List.of(self) : usable;
  }

  /// Whether the rows that a node has written can still be read.
  boolean holds(Member node) {
    return !lost.contains(node.id());
  }

  /// Sees to it that the task goes elsewhere, or raises its error if that would not help.
  void takeFailure(Member node, Outcome outcome) {
    Problem error = requireNonNull(outcome.error());
    String unreachable = outcome.unreachable();
    if (unreachable != null && !unreachable.equals(self.id())) {
      lost.add(unreachable);
    } else if (node.equals(self) || (unreachable == null && !outcome.blamesNode())) {
      throw error.toException();
    } else if (shunned.add(node.id()) && error.lacksResources()) {
      // One node may be short of room by itself. If two are, the query needs too much.
      if (lackedResources || workers().contains(self)) {
        throw error.toException().withDetail("This was on the executor " + node.name() + ".");
      }
      lackedResources = true;
    }
    log.accept("a task failed on " + node.name() + ", and will run again: " + error.message());
  }
}
