package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.cluster.SimulatedCluster.Mishap;
import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.random.RandomComparison;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Tpch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Executors that are lost in every stage, while exchanges are forced. The system property
/// `pagewise.cluster.workloads` names other workloads.
@Tag("slow")
class ClusterRecoveryTest {
  private static final long SEED = Long.getLong("pagewise.seed", 1);
  private static final int TASKS_PER_LOSS = 12;

  private static Fixture fixture;
  private static SimulatedCluster cluster;

  @BeforeAll
  static void start() {
    fixture = ClusterWorkloadTest.allWorkloads();
    cluster = new SimulatedCluster(fixture.directory());
  }

  @AfterAll
  static void stop() {
    cluster.awaitIdle();
    cluster.close();
  }

  /// Each stage has at least a task for each executor, so these steps fall into every stage.
  private static void assertSurvivesEachStage(Oracle oracle, String sql) {
    cluster.beforeTask(_ -> {});
    Answer expected = oracle.assertSameRows(sql);
    int tasks = cluster.tasks();
    assertThat(tasks).isGreaterThanOrEqualTo(SimulatedCluster.EXECUTORS);
    for (int step = tasks - 1; step >= 0; step -= SimulatedCluster.EXECUTORS) {
      int at = step;
      int round = step / SimulatedCluster.EXECUTORS;
      cluster.beforeTask(
          task -> {
            if (task == at) {
              cluster.lose(round % SimulatedCluster.EXECUTORS, Mishap.values()[round % 2]);
            }
          });
      expected.assertSame(oracle.ask(sql), sql + " -- with a loss at task " + step);
    }
  }

  @TestFactory
  Stream<DynamicTest> tpch() {
    return Tpch.cases().stream()
        .map(query -> DynamicTest.dynamicTest(query.name(), () -> survivesEachStage(query.sql())));
  }

  /// A task that runs again numbers ties anew, so rows from its two runs must not be mixed.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*), count(DISTINCT (l_orderkey, l_linenumber)), count(DISTINCT (l_shipmode, n)) FROM (SELECT *, row_number() OVER (PARTITION BY l_shipmode) AS n FROM lineitem) numbered",
        "SELECT sum(rows) FROM (SELECT count(*) AS rows FROM lineitem GROUP BY (random() * 1000)::int) groups",
        "SELECT count(*), sum(l_quantity) FROM (SELECT l_quantity, 1 + (random() * 20)::int AS key FROM lineitem OFFSET 0) l JOIN nation ON key = n_nationkey",
        "SELECT l_orderkey, o_totalprice FROM lineitem FULL JOIN orders ON o_orderkey = CASE WHEN l_linenumber = 1 THEN l_orderkey + 1 END",
        "SELECT l_orderkey, l_linenumber, p_name FROM lineitem JOIN part ON p_partkey = CASE WHEN l_linenumber > 1 THEN 7 ELSE l_partkey END",
        "SELECT l_comment FROM lineitem ORDER BY 1",
      })
  void survivesEachStage(String sql) {
    try (Oracle oracle = cluster.forced(fixture, PostgresServer.DATABASE)) {
      assertSurvivesEachStage(oracle, sql);
    }
  }

  @TestFactory
  Stream<DynamicContainer> workloads() {
    cluster.loseAtRandom(SEED, TASKS_PER_LOSS);
    return Stream.of(System.getProperty("pagewise.cluster.workloads", "reports").split(","))
        .map(
            name ->
                DynamicContainer.dynamicContainer(
                    name,
                    cluster.forced(fixture, name).tests(ClusterWorkloadTest.answersOnly(name))));
  }

  @Test
  void generatedQueries() {
    var comparison = new RandomComparison(30);
    Fixture tables = comparison.fixture();
    try (var own = new SimulatedCluster(tables.directory());
        Oracle forced = own.forced(tables, PostgresServer.DATABASE);
        DirectSession byCost = own.server().open()) {
      assertThat(byCost.ask("SET parallel_setup_cost = 0").error()).isNull();
      comparison.assertAgrees(
          forced.postgres(),
          (seed, sql) -> {
            own.beforeTask(_ -> {});
            Answer undisturbed = (seed % 2 == 0 ? forced.ask(sql) : byCost.ask(sql));
            own.loseAtRandom(seed, Math.max(2, own.tasks()));
            Answer disturbed = forced.ask(sql);
            return disturbed.difference(undisturbed, sql).isEmpty()
                ? disturbed
                : Answer.failure(
                    "XX000", "two runs differ: " + disturbed.difference(undisturbed, sql));
          });
      own.awaitIdle();
    }
  }
}
