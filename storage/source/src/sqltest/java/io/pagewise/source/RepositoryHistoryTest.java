package io.pagewise.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.InProcess;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.repository.QuietPoint;
import io.pagewise.testkit.repository.RepositoryFixture;
import io.pagewise.testkit.repository.RepositoryRecipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// One server on all backups of a repository.
@Tag("slow")
final class RepositoryHistoryTest {
  private static final String TRANSACTIONS = "SELECT * FROM pagewise.transactions()";
  private static final String CHANGES =
      "SELECT xid, op, md5(concat(old, new)) FROM pagewise.changes('pgbench_accounts')";

  @ParameterizedTest
  @EnumSource(names = {"WALG_SAMPLE", "PGBACKREST_BLOCK_SAMPLE"})
  void everyBackupsRangeIsReached(RepositoryRecipe recipe) {
    RepositoryFixture fixture = recipe.build();
    try (TestServer whole = Reading.serve(Reading.onDisk(fixture));
        TestServer oldest =
            Reading.serve(Reading.onDisk(fixture).withBackup(fixture.backups().getFirst()));
        DirectSession session = whole.open()) {
      Answer transactions = whole.query(TRANSACTIONS);
      assertThat(
              session
                  .ask(
                      "SET pagewise.as_of = 'before:"
                          + transactions.rows().getFirst().getFirst()
                          + "'")
                  .message())
          .isEmpty();
      for (QuietPoint point : fixture.points()) {
        for (String text : List.of(point.time(), point.lsn())) {
          assertThat(session.ask("SET pagewise.as_of = '" + text + "'").message()).isEmpty();
          assertThat(session.ask(fixture.fingerprintQuery()).value())
              .as(text)
              .isEqualTo(point.fingerprint());
        }
      }
      assertThat(transactions.rows()).isEqualTo(oldest.query(TRANSACTIONS).rows());
      assertThat(whole.query(CHANGES).rows()).isNotEmpty().isEqualTo(oldest.query(CHANGES).rows());
    }
  }

  @Test
  void missingWalIsNeverASilentGap() throws IOException {
    RepositoryFixture fixture = RepositoryRecipe.WALG_SAMPLE.build().copy();
    String second = fixture.backups().get(1).substring("base_".length(), "base_".length() + 24);
    Files.delete(
        Reading.files(fixture.root(), "wal_005/\\p{XDigit}{24}\\.lz4").stream()
            .filter(file -> file.getFileName().toString().compareTo(second) < 0)
            .toList()
            .getLast());
    Command.Result all =
        InProcess.pagewise("query", "-D", fixture.root().toString(), "-c", TRANSACTIONS);
    assertThat(all.exitCode()).isZero();
    assertThat(all.errors()).contains("WARNING", "the file is missing");
    try (TestServer server = Reading.serve(Reading.onDisk(fixture))) {
      assertThat(
              server
                  .query(
                      "SELECT count(*) FROM pagewise.transactions('"
                          + fixture.points().getFirst().lsn()
                          + "')")
                  .error())
          .isEqualTo("58P01");
    }
  }

  @Test
  void followingMovesToANewerBackupAndFreesTheOldAfterItsLastReader() throws IOException {
    RepositoryFixture fixture = RepositoryRecipe.WALG_SAMPLE.build().copy();
    Path sentinel = Reading.files(fixture.root(), ".*_backup_stop_sentinel.json").getLast();
    Path aside = Files.move(sentinel, Folders.scratch("aside").resolve("sentinel"));
    String expected = fixture.points().getLast().fingerprint();
    try (TestServer server = Reading.serve(Reading.onDisk(fixture).followed(true));
        DirectSession session = server.open()) {
      History history = server.instance().history();
      Snapshot old = history.latest();
      session.ask("BEGIN");
      assertThat(history.moveToNewestBackup()).isFalse();
      Files.move(aside, sentinel);
      assertThat(history.moveToNewestBackup()).isTrue();
      assertThat(history.origin()).get().asString().endsWith(fixture.backups().getLast());
      assertThat(session.ask(fixture.fingerprintQuery()).value()).isEqualTo(expected);
      session.ask("COMMIT");
      assertThatThrownBy(() -> old.catalog("template1").system().database())
          .hasMessageContaining("closed");
      assertThat(session.ask(fixture.fingerprintQuery()).value()).isEqualTo(expected);
    }
  }
}
