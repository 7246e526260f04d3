package io.pagewise.optimizer.path;

import io.pagewise.types.codec.TypeRef;
import java.util.List;
import java.util.Optional;

/// Offers the planner a table's indexes. The planner compares their costs with a sequential scan's
/// and a hash join's. `min` and `max` arrive as an `IS NOT NULL` and a demand for one ordered row.
public interface AccessPaths {
  /// A column of the table that must equal a value of the other side.
  ///
  /// @param comparedAs the column's type under any relabelling by the condition
  record LookupKey(int column, TypeRef comparedAs, TypeRef outerType, int collation) {}

  AccessPaths NONE =
      new AccessPaths() {
        @Override
        public List<AccessPath> scans(TableAccess access, Demand demand) {
          return List.of();
        }

        @Override
        public Optional<IndexLookup> lookup(TableAccess access, List<LookupKey> keys) {
          return Optional.empty();
        }
      };

  /// The scans that are worth comparing, by indexes that all the heaps have.
  List<AccessPath> scans(TableAccess access, Demand demand);

  /// An access for each group of heaps that have the same indexes, or none if all do.
  default List<TableAccess> groups(TableAccess access) {
    return List.of();
  }

  /// The best look-up by some of the keys, which then tests the other keys on what it finds.
  Optional<IndexLookup> lookup(TableAccess access, List<LookupKey> keys);
}
