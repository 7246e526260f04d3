package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;
import static io.pagewise.bench.Report.times;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Tpch;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The 22 TPC-H queries at scale 1: from pages against PostgreSQL, and cached against DuckDB.
final class TpchCases {
  private static final List<String> ENGINES =
      List.of("PostgreSQL 18", "Pagewise, from pages", "Pagewise, cache warm", "DuckDB");

  private TpchCases() {}

  static void run(Report report) throws IOException, SQLException {
    Fixture fixture = Tpch.fixture(1);
    Map<String, double[]> results = new LinkedHashMap<>();
    try (var postgres = new PostgresRival(fixture);
        var fromPages = Launched.serve(fixture, "");
        var withCache = Launched.serve(fixture, "--cache 2GB --memory 4GB");
        var cramped = Launched.serve(fixture, "--memory 256MB");
        Contender duck = DuckRival.connect()) {
      Contender pages = fromPages.connect();
      Contender cached = withCache.connect();
      Contender spilling = cramped.connect();
      // The JIT should have seen every query before any is timed, as on a server that has been up a
      // while.
      for (int round = 0; round < 3; round++) {
        for (int number = 1; number <= Tpch.QUERIES; number++) {
          pages.fetch(Tpch.query(number));
          cached.fetch(Tpch.query(number));
        }
      }
      report.table(
          "Query",
          "PostgreSQL",
          "From pages",
          "Faster by",
          "Cache warm",
          "DuckDB",
          "Times DuckDB's");
      for (int number = 1; number <= Tpch.QUERIES; number++) {
        String sql = Tpch.query(number);
        if (duck.fetch(sql) != pages.fetch(sql)) {
          throw new IllegalStateException(
              "DuckDB gives another number of rows for query " + number);
        }
        double[] times =
            Timing.medians(
                postgres.checked(sql, pages, cached, spilling),
                pages.running(sql),
                cached.running(sql),
                duck.running(sql));
        results.put("Q" + number, times);
        row(report, "Q" + number, times);
      }
    }
    double[] means = Timing.geometricMeans(results.values());
    row(report, "**Geometric mean**", means);
    results.put("Mean", means);
    report.attach(
        "tpch.svg",
        DotChart.draw(
            "TPC-H at scale 1 on two threads: median time, less is better", ENGINES, results));
  }

  private static void row(Report report, String name, double[] times) {
    report.row(
        name,
        millis(times[0]),
        millis(times[1]),
        times(times[0] / times[1]),
        millis(times[2]),
        millis(times[3]),
        times(times[2] / times[3]));
  }
}
