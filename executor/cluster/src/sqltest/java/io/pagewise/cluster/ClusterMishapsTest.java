package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.random.RandomComparison;
import io.pagewise.testkit.Fixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Generated queries on three executor processes, of which one after another is killed or frozen.
@Tag("slow")
class ClusterMishapsTest {
  private static final int FAILURE_SECONDS = 4;
  private static final Duration CALM = Duration.ofSeconds(10);

  @Test
  void generatedQueriesMatchWhateverHappensToExecutors() throws SQLException {
    var comparison = new RandomComparison(30);
    Fixture fixture = comparison.fixture();
    try (var cluster = new TestCluster(fixture.directory(), FAILURE_SECONDS);
        DirectSession session = cluster.server().open();
        Connection postgres = fixture.oracle().connect()) {
      var executors = new ArrayDeque<>(cluster.addExecutors(3));
      assertThat(session.ask("SET pagewise.force_exchanges = on").error()).isNull();
      var compared = new CompletableFuture<Boolean>();
      var mishaps =
          CompletableFuture.runAsync(
              () -> {
                do {
                  freezeTwo(cluster, executors);
                  executors.removeFirst().close();
                  cluster.awaitExecutors(2);
                  executors.addLast(cluster.addExecutor());
                  executors.getLast().awaitLog("working for");
                  cluster.awaitExecutors(3);
                } while (!compared
                    .copy()
                    .completeOnTimeout(false, CALM.toSeconds(), TimeUnit.SECONDS)
                    .join());
              },
              Thread::startVirtualThread);
      try {
        comparison.assertAgrees(postgres, (_, sql) -> session.ask(sql));
      } finally {
        compared.complete(true);
        mishaps.join();
      }
      assertThat(cluster.log()).doesNotContain("this node is out of the cluster");
    }
  }

  /// Of four nodes, two that are silent are neighbours of a healthy one, which must stay.
  private static void freezeTwo(TestCluster cluster, Deque<PagewiseProcess> executors) {
    List<PagewiseProcess> frozen = executors.stream().limit(2).toList();
    frozen.forEach(executor -> executor.signal("STOP"));
    cluster.awaitExecutors(1);
    frozen.forEach(executor -> executor.signal("CONT"));
    cluster.awaitExecutors(3);
  }
}
