package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;

/// One try of a task, on one node.
final class Attempt {
  final int task;
  final Member node;
  final int output;
  final Cancellation cancellation = new Cancellation();

  /// @param output the number under which its rows are kept
  Attempt(int task, Member node, int output) {
    this.task = task;
    this.node = node;
    this.output = output;
  }

  record Ended(Attempt attempt, Outcome outcome) {}
}
