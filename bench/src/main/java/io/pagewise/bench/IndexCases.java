package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.SpeedData;
import io.pagewise.testkit.Tpch;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// B-tree scans and joins, from pages.
final class IndexCases {
  private static final String SEMI_JOIN =
      "SELECT sum(aid) FROM sample_data s WHERE EXISTS (SELECT 1 FROM %s a WHERE a.aid = s.aid AND a.%s <> 1234567)";

  private IndexCases() {}

  /// @param earlyTarget the target for a new server's early runs
  record Case(String name, String target, String earlyTarget, String sql) {
    Case(String name, String target, String sql) {
      this(name, target, target, sql);
    }
  }

  /// A join that looks up 100,000 keys and tests one column of what it finds.
  static String semiJoin(String table, String testedColumn) {
    return SEMI_JOIN.formatted(table, testedColumn);
  }

  static void run(Report report) throws IOException, SQLException {
    report.table("Case", "PostgreSQL", "Pagewise", "Faster by", "Target");
    compare(report, Tpch.fixture(1), onTpch());
    compare(report, SpeedData.scans(), onScans());
  }

  static List<Case> onTpch() {
    return List.of(
        new Case(
            "Index-only count of 2.6 million rows",
            "10x",
            "SELECT count(*) FROM lineitem WHERE l_shipdate < date '1995-01-03'"),
        new Case(
            "Join of 2,500 orders with their lines",
            "1.5x",
            "SELECT sum(l_extendedprice * l_discount) AS revenue, avg(o_orderkey) FROM orders, lineitem"
                + " WHERE o_orderkey < 10000 AND o_orderkey = l_orderkey GROUP BY l_shipmode ORDER BY revenue"));
  }

  static List<Case> onScans() {
    var random = new Random(1);
    Supplier<String> thousandKeys = () -> list(random.ints(0, 2000).distinct().limit(1000));
    String accounts = "SELECT sum(abalance) FROM pgbench_accounts WHERE aid IN ";
    return List.of(
        new Case(
            "Semi-join of 100,000 keys, index-only", "3x", semiJoin("pgbench_accounts", "aid")),
        new Case("The same with the heap", "", semiJoin("pgbench_accounts", "bid")),
        new Case(
            "Four arrays of 1,000 keys",
            "2x",
            "SELECT count(*) FROM grid WHERE a IN %s AND b IN %s AND c IN %s AND d IN %s"
                .formatted(
                    thousandKeys.get(),
                    thousandKeys.get(),
                    thousandKeys.get(),
                    thousandKeys.get())),
        new Case("Skip scan", "1.5x", "1x", "SELECT count(*), sum(c) FROM grid WHERE b = 400"),
        new Case(
            "255 adjacent keys",
            "1.5x",
            "",
            accounts + list(IntStream.range(2_000_000, 2_000_255))),
        new Case(
            "255 scattered keys", "1.5x", "", accounts + list(random.ints(255, 1, 5_000_000))));
  }

  private static String list(IntStream keys) {
    return keys.mapToObj(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }

  private static void compare(Report report, Fixture fixture, List<Case> cases)
      throws IOException, SQLException {
    try (var postgres = new PostgresRival(fixture);
        var pagewise = Launched.serve(fixture, "")) {
      Contender client = pagewise.connect();
      Timing.warmUpLong(
          cases.stream().map(one -> client.running(one.sql())).toArray(Timing.Work[]::new));
      for (Case one : cases) {
        double[] times =
            Timing.medians(postgres.checked(one.sql(), client), client.running(one.sql()));
        report.row(
            one.name(),
            millis(times[0]),
            millis(times[1]),
            Report.times(times[0] / times[1]),
            one.target());
      }
    }
  }
}
