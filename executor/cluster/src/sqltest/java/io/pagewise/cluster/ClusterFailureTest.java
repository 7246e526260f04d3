package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.Shop;
import io.pagewise.harness.Waiting;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Certificates;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Workload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/// Executors that die, freeze, join and differ, under mutual TLS.
@Tag("slow")
class ClusterFailureTest {
  private static final Fixture SHOP = Shop.fixture();

  /// Any half of the table takes this many seconds.
  private static final String SLOW =
      "SELECT id, price FROM items WHERE CASE WHEN id %% 100 = 0 THEN pg_sleep(%d / 100.0)::text = '' ELSE true END";

  private static final Answer EXPECTED = SHOP.oracle().query(SLOW.formatted(0));

  private static Connection forced(Connection connection) {
    assertThat(Answer.of(connection, "SET parallel_setup_cost = 0").error()).isNull();
    return connection;
  }

  private static CompletableFuture<Answer> startSlow(Connection connection, int seconds) {
    return CompletableFuture.supplyAsync(
        () -> Answer.of(connection, SLOW.formatted(seconds)), Thread::startVirtualThread);
  }

  private static void survives(Connection connection, PagewiseProcess busy, Runnable mishap) {
    TestCluster.awaitRunningTasks(busy, 0);
    var answer = startSlow(connection, 2);
    TestCluster.awaitRunningTasks(busy, 1);
    mishap.run();
    EXPECTED.assertSame(answer.orTimeout(3, TimeUnit.MINUTES).join(), SLOW);
  }

  /// A node that has just joined may still be too slow to take its first task.
  private static void awaitWorkOn(int executors, Connection connection) {
    Waiting.until(
        () -> analyze(connection).contains("Executors: " + executors), () -> analyze(connection));
  }

  private static String analyze(Connection connection) {
    return Answer.of(connection, "EXPLAIN ANALYZE " + SLOW.formatted(0)).rows().toString();
  }

  @Test
  void everyRowCountsOnceWhateverHappensToExecutors() throws SQLException {
    try (var cluster = new TestCluster(SHOP.directory());
        Connection connection = forced(cluster.server().connect())) {
      PagewiseProcess first = cluster.addExecutor();
      cluster.awaitExecutors(1);
      awaitWorkOn(1, connection);
      PagewiseProcess second = cluster.addExecutor();
      survives(connection, first, () -> cluster.awaitExecutors(2));
      awaitWorkOn(2, connection);

      // The frozen executor wakes while its task is running elsewhere.
      survives(
          connection,
          second,
          () -> {
            second.signal("STOP");
            cluster.awaitExecutors(1);
            second.signal("CONT");
          });
      cluster.awaitExecutors(2);
      awaitWorkOn(2, connection);

      var cancelled = startSlow(connection, 3600);
      TestCluster.awaitRunningTasks(first, 1);
      connection.unwrap(PGConnection.class).cancelQuery();
      assertThat(cancelled.join().error()).isEqualTo("57014");
      List.of(first, second).forEach(executor -> TestCluster.awaitRunningTasks(executor, 0));

      survives(connection, first, first::close);
      cluster.awaitExecutors(1);
      assertThat(analyze(connection)).contains("Executors: 1");

      survives(connection, second, () -> second.signal("TERM"));
      assertThat(second.awaitExit()).isZero();
      assertThat(analyze(connection)).contains("items").doesNotContain("Executors");
    }
  }

  @Test
  void aShortQueryRunsBesideTasksThatNeverEnd() throws SQLException {
    String endless =
        "SELECT count(*) FROM items WHERE (SELECT sum(n) FROM generate_series(id::int8, 9000000000000000000) n) = 0";
    try (var cluster = new TestCluster(SHOP.directory());
        Connection busy = forced(cluster.server().connect());
        Connection other = forced(cluster.server().connect())) {
      PagewiseProcess only = cluster.addExecutors(1).getFirst();
      awaitWorkOn(1, other);
      TestCluster.awaitRunningTasks(only, 0);
      var running =
          CompletableFuture.supplyAsync(() -> Answer.of(busy, endless), Thread::startVirtualThread);
      TestCluster.awaitRunningTasks(only, 1);

      assertThat(analyze(other)).contains("Executors: 1");
      EXPECTED.assertSame(Answer.of(other, SLOW.formatted(0)), SLOW);

      busy.unwrap(PGConnection.class).cancelQuery();
      assertThat(running.join().error()).isEqualTo("57014");
    }
  }

  @Test
  void nodesWithOtherFilesOrCertificatesGetNoWork() {
    try (var cluster = new TestCluster(SHOP.directory())) {
      PagewiseProcess otherFiles =
          cluster.addExecutor(
              Workload.named("reports").fixture().directory(), SimulatedCluster.CERTIFICATES);
      PagewiseProcess otherAuthority =
          cluster.addExecutor(SHOP.directory(), Certificates.generate());
      assertThat(otherFiles.awaitExit()).isEqualTo(1);
      assertThat(otherFiles.log()).contains("refused", "the files differ");
      assertThat(cluster.log()).contains("refused", "the files differ");
      otherAuthority.awaitLog("executor ready|cannot join");
      assertThat(cluster.log()).doesNotContain("joined");
    }
  }

  @Test
  void aNodeWhoseThreadHasDiedIsNotLiveUntilItHasStartedAnew() {
    try (var cluster = new TestCluster(SHOP.directory())) {
      Thread.getAllStackTraces().keySet().stream()
          .filter(
              thread ->
                  thread.getName().startsWith("disco-event-worker")
                      && thread.getName().contains("-" + cluster.port()))
          .findFirst()
          .orElseThrow()
          .interrupt();
      Waiting.until(() -> !cluster.coordinator().isLive(), cluster::log);
      Waiting.until(cluster.coordinator()::isLive, cluster::log);
      assertThat(cluster.log()).contains("a thread of the cluster has died", "joins it again");
    }
  }

  private record Unlisted() implements Serializable {}

  @Test
  void noClassBeyondThoseListedIsDeserialized() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var _ = new TestCluster(SHOP.directory());
        var out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Unlisted());
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThatThrownBy(in::readObject).hasMessageContaining("REJECTED");
    }
  }
}
