package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;
import static io.pagewise.bench.Report.times;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// An application's aged database, from pages and cached.
final class ApplicationCases {
  private static final int WARM_UP_ROUNDS = 3;

  private ApplicationCases() {}

  static void run(Workload workload, Report report) throws IOException, SQLException {
    Fixture fixture = workload.fixture();
    List<double[]> results = new ArrayList<>();
    try (var postgres = new PostgresRival(fixture);
        Contender duck = DuckRival.copyOf(fixture, postgres.client().connection());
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
      report.table(
          "Query",
          "PostgreSQL",
          "From pages",
          "Faster by",
          "Cache warm",
          "Faster by",
          "DuckDB",
          "Times DuckDB's");
      for (Workload.Case one : workload.cases()) {
        String sql = one.sql();
        var rivals =
            new ArrayList<>(
                List.of(
                    postgres.checked(sql, pages, cached), pages.running(sql), cached.running(sql)));
        // DuckDB reserves the name of this column.
        String quoted = sql.replaceAll("\\bat\\b", "\"at\"");
        if (rows(duck, quoted) == pages.fetch(sql)) {
          rivals.add(duck.running(quoted));
        }
        results.add(Timing.medians(rivals.toArray(Timing.Work[]::new)));
        row(report, "`" + one.name() + "`", results.getLast());
      }
    }
    row(
        report,
        "**Geometric mean**",
        Timing.geometricMeans(results.stream().map(times -> Arrays.copyOf(times, 3)).toList()));
    List<double[]> common = results.stream().filter(times -> times.length > 3).toList();
    row(report, "Of the " + common.size() + " that DuckDB runs", Timing.geometricMeans(common));
  }

  /// -1 if DuckDB refuses the query.
  private static long rows(Contender duck, String sql) {
    try {
      return duck.fetch(sql);
    } catch (SQLException _) {
      return -1;
    }
  }

  private static void row(Report report, String name, double[] times) {
    report.row(
        name,
        millis(times[0]),
        millis(times[1]),
        times(times[0] / times[1]),
        millis(times[2]),
        times(times[0] / times[2]),
        times.length > 3 ? millis(times[3]) : "",
        times.length > 3 ? times(times[2] / times[3]) : "");
  }
}
