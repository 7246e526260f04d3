package io.pagewise.server.session;

import io.pagewise.engine.function.BuiltinProvider;
import java.util.List;

/// Registers the functions that read a connection's state.
public final class SessionBuiltins implements BuiltinProvider {
  @Override
  public List<Class<?>> classes() {
    return List.of(
        SessionFunctions.class,
        SessionViews.class,
        ClusterFunctions.class,
        LargeObjects.class,
        InstalledObjects.class,
        ActivityCounters.class);
  }

  @Override
  public boolean coordinatorOnly() {
    return true;
  }
}
