package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;
import static io.pagewise.bench.Report.times;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Tpch;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Executor nodes of one thread each, on this machine.
final class ClusterCases {
  private static final String HEAVY =
      "SELECT l_returnflag, count(*), max(md5(l_comment || l_shipinstruct)), min(upper(l_comment)) FROM lineitem GROUP BY 1";
  private static final String GROUPS =
      "SELECT l_partkey, l_suppkey, sum(l_quantity) FROM lineitem GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10";
  private static final String DISTINCT = "SELECT count(DISTINCT l_comment) FROM lineitem";
  private static final String WINDOW =
      "SELECT sum(r), count(*) FILTER (WHERE r = 1) FROM (SELECT rank() OVER (PARTITION BY l_partkey ORDER BY l_extendedprice DESC) AS r FROM lineitem) ranked";
  private static final String FULL_JOIN =
      "SELECT count(*), sum(o_totalprice), sum(l_extendedprice), max(o_comment) FROM lineitem FULL JOIN orders ON o_orderkey = l_orderkey + 1";
  private static final String JOIN =
      "SELECT count(*), max(o_comment) FROM lineitem JOIN orders ON o_orderkey = l_orderkey WHERE l_shipdate > o_orderdate";
  private static final String NO_ROWS = "SELECT count(*) FROM lineitem WHERE l_quantity > 50";

  private static final int WARM_ROUNDS = 3;
  private static final int COUNTED_ROUNDS = 2;

  private record Case(String name, String sql) {}

  private static final List<Case> PARTITIONED =
      List.of(
          new Case("800,000 groups under a LIMIT", GROUPS),
          new Case("Distinct count of text", DISTINCT),
          new Case("Ranking window", WINDOW),
          new Case("Full join", FULL_JOIN));

  /// CPU time in milliseconds, without the JIT compiler's.
  private record Usage(double coordinator, double executors) {}

  private ClusterCases() {}

  static void run(Report report) throws IOException, SQLException {
    Fixture fixture = Tpch.fixture(1);
    List<Case> cases = new ArrayList<>(PARTITIONED);
    cases.addAll(
        List.of(
            new Case("Scan and aggregation", HEAVY),
            new Case("TPC-H Q1", Tpch.query(1)),
            new Case("A count of no rows", NO_ROWS)));
    List<Answer> expected = PostgresRival.answers(fixture, cases.stream().map(Case::sql).toList());
    try (var two = new LaunchedCluster(fixture, 2)) {
      var scaling = new ArrayList<String[]>();
      try (var one = new LaunchedCluster(fixture, 1);
          var alone = Launched.serve(fixture, "")) {
        Contender single = alone.connect();
        Contender serial = alone.connect();
        serial.execute("SET max_parallel_workers_per_gather = 0");
        for (int i = 0; i < cases.size(); i++) {
          for (Contender client : List.of(one.client(), two.client(), single)) {
            expected.get(i).assertSame(client.answer(cases.get(i).sql()), cases.get(i).sql());
          }
        }
        for (Contender client : List.of(single, one.client(), two.client(), two.client())) {
          warm(client);
        }
        speed(report, cases, one, two, serial, single);
        scaling.add(scaling(one));
      }
      scaling.add(scaling(two));
      for (int count : List.of(4, 8)) {
        two.growTo(count);
        warm(two.client());
        scaling.add(scaling(two));
      }
      report.table(
          "Executors, for the first four together",
          "Their CPU time",
          "Coordinator's",
          "Exchanged",
          "Gathered",
          "Tasks");
      scaling.forEach(report::row);
    }
    memory(report, fixture);
  }

  private static void warm(Contender client) throws SQLException {
    for (int round = 0; round < WARM_ROUNDS; round++) {
      runPartitioned(client);
    }
  }

  private static void runPartitioned(Contender client) throws SQLException {
    for (Case each : PARTITIONED) {
      client.fetch(each.sql());
    }
  }

