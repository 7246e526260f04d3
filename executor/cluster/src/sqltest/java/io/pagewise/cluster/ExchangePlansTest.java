package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.EngineOptions;
import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Where the planner puts exchanges, and what they carry.
@Tag("slow")
class ExchangePlansTest {
  private static final Fixture FIXTURE =
      Fixture.named("exchanges")
          .sql(
              """
              CREATE TABLE facts AS
              SELECT n AS id, n % 7 AS kind, md5((n % 300000)::text) AS digest, CASE WHEN n % 10 < 7 THEN 5 ELSE n END AS hot,
                     (n % 1000 / 10.0) AS amount
              FROM generate_series(1, 500000) n;
              CREATE TABLE others AS SELECT 2 * n::bigint AS id, md5(n::text) AS note FROM generate_series(1, 400000) n;
              CREATE TABLE kinds AS SELECT n AS kind, 'kind ' || n AS name FROM generate_series(0, 6) n;
              CREATE EXTENSION citext;
              CREATE TABLE lefts AS
              SELECT n::int2 AS i, n::numeric(9, 2) AS d, (n - 20)::float4 * 0 AS f, n::text::char(4) AS c, ('Key' || n)::citext AS t,
                     make_interval(hours => 24 * n) AS v, jsonb_build_object('n', n) AS j, ARRAY[n::text] AS a, 1e30 + n AS big
              FROM generate_series(1, 40) n;
              CREATE TABLE rights AS
              SELECT n::int8 AS i, n::numeric AS d, 0::float8 AS f, n::text::char(20) AS c, ('KEY' || n)::citext AS t,
                     make_interval(days => n) AS v, jsonb_build_object('n', n::numeric(9, 3)) AS j, ARRAY[n::text] AS a, 1e30 + n + 0.00 AS big
              FROM generate_series(20, 60) n;
              VACUUM ANALYZE""")
          .build();

  private static SimulatedCluster cluster;

  @BeforeAll
  static void start() {
    cluster = new SimulatedCluster(FIXTURE.directory());
  }

  @AfterAll
  static void stop() {
    cluster.awaitIdle();
    cluster.close();
  }

  private static String analyzed(String sql) {
    try (var oracle = new Oracle(FIXTURE.oracle().connect(), cluster.server().open())) {
      oracle.assertSameRows(sql);
      return oracle.explain("ANALYZE " + sql);
    }
  }

