package io.pagewise.cluster.task;

import java.util.List;

/// Some rows that one node holds: of one partition, every `pieces`th block from block `piece` on.
///
/// @param run the run of stages that wrote them
/// @param outputs the attempts at tasks that did
/// @param last whether the outputs can go once they have been read
public record Portion(
    Member holder,
    String run,
    List<Integer> outputs,
    int partition,
    int piece,
    int pieces,
    boolean last) {
  /// Part `index` of `count`, for one of several readers.
  public Portion part(int index, int count) {
    return new Portion(
        holder, run, outputs, partition, piece + pieces * index, pieces * count, last);
  }
}
