package io.pagewise.cluster.task;

/// What a coordinator asks of a node.
public sealed interface Request permits Task, Request.Release {
  /// Ends a run of stages, whose rows are no longer needed.
  record Release(String run) implements Request {}
}
