package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Tpch;
import io.pagewise.testkit.Workload;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

/// Every workload on three executors, with all that can run there forced to.
@Tag("slow")
class ClusterWorkloadTest {

  private static Fixture fixture;
  private static TestCluster cluster;

  /// One source holds them all, so that the executors start only once.
  @BeforeAll
  static void start() {
    fixture = allWorkloads();
    cluster = new TestCluster(fixture.directory());
    cluster.addExecutors(3);
  }

  static Fixture allWorkloads() {
    Fixture.Recipe recipe = Fixture.named("cluster");
    for (String name : Workload.NAMES) {
      String setup = Workload.named(name).setup();
      recipe.sql("CREATE DATABASE " + name).step(setup, server -> server.psql(setup, "-d", name));
    }
    return recipe
        .step(
            Tpch.fixture(0.01).toString(),
            server -> server.psql(Tpch.fixture(0.01).oracle().client("pg_dump").run()))
        .build();
  }

  /// Without the plans that they expect of one process.
  static List<Workload.Case> answersOnly(String workload) {
    return Workload.named(workload).cases(Postgres.latest().major()).stream()
        .map(each -> new Workload.Case(each.name(), each.sql(), 0, each.error(), List.of()))
        .toList();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static Oracle forced(String database) {
    Oracle oracle = oracle(database);
    assertThat(oracle.ask("SET pagewise.force_exchanges = on").error()).isNull();
    return oracle;
  }

  private static Oracle oracle(String database) {
    var oracle =
        new Oracle(
            fixture.oracle().connect(database, PostgresServer.SUPERUSER),
            cluster.server().connect(database, PostgresServer.SUPERUSER));
    assertThat(oracle.ask("SET parallel_setup_cost = 0").error()).isNull();
    return oracle;
  }

  @TestFactory
  Stream<DynamicContainer> workloads() {
    return Workload.NAMES.stream()
        .map(
            name -> DynamicContainer.dynamicContainer(name, forced(name).tests(answersOnly(name))));
  }

  @TestFactory
  Stream<DynamicTest> tpch() {
    return Stream.concat(
        oracle(PostgresServer.DATABASE).tests(Tpch.cases()),
        forced(PostgresServer.DATABASE).tests(Tpch.cases()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM lineitem",
        "SELECT l_orderkey, l_linenumber FROM lineitem WHERE l_quantity > 49",
        "SELECT l_orderkey, l_linenumber, l_comment FROM lineitem ORDER BY l_extendedprice DESC, 1, 2 LIMIT 7 OFFSET 2",
        "SELECT n_name, sum(c_acctbal) FROM customer JOIN nation ON n_nationkey = c_nationkey GROUP BY 1",
        "SELECT count(*) FROM orders WHERE o_orderkey = ANY (ARRAY[1, 2, 3, 40000, 59975])",
        "SELECT max(l_shipdate::timestamptz::text) FROM lineitem WHERE l_tax > 0.01 AND l_shipdate < now()",
      })
  void runsOnEveryExecutor(String sql) {
    try (Oracle oracle = oracle(PostgresServer.DATABASE)) {
      oracle.assertSameRows("SET TIME ZONE 'Asia/Kolkata'");
      oracle.assertSameRows(sql);
      assertThat(oracle.explain("ANALYZE " + sql)).contains("Executors: 3");
    }
  }

  @Test
  void coPartitionedTablesJoinOnEveryExecutor() {
    String sql =
        "SELECT a.tier, count(*), sum(b.cents) FROM accounts a JOIN balances b USING (id) GROUP BY a.tier";
    try (Oracle oracle = oracle("partitions")) {
      oracle.assertSameRows("SET pagewise.partition_slice_rows = 1");
      oracle.assertSameRows(sql);
      assertThat(oracle.explain("ANALYZE " + sql)).contains("Partition-wise", "Executors: 3");
    }
  }

  @Test
  void tinyQueriesStayOnTheCoordinator() {
    assertThat(
            cluster
                .server()
                .query("EXPLAIN ANALYZE SELECT count(*) FROM supplier")
                .rows()
                .toString())
        .contains("supplier")
        .doesNotContain("Executors");
  }

  @Test
  void whatIsGatheredGrowsWithGroupsAndNotWithRows() {
    try (Oracle oracle = oracle(PostgresServer.DATABASE)) {
      Matcher bytes =
          Pattern.compile("Bytes Gathered: (\\d+)")
              .matcher(oracle.explain("ANALYZE " + Tpch.query(1)));
      assertThat(bytes.find()).isTrue();
      assertThat(Long.parseLong(bytes.group(1))).isLessThan(10_000);
    }
  }

  @Test
  void anErrorOnAnExecutorIsTheQuerys() {
    try (Oracle oracle = oracle(PostgresServer.DATABASE)) {
      assertThat(oracle.assertSame("SELECT sum(1 / (l_orderkey - 59975)) FROM lineitem").error())
          .isEqualTo("22012");
    }
  }

  @Test
  void parametersTravel() throws SQLException {
    String sql = "SELECT count(*) FROM lineitem WHERE l_tax > ? AND l_shipmode <> ?";
    try (Oracle oracle = oracle(PostgresServer.DATABASE);
        PreparedStatement expected = oracle.postgres().prepareStatement(sql);
        PreparedStatement actual = oracle.pagewise().prepareStatement(sql)) {
      for (int run = 0; run < 8; run++) {
        for (PreparedStatement statement : List.of(expected, actual)) {
          statement.setBigDecimal(1, BigDecimal.valueOf(run, 2));
          statement.setString(2, "AIR");
        }
        Answer.of(expected.executeQuery()).assertSame(Answer.of(actual.executeQuery()), sql);
      }
    }
  }
}
