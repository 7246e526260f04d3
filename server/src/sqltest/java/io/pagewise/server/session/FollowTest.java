package io.pagewise.server.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.DirectSession;
import io.pagewise.harness.InProcess;
import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.TestServer;
import io.pagewise.harness.Waiting;
import io.pagewise.pages.SourceOptions;
import io.pagewise.source.file.Waits;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.Polling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// A server that follows a growing archive.
@Tag("slow")
final class FollowTest {
  private static final String COUNT = "SELECT count(*) FROM t";

  private final ArchivingServer live =
      ArchivingServer.after(
          "CREATE TABLE t (n int); CREATE ROLE reader LOGIN IN ROLE pg_read_all_data");
  private final Path followed = Folders.scratch("followed");
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Set<Path> delivered = new HashSet<>();

  @AfterEach
  void stop() {
    live.close();
  }

  private TestServer serve(Path archive) {
    return TestServer.start(
        SourceOptions.of(live.backup()).withWalDirectory(archive).followed(true),
        TestServer.engine(2, 256L << 20, 16L << 20));
  }

  private Follower follow(TestServer server) {
    return new Follower(server.instance().history(), log::add, log::add);
  }

  @Test
  void anImportedSnapshotIsTheExportersPoint() {
    try (TestServer server = serve(live.archive());
        Follower _ = follow(server);
        DirectSession exporter = server.open();
        DirectSession importer = server.open()) {
      exporter.ask("BEGIN");
      String id = exporter.ask("SELECT pg_export_snapshot()").value();
      insert(server, 1);
      importer.ask("BEGIN ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT '" + id + "'");
      assertThat(importer.ask(COUNT).value()).isEqualTo("0");
      importer.ask("COMMIT");
      assertThat(importer.ask(COUNT).value()).isEqualTo("1");
    }
  }

  @Test
  void aTransactionKeepsItsPointAndTheNextTakesTheNewest() {
    try (TestServer server = serve(live.archive());
        Follower _ = follow(server);
        DirectSession session = server.open();
        DirectSession revoked = server.open(PostgresServer.DATABASE, "reader")) {
      session.ask("PREPARE counted AS " + COUNT);
      session.ask("BEGIN");
      revoked.ask("SET pagewise.as_of = 'before:" + insert(server, 1) + "'");
      assertThat(session.ask("EXECUTE counted").value()).isEqualTo("0");
      session.ask("DECLARE kept CURSOR WITH HOLD FOR " + COUNT + "; COMMIT");
      assertThat(session.ask("EXECUTE counted").value()).isEqualTo("1");
      assertThat(revoked.ask(COUNT).value()).isEqualTo("0");

      live.commit("CREATE ROLE newcomer LOGIN; REVOKE pg_read_all_data FROM reader");
      long xid = insert(server, 2);
      assertThat(session.ask("FETCH kept").value()).isEqualTo("0");
      assertThat(revoked.ask(COUNT).error()).isEqualTo("42501");
      server.open(PostgresServer.DATABASE, "newcomer").close();
      assertThat(session.ask("SELECT pg_last_xact_replay_timestamp()").value())
          .isEqualTo(live.server().query("SELECT pg_xact_commit_timestamp('" + xid + "')").value());
      assertThat(
              session
                  .ask(
                      "SELECT pg_is_in_recovery() AND pg_last_wal_replay_lsn() > max(commit_lsn) FROM pagewise.changes('t')")
                  .value())
          .isEqualTo("t");
      assertThat(log).isEmpty();
    }
  }

