package io.pagewise.pages.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.DirectSession;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Traffic;
import io.pagewise.testkit.repository.Polling;
import io.pagewise.types.value.Lsn;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Changes, points and undo scripts under concurrent traffic, against PostgreSQL.
@Tag("slow")
final class TrafficHistoryTest {
  private static final int POINTS = 50;
  private static final List<String> UNDONE =
      List.of("accounts", "events", "queue", "documents", "parts", "ledger");
  private static final List<String> TABLES =
      Stream.concat(UNDONE.stream(), Stream.of("staging")).toList();

  /// @param answers by their queries
  private record Point(String lsn, Map<String, String> answers) {}

  static List<Integer> versions() {
    return Postgres.versions();
  }

  @ParameterizedTest
  @MethodSource("versions")
  void theWalTellsWhatPostgresDid(int major) throws IOException {
    long seed = Long.getLong("pagewise.seed", major);
    try (var live = new ArchivingServer(Postgres.version(major))) {
      PostgresServer server = live.server();
      server.psql(Traffic.SCHEMA + AuditLog.SETUP);
      long firstWhole;
      long firstUndone;
      Map<String, String> beforeUndone;
      List<Long> bounds = new ArrayList<>();
      try (var traffic = new Traffic(server, seed)) {
        traffic.during(80, live::takeBackup);
        firstWhole = live.commit("SELECT");
        bounds.add(Lsn.parse(server.psql("SELECT pg_current_wal_insert_lsn()")));
        traffic.during(200, () -> server.psql("CHECKPOINT; CLUSTER accounts USING accounts_pkey"));
        beforeUndone = answers(UNDONE, server::query);
        firstUndone = live.commit("SELECT");
        traffic.during(120, () -> server.psql("CHECKPOINT"));
        bounds.add(Lsn.parse(server.psql("SELECT pg_current_wal_insert_lsn()")));
        live.commit("SELECT");
      }
      try (TestServer pagewise = live.serve();
          PostgresServer standby = server.postgres().on(Folders.copy(live.backup()))) {
        Files.createFile(standby.directory().resolve("recovery.signal"));
        standby
            .set("archive_mode", "off")
            .set("restore_command", "cp " + live.archive() + "/%f %p")
            .set("recovery_target", "immediate");
        String inBackup =
            recover(
                standby,
                at -> at.query("SELECT coalesce(array_agg(DISTINCT xid), '{}') FROM log").value());
        assertChanges(server, pagewise, "xid <> ALL ('" + inBackup + "')", firstWhole);
        standby.set("recovery_target", "");
        assertPoints(
            pagewise,
            new Random(seed)
                .longs(
                    major == Postgres.latest().major() ? POINTS : POINTS / 4,
                    bounds.get(0),
                    bounds.get(1))
                .sorted()
                .mapToObj(lsn -> recoverTo(standby, Lsn.format(lsn)))
                .toList());
        undo(
            live,
            pagewise
                .query(
                    "SELECT string_agg(DISTINCT xid::text, ',') FROM pagewise.transactions() WHERE xid > "
                        + firstUndone)
                .value());
        assertThat(answers(UNDONE, server::query)).isEqualTo(beforeUndone);
      }
    }
  }