  private static void speed(
      Report report,
      List<Case> cases,
      LaunchedCluster one,
      LaunchedCluster two,
      Contender serial,
      Contender single)
      throws IOException, SQLException {
    report.table(
        "Query",
        "One executor",
        "Two",
        "Faster by",
        "One process, two threads",
        "Faster than its one by",
        "Gathered",
        "Coordinator's CPU");
    for (Case each : cases) {
      Timing.Work onTwo = two.client().running(each.sql());
      double[] times =
          Timing.medians(
              one.client().running(each.sql()),
              onTwo,
              single.running(each.sql()),
              serial.running(each.sql()));
      Usage usage = usage(two, onTwo);
      report.row(
          each.name(),
          millis(times[0]),
          millis(times[1]),
          times(times[0] / times[1]),
          millis(times[2]),
          times(times[3] / times[2]),
          String.format(
              Locale.ROOT,
              "%,.0f bytes",
              two.client().explained("ANALYZE", each.sql(), "Bytes Gathered")),
          percent(usage.coordinator() / (usage.coordinator() + usage.executors())));
    }
    double[] plain = Timing.medians(() -> Arithmetic.on(1), () -> Arithmetic.on(2));
    report.row(
        "Plain arithmetic: what the machine allows",
        millis(plain[0]),
        millis(plain[1]),
        times(plain[0] / plain[1]),
        "",
        "",
        "",
        "");
  }

  private static Usage usage(LaunchedCluster cluster, Timing.Work work)
      throws IOException, SQLException {
    Usage before = spent(cluster);
    for (int round = 0; round < COUNTED_ROUNDS; round++) {
      work.run();
    }
    Usage after = spent(cluster);
    return new Usage(
        (after.coordinator() - before.coordinator()) / COUNTED_ROUNDS,
        (after.executors() - before.executors()) / COUNTED_ROUNDS);
  }

  private static Usage spent(LaunchedCluster cluster) throws IOException {
    double executors = 0;
    for (Launched executor : cluster.executors()) {
      executors += executor.cpuMillis();
    }
    return new Usage(cluster.coordinator().cpuMillis(), executors);
  }

  private static String[] scaling(LaunchedCluster cluster) throws IOException, SQLException {
    Usage usage = usage(cluster, () -> runPartitioned(cluster.client()));
    String plans =
        PARTITIONED.stream()
            .map(each -> cluster.client().answer("EXPLAIN ANALYZE " + each.sql()).rows().toString())
            .collect(Collectors.joining());
    return new String[] {
      String.valueOf(cluster.executors().size()),
      millis(usage.executors()),
      millis(usage.coordinator()),
      Report.megabytes(sum(plans, "Bytes Exchanged")),
      String.format(Locale.ROOT, "%,d bytes", sum(plans, "Bytes Gathered")),
      String.valueOf(sum(plans, "Tasks"))
    };
  }

  private static long sum(String plans, String label) {
    return Pattern.compile(label + ": (\\d+)")
        .matcher(plans)
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  /// A process's peak only grows, so these are new, and the smaller join goes first.
  private static void memory(Report report, Fixture fixture) throws IOException, SQLException {
    report.table(
        "Peak memory of queries", "One process", "Each of four executors, at most", "Share");
    try (var four = new LaunchedCluster(fixture, 4);
        var alone = Launched.serve(fixture, "--http-port 0")) {
      Contender single = alone.connect();
      for (Case each : List.of(new Case("Inner join", JOIN), new Case("Full join", FULL_JOIN))) {
        single.answer(each.sql()).assertSame(four.client().answer(each.sql()), each.sql());
        long most = 0;
        for (Launched executor : four.executors()) {
          most = Math.max(most, executor.peakQueryBytes());
        }
        long whole = alone.peakQueryBytes();
        report.row(
            each.name(),
            Report.megabytes(whole),
            Report.megabytes(most),
            percent(most / (double) whole));
      }
    }
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
