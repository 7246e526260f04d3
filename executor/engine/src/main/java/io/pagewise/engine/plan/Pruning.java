package io.pagewise.engine.plan;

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
  /// @param ofHeaps whether it is a run of the scan's own heaps, rather than of the scheme's
  ///   top-level partitions
  public record Slice(int slot, int count, boolean ofHeaps) {}
}
