package io.pagewise.cluster.task;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Tells whatever waits on behalf of a task that it is no longer wanted.
public final class Cancellation {
  /// Takes an action back.
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  /// The action runs at once if it is cancelled already, and may run twice.
  public Registration onCancel(Runnable action) {
    actions.add(action);
    if (cancelled) {
      action.run();
    }
    return () -> actions.remove(action);
  }

  public void cancel() {
    cancelled = true;
    actions.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled;
  }
}