  private static List<Long> figures(String plan, String label) {
    return Pattern.compile(label + ": (\\d+)")
        .matcher(plan)
        .results()
        .map(found -> Long.parseLong(found.group(1)))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          0; SELECT kind, sum(amount) FROM facts GROUP BY 1
          0; SELECT name, count(*) FROM facts JOIN kinds USING (kind) GROUP BY 1
          1; SELECT digest, count(*) FROM facts GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
          1; SELECT count(*) FROM (SELECT digest FROM facts GROUP BY 1 LIMIT 10) any_ten
          1; SELECT count(DISTINCT digest), count(DISTINCT hot) FILTER (WHERE kind = 1), avg(amount) FROM facts
          1; SELECT kind, count(DISTINCT digest) FROM facts GROUP BY 1
          1; SELECT (SELECT count(DISTINCT digest) FROM facts)
          1; SELECT sum(r) FROM (SELECT rank() OVER (PARTITION BY digest ORDER BY id) AS r FROM facts) ranked
          1; SELECT sum(id) FROM (SELECT DISTINCT ON (digest) id FROM facts ORDER BY digest, id) firsts
          1; SELECT count(*) FROM (SELECT digest FROM facts EXCEPT SELECT note FROM others WHERE id > 9) rest
          2; SELECT count(digest), count(note) FROM facts FULL JOIN others USING (id)
          2; SELECT max(digest || note) FROM facts JOIN others USING (id)
          2; SELECT max(m) FROM (SELECT facts.id, max(digest || note) AS m FROM facts JOIN others USING (id) GROUP BY 1) joined
          """)
  void largeWorkIsPartitionedOnceAndLittleIsGathered(int hashExchanges, String sql) {
    String plan = analyzed(sql);
    assertThat(plan.split("Hash Exchange", -1)).as(plan).hasSize(hashExchanges + 1);
    assertThat(figures(plan, "Bytes Gathered"))
        .as(plan)
        .singleElement()
        .matches(bytes -> bytes < 10_000);
    assertThat(figures(plan, "Executors")).as(plan).contains(3L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM kinds",
        "SELECT id, digest FROM facts",
        "SELECT count(*) FROM (SELECT FROM facts WHERE kind = 3 LIMIT 5) few",
        "SELECT count(*) FROM facts WHERE digest <> current_setting('application_name') || id AND pg_table_is_visible(id::oid) IS NULL"
      })
  void whatGainsNothingOrCannotTravelStaysInOneProcess(String sql) {
    assertThat(analyzed(sql)).doesNotContain("Executors");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM facts JOIN (SELECT kind FROM kinds WHERE random() < 2) k USING (kind)",
        "WITH k AS MATERIALIZED (SELECT kind FROM kinds) SELECT sum(amount) FROM facts JOIN k USING (kind)",
        "SELECT sum(amount) FROM facts WHERE id > (SELECT count(DISTINCT digest) FROM facts FULL JOIN others USING (id))"
      })
  void whatMustOrShouldBeComputedOnceIsBroadcast(String sql) {
    assertThat(analyzed(sql)).contains("Broadcast Exchange", "Executors: 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"i", "d", "f", "c", "t", "v", "j", "a", "big"})
  void equalKeysMeetHoweverTheyAreStored(String column) {
    String sql =
        "SELECT l.i, r.i, l.%1$s, r.%1$s FROM lefts l FULL JOIN rights r ON l.%1$s = r.%1$s"
            .formatted(column);
    try (Oracle oracle = cluster.forced(FIXTURE, PostgresServer.DATABASE)) {
      oracle.assertSameRows(sql);
      assertThat(oracle.explain(sql)).contains("Hash Exchange");
    }
  }

  @Test
  void aHotKeyIsJoinedOnSeveralNodes() {
    try (Oracle oracle = cluster.forced(FIXTURE, PostgresServer.DATABASE)) {
      String sql =
          "SELECT count(*), max(digest || note) FROM facts LEFT JOIN kinds k ON k.kind = hot CROSS JOIN LATERAL (SELECT name AS note) n";
      oracle.assertSameRows(sql);
      assertThat(oracle.explain("ANALYZE " + sql)).contains("Hot Partitions: 1");
    }
  }

  @Test
  void aSlowClientHoldsTheTasksBack() {
    String sql =
        "SELECT digest, repeat(digest, 2), id, kind, amount, hot, upper(digest), md5(digest), digest || id, digest || kind FROM facts, generate_series(1, 3)";
    try (DirectSession session = cluster.server().open()) {
      session.ask("SET pagewise.force_exchanges = on");
      session.ask("BEGIN");
      session.ask("DECLARE slow CURSOR FOR " + sql);
      cluster.beforeTask(_ -> {});
      assertThat(session.ask("FETCH 1 FROM slow").rows()).hasSize(1);
      assertThat(session.ask("SELECT count(*) FROM facts").value()).isEqualTo("500000");
      assertThat(cluster.tasks()).isLessThanOrEqualTo(4 * SimulatedCluster.EXECUTORS);
      session.ask("MOVE ALL FROM slow");
      assertThat(cluster.tasks()).isGreaterThan(4 * SimulatedCluster.EXECUTORS);
    }
  }

  @Test
  void partitionsSpillWithinTheirMemory() {
    try (var cramped =
            new SimulatedCluster(
                SourceOptions.of(FIXTURE.directory()),
                _ -> TestServer.engine(1, 16L << 20, 0),
                Long.MAX_VALUE);
        Oracle oracle = cramped.forced(FIXTURE, PostgresServer.DATABASE)) {
      String sql =
          "SELECT count(DISTINCT digest), max(note) FROM facts FULL JOIN others USING (id)";
      oracle.assertSameRows(sql);
      assertThat(oracle.explain("ANALYZE " + sql))
          .contains("Spilled kB")
          .doesNotContain("Tasks on Coordinator");
    }
  }

  @Test
  void theLimitOnTemporaryFilesEndsTheQueryAndNoOther() {
    try (var small =
            new SimulatedCluster(
                SourceOptions.of(FIXTURE.directory()),
                _ -> TestServer.engine(1, 64L << 20, 0),
                1 << 20);
        Oracle oracle = small.forced(FIXTURE, PostgresServer.DATABASE)) {
      Answer answer = oracle.ask("SELECT count(DISTINCT digest) FROM facts");
      assertThat(answer.error()).isEqualTo("53100");
      assertThat(answer.message()).contains("--temp-limit");
      small.awaitIdle();
      oracle.assertSameRows("SELECT kind, count(*) FROM facts GROUP BY 1");
    }
  }

  @Test
  void anExecutorThatFailsEveryTaskLeavesThemToTheOthers() throws IOException {
    Path noFolder = Files.createFile(Folders.scratch("broken").resolve("file"));
    try (var faulty =
            new SimulatedCluster(
                SourceOptions.of(FIXTURE.directory()),
                node ->
                    node == 1
                        ? new EngineOptions(1, 64L << 20, 0, noFolder)
                        : TestServer.engine(1, 64L << 20, 0),
                Long.MAX_VALUE);
        Oracle oracle = faulty.forced(FIXTURE, PostgresServer.DATABASE)) {
      String sql = "SELECT count(DISTINCT digest) FROM facts";
      oracle.assertSameRows(sql);
      assertThat(faulty.log().lines())
          .singleElement()
          .asString()
          .contains("executor 1", "temporary file");
      assertThat(oracle.explain("ANALYZE " + sql))
          .contains("Executors: 2")
          .doesNotContain("Tasks on Coordinator");
    }
  }
}
