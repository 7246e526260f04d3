package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.SpeedData;
import io.pagewise.testkit.Tpch;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/// A new server's first answers, on warm files, against a PostgreSQL that is warm too.
final class FirstRunCases {
  private static final int SERVERS = 3;

  /// Long enough for a person or a script to connect, and for the server to warm itself up.
  private static final Duration IDLE = Duration.ofSeconds(5);

  private FirstRunCases() {}

  static void run(Report report) throws IOException, SQLException {
    report.table(
        "Case",
        "PostgreSQL",
        "At once",
        "Faster by",
        "After " + IDLE.toSeconds() + " s",
        "Faster by",
        "Target");
    Fixture tpch = Tpch.fixture(1);
    try (var postgres = new PostgresRival(tpch)) {
      compare(
          report,
          postgres,
          tpch,
          new IndexCases.Case("TPC-H Q1, run 1", "4x", Tpch.query(1)),
          1,
          1);
      compare(
          report,
          postgres,
          tpch,
          new IndexCases.Case("TPC-H Q6, run 1", "1x", Tpch.query(6)),
          1,
          1);
      compareEarlyRuns(report, postgres, tpch, IndexCases.onTpch());
    }
    try (var postgres = new PostgresRival(SpeedData.scans())) {
      compareEarlyRuns(report, postgres, SpeedData.scans(), IndexCases.onScans());
    }
  }

  private static void compareEarlyRuns(
      Report report, PostgresRival postgres, Fixture fixture, List<IndexCases.Case> cases)
      throws IOException, SQLException {
    for (IndexCases.Case one : cases) {
      if (!one.earlyTarget().isEmpty()) {
        compare(
            report,
            postgres,
            fixture,
            new IndexCases.Case(one.name() + ", runs 4 to 10", one.earlyTarget(), one.sql()),
            4,
            10);
      }
    }
  }

  private static void compare(
      Report report,
      PostgresRival postgres,
      Fixture fixture,
      IndexCases.Case one,
      int first,
      int last)
      throws IOException, SQLException {
    Timing.Work rival;
    try (var pagewise = Launched.serve(fixture, "")) {
      rival = postgres.checked(one.sql(), pagewise.connect());
    }
    double[] warm = new double[SERVERS];
    double[] atOnce = new double[SERVERS];
    double[] later = new double[SERVERS];
    for (int server = 0; server < SERVERS; server++) {
      warm[server] = median(rival, first, last);
      atOnce[server] = inNewServer(fixture, Duration.ZERO, one.sql(), first, last);
      later[server] = inNewServer(fixture, IDLE, one.sql(), first, last);
    }
    double theirs = Timing.median(warm);
    report.row(
        one.name(),
        millis(theirs),
        millis(Timing.median(atOnce)),
        Report.times(theirs / Timing.median(atOnce)),
        millis(Timing.median(later)),
        Report.times(theirs / Timing.median(later)),
        one.target());
  }

  private static double inNewServer(Fixture fixture, Duration idle, String sql, int first, int last)
      throws IOException, SQLException {
    try (var pagewise = Launched.serve(fixture, "")) {
      Contender client = pagewise.connect();
      LockSupport.parkNanos(idle.toNanos());
      return median(client.running(sql), first, last);
    }
  }

  private static double median(Timing.Work work, int first, int last)
      throws IOException, SQLException {
    double[] times = new double[last];
    for (int run = 0; run < last; run++) {
      times[run] = Timing.millis(work);
    }
    return Timing.median(Arrays.copyOfRange(times, first - 1, last));
  }
}
