package io.pagewise.engine.pipeline;

import io.pagewise.engine.hash.BoxedKey;
import org.jspecify.annotations.Nullable;

/// The rows of an ANY or ALL subquery, which many outer rows are tested against. Once they are all
/// there, workers may share them.
///
/// `= ANY` and `<> ALL` look the outer values up in a hash set. Only where a NULL on either side
/// leaves the answer open is the test itself evaluated, on the rows that could matter.
interface Candidates {
  Iterable<@Nullable Object[]> rows();

  /// One row for each distinct key that has a NULL.
  Iterable<@Nullable Object[]> incomplete();

  boolean isEmpty();

  /// Whether a row has a key, which is free of NULLs.
  boolean contains(BoxedKey key, SubplanTest test);

  /// The value of the ANY or ALL for an outer row.
  default @Nullable Boolean test(SubplanTest test, @Nullable Object[] outerRow) {
    if (!test.isHashable() || isEmpty()) {
      return test.scan(outerRow, rows(), false);
    }
    BoxedKey key = test.outerKey(outerRow);
    if (key.hasNull()) {
      return test.scan(outerRow, rows(), true);
    }
    return contains(key, test)
        ? (Boolean) test.decisive()
        : test.scan(outerRow, incomplete(), true);
  }
}
