package io.pagewise.extensions.ltree;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;

/// An `ltree`.
public record Labels(List<String> all) {
  static final int MAX_COUNT = 65_535;

  public Labels {
    if (all.size() > MAX_COUNT) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "number of ltree labels (%d) exceeds the maximum allowed (%d)"
              .formatted(all.size(), MAX_COUNT));
    }
  }

  int size() {
    return all.size();
  }

  @Override
  public String toString() {
    return String.join(".", all);
  }
}
