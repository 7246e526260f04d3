package io.pagewise.bench;

import static java.util.Objects.requireNonNull;

import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.KeptFolder;
import io.pagewise.testkit.repository.Polling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Transactions, changes and points in 2 GB of WAL, with a heap of 512 MB.
final class HistoryCases {
  static final String HEAP = "-Xmx512m";

  private static final long WAL_BYTES = 2L << 30;
  private static final int POINTS = 100;
  private static final int ROUNDS = 3;
  private static final String TRANSACTIONS =
      "SELECT count(*), sum(inserted), sum(updated), sum(deleted), count(ddl), max(table_name), max(commit_time), max(xid) FROM pagewise.transactions()";
  private static final String CHANGES =
      "SELECT count(old), count(new), max(xid) FROM pagewise.changes('pgbench_accounts')";

  /// pgbench's transaction, without its round trips. Its records are small, so they are many.
  private static final String TRADE =
      """
      CREATE PROCEDURE trade(times int) LANGUAGE plpgsql AS $$
      DECLARE account int; teller int; amount int;
      BEGIN
        FOR i IN 1..times LOOP
          account := random(1, 1000000); teller := random(1, 100); amount := random(-5000, 5000);
          UPDATE pgbench_accounts SET abalance = abalance + amount WHERE aid = account;
          UPDATE pgbench_tellers SET tbalance = tbalance + amount WHERE tid = teller;
          UPDATE pgbench_branches SET bbalance = bbalance + amount WHERE bid = teller % 10 + 1;
          INSERT INTO pgbench_history VALUES (teller, teller % 10 + 1, account, amount, now());
          COMMIT;
        END LOOP;
      END $$
      """;

  private HistoryCases() {}

  static void run(Report report) throws IOException, SQLException {
    Path home = KeptFolder.of("bench-history", HistoryCases::makeBackup);
    Path archive = home.resolve("wal");
    long trades = Long.parseLong(Files.readString(home.resolve("trades")));
    List<String> segments = segments(archive);
    Command dump =
        Command.of(
            Postgres.latest().programs().resolve("pg_waldump").toString(),
            "--stats",
            "--path",
            archive.toString(),
            segments.getFirst(),
            segments.getLast());
    double peer = median(dump::run);
    report.table(
        "Over %,d transactions".formatted(trades),
        "Pagewise",
        "`pg_waldump --stats`",
        "Faster by",
        "Target");
    // The first launch after a build records the cache of classes.
    var _ = Command.of(Launched.launcher(), "--version").run();
    long start = System.nanoTime();
    try (Launched server =
        Launched.serve(
            home.resolve("backup"), "--memory 512MB --cache 256MB --wal-dir " + archive, HEAP)) {
      Contender client = server.connect();
      double opening = (System.nanoTime() - start) / 1e6;
      double first =
          Timing.millis(
              () ->
                  require(
                      client.answer(TRANSACTIONS).rows().getFirst().subList(0, 5).toString(),
                      List.of(4 * trades, trades, 3 * trades, 0, 0).toString()));
      compare(report, "`transactions()`, first call in an open server", first, peer, "1x");
      compare(report, "The same, later calls", median(client.running(TRANSACTIONS)), peer, "1x");
      compare(
          report,
          "Starting the server, which indexes the WAL, and the first call",
          opening + first,
          peer,
          "");

      report.table("Measure", "Result", "Target");
      require(
          client
              .answer(
                  "SELECT sum((new -> 'abalance')::int - (old -> 'abalance')::int) FROM pagewise.changes('pgbench_accounts')")
              .value(),
          client.answer("SELECT sum(delta) FROM pgbench_history").value());
      report.row(
          "`changes` of the accounts, with both rows",
          "%,.0f rows/s".formatted(1000 * trades / median(client.running(CHANGES))),
          "500,000");
      visitPoints(report, server, client);
    }
    FollowCases.run(report);
  }

  private static void compare(Report report, String what, double own, double peer, String target) {
    report.row(what, Report.millis(own), Report.millis(peer), Report.times(peer / own), target);
  }

  /// Each session stays at its point. An account's balance there is the sum of its history.
  private static void visitPoints(Report report, Launched server, Contender client)
      throws IOException, SQLException {
    List<String> xids =
        client
            .answer("SELECT min(xid), max(xid) FROM pagewise.transactions()")
            .rows()
            .getFirst()
            .stream()
            .map(String::valueOf)
            .toList();
    var random = new Random(1);
    double[] times = new double[POINTS];
    for (int i = 0; i < POINTS; i++) {
      Contender session = server.connect();
      String point =
          "SET pagewise.as_of = 'before:"
              + random.nextLong(Long.parseLong(xids.getFirst()), Long.parseLong(xids.getLast()))
              + "'";
      int account = random.nextInt(1, 1_000_001);
      String lookUp = "SELECT abalance FROM pgbench_accounts WHERE aid = " + account;
      times[i] =
          Timing.millis(
              () -> {
                session.execute(point);
                session.fetch(lookUp);
              });
      if (i % 25 == 24) {
        require(
            session.answer(lookUp).value(),
            session
                .answer(
                    "SELECT coalesce(sum(delta), 0) FROM pgbench_history WHERE aid = " + account)
                .value());
      }
    }
    report.row(
        "A look-up at a new point: median, and slowest of 100",
        Report.millis(Timing.median(times))
            + ", "
            + Report.millis(Arrays.stream(times).max().orElseThrow()),
        "100 ms");
    report.row(
        "The process's own memory with those 100 points open",
        Report.megabytes(server.ownMemory()),
        "512 MB of heap and 512 MB of `--memory`");
  }

  private static double median(Timing.Work work) throws IOException, SQLException {
    double[] times = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      times[round] = Timing.millis(work);
    }
    return Timing.median(times);
  }

  static void require(@Nullable String actual, @Nullable String expected) {
    if (!Objects.equals(actual, expected)) {
      throw new IllegalStateException("expected " + expected + ", but got " + actual);
    }
  }

  static List<String> segments(Path archive) {
    return Stream.of(requireNonNull(archive.toFile().list()))
        .filter(name -> name.matches("\\p{XDigit}{24}"))
        .sorted()
        .toList();
  }

  /// A running server with pgbench's tables at scale 10, which archives from now on.
  static PostgresServer startArchiving(Path archive) {
    PostgresServer server =
        Postgres.latest().initdb().set("autovacuum", "on").set("shared_buffers", "512MB").start();
    server.client("pgbench", "--initialize", "--scale=10", PostgresServer.DATABASE).run();
    server.psql(TRADE);
    server.stop();
    return server.archiveTo(archive).start();
  }

  private static void makeBackup(Path home) {
    Path archive = Folders.scratch("archive");
    try (PostgresServer server = startArchiving(archive)) {
      Path backup = server.baseBackup("--wal-method=none");
      String written =
          "SELECT pg_current_wal_lsn() - '"
              + server.psql("SELECT pg_current_wal_lsn()")
              + "' >= "
              + WAL_BYTES;
      while (!server.psql(written).equals("t")) {
        server.psql("CALL trade(50000)");
      }
      Files.writeString(
          home.resolve("trades"), server.psql("SELECT count(*) FROM pgbench_history"));
      Polling.untilArchived(server);
      server.stop();
      Files.move(backup, home.resolve("backup"));
      Files.move(archive, home.resolve("wal"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
