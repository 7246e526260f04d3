package io.pagewise.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a partitioned table divides its rows.
///
/// @param partitions in the order of their bounds, with any default partition last
/// @param heaps the tables at the bottom of all levels, in the same order
/// @param nested whether some partition is divided in turn
/// @param levels at how many depths all partitions are divided by the same keys and bounds
public record PartitionScheme(
    List<Key> keys,
    PartitionBounds bounds,
    List<Partition> partitions,
    List<Integer> heaps,
    boolean nested,
    int levels) {
  /// How every partition at a depth below [#levels] is divided. The table itself is at depth 0.
  public PartitionScheme level(int depth) {
    return depth == 0 ? this : requireNonNull(partitions.getFirst().below()).level(depth - 1);
  }

  /// @param value its inputs are attribute numbers of the table that the query names
  /// @param comparedAs the type of its operator class
  /// @param usable whether it is compared just as queries compare it; if not, it prunes nothing
  public record Key(Expr value, int comparedAs, int collation, boolean usable) {}

  /// @param below how it is divided in turn, if it is
  public record Partition(int oid, @Nullable PartitionScheme below) {}
}
