package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.runtime.Resources;
import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.Shop;
import io.pagewise.harness.Waiting;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.Relay;
import io.pagewise.testkit.repository.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Nodes as users start them, on loopback and without certificates.
@Tag("slow")
class ClusterProcessesTest {
  private static final Fixture SHOP = Shop.fixture();
  private static final String SLOW =
      "SELECT count(*) FROM items WHERE CASE WHEN id %% 1000 = 0 THEN pg_sleep(%d)::text = '' END";

  private final Path home = Folders.scratch("home");
  private final int firstPort = PostgresServer.freePort();
  private final Resources nodes = new Resources();

  @AfterEach
  void stop() {
    nodes.close();
  }

  private PagewiseProcess node(Path user, int port, String words) {
    return node(user, port, words, Map.of());
  }

  private PagewiseProcess node(Path user, int port, String words, Map<String, String> more) {
    String common =
        " --cluster-port %d --peers 127.0.0.1:%d --http-port 0 --threads 1 --temp-dir %s"
            .formatted(port, firstPort, Folders.scratch("node"));
    var variables = new HashMap<>(more);
    variables.put("XDG_CACHE_HOME", user.toString());
    return nodes.add(new PagewiseProcess("384m", List.of((words + common).split(" ")), variables));
  }

  private static Connection forced(PagewiseProcess coordinator) throws SQLException {
    coordinator.awaitLog("executors: 1");
    Connection connection = coordinator.connect(PostgresServer.DATABASE);
    assertThat(Answer.of(connection, "SET parallel_setup_cost = 0").error()).isNull();
    return connection;
  }

  @Test
  void oneUsersNodesFindEachOtherAndTwoCoordinatorsShareAnExecutor() throws SQLException {
    String source = " -D " + SHOP.directory();
    PagewiseProcess executor = node(home, firstPort, "executor" + source);
    executor.awaitLog("executor ready");
    PagewiseProcess old = node(home, PostgresServer.freePort(), "serve --trust --port 0" + source);
    PagewiseProcess fresh =
        node(home, PostgresServer.freePort(), "serve --trust --port 0" + source);
    PagewiseProcess stranger =
        node(
            Folders.scratch("stranger"),
            PostgresServer.freePort(),
            "serve --trust --port 0" + source);
    try (Connection toOld = forced(old);
        Connection toFresh = forced(fresh)) {
      // More long tasks than Ignite has threads.
      var sleepers = new ArrayList<CompletableFuture<Answer>>();
      for (int i = 0; i < 10; i++) {
        Connection connection = i == 0 ? toOld : nodes.add(forced(old));
        sleepers.add(
            CompletableFuture.supplyAsync(
                () -> Answer.of(connection, SLOW.formatted(3600)), Thread::startVirtualThread));
      }
      TestCluster.awaitRunningTasks(executor, sleepers.size());
      assertThat(Answer.of(toFresh, "EXPLAIN ANALYZE " + SLOW.formatted(0)).toString())
          .contains("Executors: 1");

      old.signal("KILL");
      sleepers.forEach(answer -> assertThat(answer.join().error()).startsWith("08"));
      TestCluster.awaitRunningTasks(executor, 0);
    }
    stranger.awaitLog("listening on|cannot join");
    assertThat(stranger.log()).doesNotContain("joined");
    assertThat(home.resolve("pagewise/cluster-key/node.key")).exists();
  }

  @Test
  void executorsFollowAndTheNodesOfTwoUsersMayTrustEachOther() throws SQLException, IOException {
    Path archive = Folders.scratch("archive");
    try (PostgresServer source = Postgres.latest().initdb().archiveTo(archive).start()) {
      source.psql("CREATE TABLE events AS SELECT generate_series(1, 20000) AS id");
      String words = " --trust --follow -D %s --wal-dir %s".formatted(source.baseBackup(), archive);
      PagewiseProcess executor = node(home, firstPort, "executor" + words);
      executor.awaitLog("executor ready");
      PagewiseProcess coordinator =
          node(Folders.scratch("other"), PostgresServer.freePort(), "serve --port 0" + words);
      try (Connection connection = forced(coordinator)) {
        String sql = "SELECT count(DISTINCT id) FROM events";
        for (int round = 1; round <= 3; round++) {
          source.psql(
              "INSERT INTO events SELECT id + %d FROM events; SELECT pg_switch_wal()"
                  .formatted(100_000 << round));
          String expected = source.query(sql).value();
          Waiting.until(
              () -> Answer.of(connection, sql).value().equals(expected), coordinator::log);
          assertThat(Answer.of(connection, "EXPLAIN ANALYZE " + sql).toString())
              .contains("Executors: 1")
              .doesNotContain("Tasks on Coordinator");
        }
        assertThat(coordinator.log()).doesNotContain("a task failed");

        // It can write no file, so it fails every task.
        executor.limitFileSize("0");
        Waiting.until(
            () ->
                Answer.of(connection, sql).error() == null
                    && executor.get("/readyz").statusCode() == 503,
            coordinator::log);
        assertThat(executor.get("/livez").statusCode()).isEqualTo(200);
        executor.limitFileSize("unlimited");
        Waiting.until(
            () ->
                Answer.of(connection, sql).error() == null
                    && executor.get("/readyz").statusCode() == 200,
            coordinator::log);
      }
    }
  }

  @Test
  void eachExecutorFetchesOnlyItsShareOfABucket() throws SQLException {
    Fixture fixture =
        Fixture.named("wide")
            .sql(
                "CREATE TABLE wide AS SELECT n, repeat(md5(n::text), 50) FROM generate_series(1, 64000) n; VACUUM ANALYZE")
            .build();
    long size = Long.parseLong(fixture.oracle().query("SELECT pg_relation_size('wide')").value());
    S3Server store = nodes.add(S3Server.plain());
    String source = " -D " + store.upload(fixture.directory(), "copy");
    List<Relay> relays = Stream.generate(() -> nodes.add(new Relay(store))).limit(3).toList();
    PagewiseProcess coordinator =
        node(
            home,
            firstPort,
            "serve --trust --port 0" + source,
            relays.getFirst().access().environment());
    coordinator.awaitLog("listening on");
    relays.stream()
        .skip(1)
        .forEach(
            relay ->
                node(
                    home,
                    PostgresServer.freePort(),
                    "executor" + source,
                    relay.access().environment()));
    coordinator.awaitLog("executors: 2");
    Connection connection = nodes.add(coordinator.connect(PostgresServer.DATABASE));
    assertThat(Answer.of(connection, "SELECT sum(n) FROM wide").value()).isEqualTo("2048032000");
    assertThat(relays.getFirst().bodyBytes()).isLessThan(size / 8);
    assertThat(relays.subList(1, 3))
        .allSatisfy(relay -> assertThat(relay.bodyBytes()).isBetween(size * 4 / 10, size * 2 / 3));
  }
}
