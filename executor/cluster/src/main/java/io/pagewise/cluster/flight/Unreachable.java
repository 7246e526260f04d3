package io.pagewise.cluster.flight;

import io.pagewise.cluster.task.Member;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A node's rows could not be read. That is no fault of the query, or of the node that reads.
public final class Unreachable extends RuntimeException {
  private final String holder;

  public Unreachable(Member holder, Exception cause) {
    super("cannot read rows from " + holder.name() + ": " + cause.getMessage(), cause);
    this.holder = holder.id();
  }

  /// The one that led to a failure, if any.
  public static Optional<Unreachable> behind(@Nullable Throwable failure) {
    return switch (failure) {
      case null -> Optional.empty();
      case Unreachable found -> Optional.of(found);
      default -> behind(failure.getCause());
    };
  }

  /// The id of that node.
  public String holder() {
    return holder;
  }
}