  /// @param firstWhole older transactions may have begun before the backup, which loses their order
  private static void assertChanges(
      PostgresServer server, TestServer pagewise, String afterBackup, long firstWhole) {
    for (String table : TABLES) {
      Map<Long, List<String>> expected = AuditLog.logged(server, table + "(_\\d)?", afterBackup);
      Map<Long, List<String>> actual = AuditLog.decoded(pagewise, table);
      Stream.of(expected, actual)
          .forEach(
              changes ->
                  changes.forEach(
                      (xid, rows) -> {
                        if (xid < firstWhole) {
                          rows.sort(null);
                        }
                      }));
      AuditLog.assertSame(actual, expected, table);
    }
    String sql =
        "SELECT xid, commit_time, table_name, inserted, updated, deleted, ddl FROM pagewise.transactions() WHERE table_name !~ '^(log|made_.)$'";
    server
        .query(
            """
        SELECT xid, pg_xact_commit_timestamp(xid::text::xid) AS commit_time, tbl AS table_name, count(*) FILTER (WHERE op = 'INSERT') AS inserted,
          count(*) FILTER (WHERE op = 'UPDATE') AS updated, count(*) FILTER (WHERE op = 'DELETE') AS deleted, max(op) FILTER (WHERE op = 'TRUNCATE') AS ddl
        FROM log WHERE %s GROUP BY xid, tbl"""
                .formatted(afterBackup))
        .assertSame(pagewise.query(sql), sql);
    sql = "SELECT md5(new::text) FROM pagewise.changes('log')";
    server
        .query("SELECT md5(to_jsonb(log)::text) FROM log WHERE " + afterBackup)
        .assertSame(pagewise.query(sql), sql);
    assertThat(pagewise.query("SELECT commit_lsn FROM pagewise.transactions()").rows())
        .extracting(row -> Lsn.parse(row.getFirst()))
        .isSorted();
  }

  private static void assertPoints(TestServer pagewise, List<Point> points) {
    List<Point> shuffled = new ArrayList<>(points);
    Collections.shuffle(shuffled, new Random(0));
    try (ExecutorService sessions = Executors.newFixedThreadPool(4)) {
      Stream.concat(shuffled.stream(), points.stream())
          .map(
              point ->
                  CompletableFuture.runAsync(
                      () -> {
                        try (DirectSession session = pagewise.open()) {
                          assertThat(
                                  session.ask("SET pagewise.as_of = '" + point.lsn + "'").message())
                              .isEmpty();
                          point.answers.forEach(
                              (sql, answer) ->
                                  assertThat(session.ask(sql).value())
                                      .as("%s at %s", sql, point.lsn)
                                      .isEqualTo(answer));
                        }
                      },
                      sessions))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  /// A table that an open transaction has locked cannot be read on a standby.
  private static Point recoverTo(PostgresServer standby, String lsn) {
    return recover(
        standby.set("recovery_target_lsn", lsn),
        at -> {
          try (Connection connection = at.connect()) {
            String locked =
                Answer.of(
                        connection,
                        "SELECT coalesce(array_agg(relation::regclass), '{}') FROM pg_locks WHERE mode = 'AccessExclusiveLock'")
                    .value();
            return new Point(
                lsn,
                answers(
                    TABLES.stream().filter(table -> !locked.contains(table)).toList(),
                    sql -> Answer.of(connection, sql)));
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static <T> T recover(PostgresServer standby, Function<PostgresServer, T> reader) {
    standby.start();
    Polling.until(
        () -> "paused".equals(standby.query("SELECT pg_get_wal_replay_pause_state()").value()),
        standby::log);
    T read = reader.apply(standby);
    // A paused server takes a second to notice a clean shutdown.
    standby.crash();
    return read;
  }

  private static Map<String, String> answers(List<String> tables, Function<String, Answer> ask) {
    Map<String, String> answers = new TreeMap<>();
    for (String table : tables) {
      String sql =
          "SELECT (count(*), md5(string_agg(t::text, ',' ORDER BY t::text)))::text FROM "
              + table
              + " t";
      answers.put(sql, ask.apply(sql).value());
    }
    if (tables.contains("accounts")) {
      for (String sql :
          List.of(
              "SELECT (count(*), sum(balance), sum(branch))::text FROM accounts",
              "SELECT sum(balance)::text FROM accounts WHERE id BETWEEN 10 AND 40")) {
        answers.put(sql, ask.apply(sql).value());
      }
    }
    return answers;
  }

  private static void undo(ArchivingServer live, String xids) {
    Command.Result script = live.pagewise("undo", "--xid", xids);
    assertThat(script.exitCode()).as(script.errors()).isZero();
    live.server().psql(script.output());
  }
}
