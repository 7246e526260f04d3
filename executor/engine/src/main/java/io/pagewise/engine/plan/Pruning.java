package io.pagewise.engine.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What narrows the heaps of a scan further once it runs.
///
/// @param scheme null for an inheritance tree
/// @param condition holds for every row that is wanted. Its inputs are attribute numbers.
/// @param slice the part to read under a [PartitionWise]
/// @param grouped whether other scans read the rest of the heaps that can hold rows
public record Pruning(
    @Nullable PartitionScheme scheme, Expr condition, @Nullable Slice slice, boolean grouped) {

  /// One of `count` equal runs, whose number is the variable in `slot`.
  ///
  /// @param depths the levels whose partitions, in every combination, are divided into runs. With
  ///   none, the runs are of the scan's own heaps.
  public record Slice(int slot, int count, List<Integer> depths) {
    public boolean ofHeaps() {
      return depths.isEmpty();
    }
  }
}
