package io.pagewise.source.file;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Lets one thread at a time do some long work. The others wait through [Waits], so they give up
/// their cores and can be cancelled.
public final class Turns {
  private final AtomicReference<@Nullable CompletableFuture<Boolean>> busy =
      new AtomicReference<>();

  public <T> T take(Supplier<T> work) {
    var turn = new CompletableFuture<Boolean>();
    try {
      for (CompletableFuture<Boolean> other;
          (other = busy.compareAndExchange(null, turn)) != null; ) {
        Waits.await(other);
      }
      return work.get();
    } finally {
      busy.compareAndSet(turn, null);
      turn.complete(true);
    }
  }
}
