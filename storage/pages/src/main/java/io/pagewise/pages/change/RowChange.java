package io.pagewise.pages.change;

import io.pagewise.pages.redo.RowOperation;
import org.jspecify.annotations.Nullable;

/// A change to one row, or a TRUNCATE, which has neither version.
///
/// @param table its definition at that moment
public record RowChange(
    RowOperation operation,
    TableVersion table,
    @Nullable RowImage before,
    @Nullable RowImage after) {
  /// `INSERT`, `UPDATE`, `DELETE` or `TRUNCATE`.
  public String verb() {
    return operation.name();
  }
}
