package io.pagewise.cluster.task;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An error or a warning, as data.
public record Problem(
    SqlState state, String message, @Nullable String detail, @Nullable String hint) {
  public static Problem of(PagewiseException error) {
    return new Problem(error.state(), error.message(), error.detail(), error.hint());
  }

  public PagewiseException toException() {
    var error = new PagewiseException(state, message);
    if (detail != null) {
      error.withDetail(detail);
    }
    return hint == null ? error : error.withHint(hint);
  }

  /// Whether it is a lack of memory or disk.
  public boolean lacksResources() {
    return state.code().startsWith("53");
  }

  /// Whether it comes of a node's files, connections or state, or of a fault in the program.
  boolean isOfSystem() {
    return Stream.of("08", "55", "57", "58", "XX000").anyMatch(state.code()::startsWith);
  }
}