  @Test
  void aHalfWrittenSegmentIsWaitedForAndAGapIsReported() throws IOException {
    try (TestServer server = serve(followed);
        Follower follower = follow(server)) {
      live.commit("INSERT INTO t VALUES (1)");
      deliver(nextSegments());
      awaitCount(server, 1);

      live.commit("INSERT INTO t SELECT generate_series(1, 9999)");
      Path slow = nextSegments().getFirst();
      Files.write(
          followed.resolve(slow.getFileName()), Arrays.copyOf(Files.readAllBytes(slow), 300_001));
      Waiting.until(() -> follower.reached().position() % (1 << 20) > 200_000, log::toString);
      assertThat(server.query(COUNT).value()).isEqualTo("1");
      deliver(List.of(slow));
      awaitCount(server, 10_000);
      assertThat(log).isEmpty();

      live.commit("INSERT INTO t VALUES (1)");
      List<Path> late = nextSegments();
      live.commit("INSERT INTO t VALUES (1)");
      deliver(nextSegments());
      Waiting.until(follower::isStalled, log::toString);
      assertThat(server.query(COUNT).value()).isEqualTo("10000");
      deliver(late);
      awaitCount(server, 10_002);
      Waiting.until(() -> log.size() == 2, log::toString);
      assertThat(log.getFirst()).contains("gap", late.getFirst().getFileName().toString());
      assertThat(log.getLast()).contains("works again");
    }
  }

  @Test
  void aNewTimelineIsReportedAndNotTaken() throws IOException {
    try (TestServer server = serve(live.archive());
        Follower _ = follow(server);
        PostgresServer restored = live.server().postgres().on(Folders.copy(live.backup()))) {
      insert(server, 1);
      Files.createFile(restored.directory().resolve("recovery.signal"));
      Polling.untilPromoted(restored.set("restore_command", "false").start());
      restored.psql("INSERT INTO t SELECT generate_series(1, 50)");
      Polling.untilArchived(restored);
      Waiting.until(() -> !log.isEmpty(), log::toString);
      insert(server, 2);
      assertThat(log).singleElement().asString().contains("new timeline 2");
    }
  }

  @Test
  void theCommandFollowsPgReceivewalInBoundedSpace() throws SQLException, IOException {
    Path temporary = Folders.scratch("temporary");
    live.server().psql("SELECT pg_create_physical_replication_slot('receiver', true)");
    var receiver =
        Waits.start(
            () ->
                live.server()
                    .client(
                        "pg_receivewal", "-D", followed.toString(), "--slot=receiver", "--no-loop")
                    .attempt());
    try (var process =
            new PagewiseProcess(
                "256m",
                List.of(
                    "serve",
                    "--follow",
                    "--trust",
                    "-p",
                    "0",
                    "--http-port",
                    "0",
                    "-D",
                    live.backup().toString(),
                    "--wal-dir",
                    followed.toString(),
                    "--temp-dir",
                    temporary.toString()));
        Connection connection = process.connect(PostgresServer.DATABASE)) {
      for (int round = 1; round <= 6; round++) {
        String count = "" + round * 5000;
        live.commit("INSERT INTO t SELECT generate_series(1, 5000)");
        Waiting.until(() -> count.equals(Answer.of(connection, COUNT).value()), process::log);
      }
      assertThat(process.get("/metrics").body())
          .contains("pagewise_follow_stalled 0.0", "pagewise_replay_lag_seconds ");
      assertThat(Files.readAllLines(Path.of("/proc/" + process.pid() + "/maps")))
          .filteredOn(line -> line.contains(temporary.toString()))
          .hasSizeLessThan(3);
      assertThat(process.log()).doesNotContain("warning");
    }
    live.close();
    receiver.join();
    assertThat(InProcess.pagewise("serve", "--follow", "-D", live.backup().toString()).errors())
        .contains("no WAL archive to follow");
  }

  /// Adds a row, and waits until it is served.
  private long insert(TestServer server, int count) {
    long xid = live.commit("INSERT INTO t VALUES (1)");
    Polling.untilArchived(live.server());
    awaitCount(server, count);
    return xid;
  }

  private void awaitCount(TestServer server, int count) {
    Waiting.until(() -> ("" + count).equals(server.query(COUNT).value()), log::toString);
  }

  private List<Path> nextSegments() throws IOException {
    Polling.untilArchived(live.server());
    try (Stream<Path> files = Files.list(live.archive())) {
      return files.sorted().filter(delivered::add).toList();
    }
  }

  private void deliver(List<Path> segments) throws IOException {
    for (Path segment : segments) {
      Files.write(
          followed.resolve(segment.getFileName()),
          Files.readAllBytes(segment),
          StandardOpenOption.CREATE);
    }
  }
}
