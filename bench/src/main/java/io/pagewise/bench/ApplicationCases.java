package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;
import static io.pagewise.bench.Report.times;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.SpeedData;
import io.pagewise.testkit.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// An application's aged database, from pages and cached.
final class ApplicationCases {
  private static final int WARM_UP_ROUNDS = 3;

  private ApplicationCases() {}

  static void run(Report report) throws IOException, SQLException {
    Workload workload = SpeedData.application();
    Fixture fixture = workload.fixture();
    List<double[]> results = new ArrayList<>();
    try (var postgres = new PostgresRival(fixture);
        var fromPages = Launched.serve(fixture, "");
        var withCache = Launched.serve(fixture, "--cache 2GB --memory 4GB")) {
      Contender pages = fromPages.connect();
      Contender cached = withCache.connect();
      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        for (Workload.Case one : workload.cases()) {
          pages.fetch(one.sql());
          cached.fetch(one.sql());
        }
      }
      report.table("Query", "PostgreSQL", "From pages", "Faster by", "Cache warm", "Faster by");
      for (Workload.Case one : workload.cases()) {
        String sql = one.sql();
        results.add(
            Timing.medians(
                postgres.checked(sql, pages, cached), pages.running(sql), cached.running(sql)));
        row(report, "`" + one.name() + "`", results.getLast());
      }
    }
    row(report, "**Geometric mean**", Timing.geometricMeans(results));
  }

  private static void row(Report report, String name, double[] times) {
    report.row(
        name,
        millis(times[0]),
        millis(times[1]),
        times(times[0] / times[1]),
        millis(times[2]),
        times(times[0] / times[2]));
  }
}
