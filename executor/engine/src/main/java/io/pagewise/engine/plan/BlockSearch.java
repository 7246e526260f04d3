package io.pagewise.engine.plan;

import java.util.List;

/// A way to rule out blocks of a heap, and rows in the others, before a scan reads it. The scan
/// tests the rest, so a search may find too many.
///
/// An `index` is one of the heap, or of a partitioned table above it.
public sealed interface BlockSearch {
  /// The blocks that all parts find.
  record Every(List<BlockSearch> parts) implements BlockSearch {}

  /// The blocks that any part finds.
  record Either(List<BlockSearch> parts) implements BlockSearch {}

  record InBTree(int index, List<IndexScan.Condition> conditions) implements BlockSearch {}

  /// By the least and greatest values of block ranges. No condition is `IS_NULL`.
  record InBrin(int index, List<IndexScan.Condition> conditions) implements BlockSearch {}

  /// The rows whose value in a column has all, or else any, of the elements or keys of `value`, or
  /// the words that it asks for if it is a `tsquery`.
  record InGin(int index, int column, Expr value, boolean all) implements BlockSearch {}

  /// By conditions on `ctid`, of which none is `IS_NULL`.
  record ByTid(List<IndexScan.Condition> conditions) implements BlockSearch {}
}
