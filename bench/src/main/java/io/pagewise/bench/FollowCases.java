package io.pagewise.bench;

import static java.util.Objects.requireNonNull;

import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.Polling;
import io.pagewise.types.value.Lsn;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/// How soon `serve --follow` shows a segment, while pgbench runs at full speed beside it.
final class FollowCases {
  private static final int SECONDS = 40;
  private static final long SEGMENT_SIZE = 16 << 20;

  private FollowCases() {}

  static void run(Report report) throws IOException, SQLException {
    Path archive = Folders.scratch("archive");
    try (PostgresServer primary = HistoryCases.startArchiving(archive);
        Launched server =
            Launched.serve(
                primary.baseBackup(), "--follow --wal-dir " + archive, HistoryCases.HEAP)) {
      Contender client = server.connect();
      CompletableFuture<String> load =
          CompletableFuture.supplyAsync(
              () -> {
                String output =
                    primary
                        .client(
                            "pgbench",
                            "--no-vacuum",
                            "--client=4",
                            "--protocol=prepared",
                            "--time=" + SECONDS,
                            PostgresServer.DATABASE)
                        .run();
                Polling.untilArchived(primary);
                return output;
              });
      double[] delays = watch(archive, client, load);
      String total = "SELECT (count(*), sum(delta))::text FROM pgbench_history";
      HistoryCases.require(client.answer(total).value(), primary.query(total).value());
      String rate = load.join().replaceFirst("(?s).*tps = (\\d+).*", "$1");
      report.row(
          "From a segment's arrival to its rows, under pgbench at %,d a second: median, and slowest of %d"
              .formatted(Integer.parseInt(rate), delays.length),
          Report.millis(Timing.median(delays))
              + ", "
              + Report.millis(Arrays.stream(delays).max().orElseThrow()),
          "2 s");
    }
  }

  /// The milliseconds from each new file to the first transaction that reads near its end.
  private static double[] watch(Path archive, Contender client, CompletableFuture<String> load) {
    Set<String> seen = new HashSet<>(HistoryCases.segments(archive));
    NavigableMap<Long, Long> arrivals = new TreeMap<>();
    List<Double> delays = new ArrayList<>();
    Polling.until(
        () -> {
          boolean ended = load.isDone();
          for (String name : HistoryCases.segments(archive)) {
            if (seen.add(name)) {
              arrivals.put(
                  Long.parseLong(name, 8, 16, 16) * 256 + Long.parseLong(name, 16, 24, 16),
                  System.nanoTime());
            }
          }
          long position =
              Lsn.parse(requireNonNull(client.answer("SELECT pg_last_wal_replay_lsn()").value()));
          // The last record of a segment ends in the next one.
          while (!arrivals.isEmpty()
              && position > (arrivals.firstKey() + 1) * SEGMENT_SIZE - (32 << 10)) {
            delays.add(
                (System.nanoTime() - requireNonNull(arrivals.pollFirstEntry()).getValue()) / 1e6);
          }
          return ended && arrivals.isEmpty();
        },
        () -> "the server did not keep up");
    return delays.stream().mapToDouble(delay -> delay).toArray();
  }
}
