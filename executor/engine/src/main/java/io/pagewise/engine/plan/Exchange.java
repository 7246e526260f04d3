package io.pagewise.engine.plan;

import java.util.List;

/// Moves rows between the nodes of a cluster. What lies between it and the next exchanges below is
/// a *stage*, which runs as tasks, each on a share of its scans or a partition of its input.
///
/// @param keys the columns that pick a row's partition
/// @param order how each task's rows are sorted, which a gather keeps
/// @param fromCoordinator whether the stage runs once, on the coordinator
public record Exchange(
    PlanNode input,
    Kind kind,
    List<Integer> keys,
    List<SortKey> order,
    boolean fromCoordinator,
    long expectedBytes)
    implements PlanNode.Unary {
  public enum Kind {
    /// All rows go to the coordinator.
    GATHER,
    /// Each task that reads it gets all rows.
    BROADCAST,
    /// Rows with equal keys go to one partition. Without keys, a row goes to any.
    HASH,
    /// The same, but a row with a NULL key, which will match none, goes to any partition.
    HASH_NOT_NULL;

    public boolean partitions() {
      return this == HASH || this == HASH_NOT_NULL;
    }
  }

  /// The same exchange for a reader, who needs to know only the columns of what lies below.
  public Exchange withoutInput() {
    return new Exchange(
        new PlanNode.Values(List.of(), types()), kind, keys, order, fromCoordinator, expectedBytes);
  }
}
