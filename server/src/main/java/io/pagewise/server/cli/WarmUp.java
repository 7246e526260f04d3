package io.pagewise.server.cli;

import io.pagewise.server.session.Instance;
import io.pagewise.types.error.PagewiseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/// Runs queries on the catalogs while a new server has nothing else to do, so that its first
/// clients find classes loaded and the common paths compiled.
final class WarmUp implements AutoCloseable {
  private static final Duration LONGEST = Duration.ofSeconds(5);
  private static final Duration QUIET = Duration.ofMillis(300);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Thread thread;
  private volatile boolean stopped;

  /// Stops after some seconds.
  static WarmUp ofServer(Instance instance) {
    return new WarmUp(instance, Short.MAX_VALUE);
  }

  /// An executor plans nothing, and has no sessions to give way to.
  static WarmUp ofExecutor(Instance instance) {
    return new WarmUp(instance, 1);
  }

  private WarmUp(Instance instance, int rounds) {
    thread =
        Thread.ofPlatform()
            .name("pagewise-warm-up")
            .daemon()
            .stackSize(Instance.STACK_BYTES)
            .start(() -> run(instance, rounds));
  }

  private void run(Instance instance, int rounds) {
    String database = instance.userDatabases().stream().findFirst().orElse("template1");
    long deadline = System.nanoTime() + LONGEST.toNanos();
    try (var rehearsal = new Rehearsal(instance, database)) {
      List<String> queries = Rehearsal.queries("catalogs.sql");
      for (int i = 0;
          i < rounds * queries.size() && !stopped && System.nanoTime() < deadline;
          i++) {
        if (instance.sessions().stream().anyMatch(session -> session.workedWithin(QUIET))) {
          LockSupport.parkNanos(POLL.toNanos());
          i--;
        } else {
          rehearsal.run(queries.get(i % queries.size()), i / queries.size());
        }
      }
    } catch (PagewiseException _) {
      // A client that opens this database will be told what is wrong with it.
    }
  }

  @Override
  public void close() {
    stopped = true;
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
