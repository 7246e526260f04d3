package io.pagewise.sql.syntax;

import org.jspecify.annotations.Nullable;

/// The variables that one place in a function's body sees, innermost first. The variables of a
/// block follow the entry for its label.
///
/// @param slot the variable's place in the frame, or [#LABEL]
public record Namespace(String name, int slot, @Nullable Namespace outer) {
  public static final int LABEL = -1;

  public Namespace with(String variable, int place) {
    return new Namespace(variable, place, this);
  }

  /// A variable's slot, or -1.
  ///
  /// @param label that of its block, or null for any
  public int find(@Nullable String label, String variable) {
    int found = -1;
    for (Namespace entry = this; entry != null; entry = entry.outer) {
      if (entry.slot != LABEL) {
        found = found < 0 && entry.name.equals(variable) ? entry.slot : found;
      } else if (found >= 0 && (label == null || entry.name.equals(label))) {
        return found;
      } else {
        found = -1;
      }
    }
    return -1;
  }
}
