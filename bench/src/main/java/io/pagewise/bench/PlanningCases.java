package io.pagewise.bench;

import static io.pagewise.bench.Report.millis;
import static io.pagewise.bench.Report.times;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.SpeedData;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// An eight-way join of hash-partitioned tables.
final class PlanningCases {
  private static final String JOIN =
      "SELECT t1.v, count(*), sum(t8.v) FROM t1"
          + IntStream.rangeClosed(2, 8)
              .mapToObj(t -> " JOIN t%1$d ON t%1$d.id = t%2$d.id".formatted(t, t - 1))
              .collect(Collectors.joining())
          + " WHERE t1.v < 5 GROUP BY t1.v";

  private PlanningCases() {}

  static void run(Report report) throws IOException, SQLException {
    report.table(
        "Partitions",
        "PostgreSQL plans",
        "Pagewise plans",
        "Faster by",
        "Against 1 partition",
        "PostgreSQL executes",
        "Pagewise, in all");
    compare(report, "", SpeedData::partitions, 1, 256, 1024);
    compare(report, ", unlike indexes", SpeedData::unlikePartitions, 1, 1024);
  }

  private static void compare(
      Report report, String kind, IntFunction<Fixture> fixtures, int... counts)
      throws IOException, SQLException {
    double withOne = 0;
    for (int partitions : counts) {
      Fixture fixture = fixtures.apply(partitions);
      try (var postgres = new PostgresRival(fixture);
          var pagewise = Launched.serve(fixture, "")) {
        Contender client = pagewise.connect();
        postgres.checked(JOIN, client);
        if (!kind.isEmpty()
            && !client.answer("EXPLAIN " + JOIN).rows().toString().contains("t1_0_v_idx")) {
          throw new IllegalStateException("the plan leaves the partitions' own indexes unused");
        }
        Timing.warmUpLong(client.running("EXPLAIN " + JOIN), client.running(JOIN));
        double[] own = Timing.medians(client.running("EXPLAIN " + JOIN), client.running(JOIN));
        double planning = reported(postgres, "SUMMARY", "Planning Time");
        double executing = reported(postgres, "ANALYZE, TIMING OFF", "Execution Time");
        withOne = partitions == 1 ? own[0] : withOne;
        report.row(
            partitions + kind,
            millis(planning),
            millis(own[0]),
            times(planning / own[0]),
            times(own[0] / withOne),
            millis(executing),
            millis(own[1]));
      }
    }
  }

  private static double reported(PostgresRival postgres, String options, String label) {
    double[] times = new double[3];
    Arrays.setAll(times, _ -> postgres.client().explained(options, JOIN, label));
    return Timing.median(times);
  }
}
