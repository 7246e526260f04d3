package io.pagewise.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.InProcess;
import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.Waiting;
import io.pagewise.source.codec.JsonFields;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.repository.RepositoryFixture;
import io.pagewise.testkit.repository.RepositoryRecipe;
import io.pagewise.testkit.repository.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The commands and flags that repositories add, as a user types them.
@Tag("slow")
class RepositoryCommandsTest {
  private static final RepositoryFixture SAMPLE = RepositoryRecipe.PGBACKREST_BLOCK_SAMPLE.build();
  private static final String ROOT = SAMPLE.root().toString();

  @TempDir Path folder;

  private static Command.Result run(RepositoryFixture fixture, String... words) {
    return InProcess.pagewise(
        Stream.concat(Stream.of(words), fixture.flags().stream()).toArray(String[]::new));
  }

  @Test
  void backupsListsWhatCanBeReached() {
    Command.Result result = run(SAMPLE, "backups");
    assertThat(result.exitCode()).isZero();
    assertThat(result.output())
        .containsSubsequence(SAMPLE.backups())
        .contains("Timeline 1", "reachable from")
        .doesNotContain("gap");
  }

  @Test
  void checkAnswersInJson() throws IOException {
    RepositoryFixture copy = SAMPLE.copy();
    Command.Result good = run(copy, "check", "--json");
    assertThat(good.exitCode()).isZero();
    JsonFields report = JsonFields.parse(good.output());
    assertThat(report.text("ok")).isEqualTo("true");
    assertThat(report.count("verified_files")).isGreaterThan(800);

    Command.of("sh", "-c", "truncate -s 1000 $(find . -name '*.pgbi')").in(copy.root()).run();
    Command.Result damaged =
        run(copy, "check", "--json", "--until-lsn", SAMPLE.points().getFirst().lsn());
    assertThat(damaged.exitCode()).isEqualTo(1);
    assertThat(damaged.output())
        .contains(
            "\"ok\":false", "\"relation\":\"pgbench_accounts\"", "\"sqlstate\":\"XX001\"", ".pgbi");

    Command.Result locked = InProcess.pagewise("check", "--json", "-D", ROOT);
    assertThat(locked.exitCode()).isEqualTo(1);
    assertThat(locked.output()).startsWith("{\"ok\":false,\"error\":{\"sqlstate\":\"28P01\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"secret", "secret\r\n", "\uFEFFsecret \n\n", "repo1-cipher-pass=secret\n"})
  void readsThePassphraseAsPeopleSaveIt(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("pass"), text);
    Command.Result result =
        InProcess.pagewise("backups", "-D", ROOT, "--cipher-pass-file", file.toString());
    assertThat(result.output()).as(result.errors()).contains(SAMPLE.backups());
  }

  @Test
  void aFullDiskFailsQueriesUntilThereIsRoom() throws SQLException {
    String scan = "SELECT count(filler) FROM pgbench_accounts";
    var words =
        new ArrayList<>(List.of("serve", "--trust", "--port", "" + PostgresServer.freePort()));
    words.addAll(List.of("--until-lsn", SAMPLE.points().getFirst().lsn()));
    words.addAll(SAMPLE.flags());
    try (var server = new PagewiseProcess("512m", words);
        Connection connection = server.connect(PostgresServer.DATABASE)) {
      assertThat(Answer.of(connection, "SELECT count(filler) FROM pgbench_branches").value())
          .isEqualTo("0");
      server.limitFileSize("900000");
      Answer refused = Answer.of(connection, scan);
      assertThat(refused.error()).isEqualTo("53100");
      assertThat(refused.message()).contains("pgbench_accounts", "--temp-dir");
      server.limitFileSize("unlimited");
      Waiting.until(() -> Answer.of(connection, scan).error() == null, server::log);
      assertThat(Answer.of(connection, scan).value()).isEqualTo("100000");
    }
  }

  @Test
  void aMalformedAwsFileIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("config"), "[default\n");
    var environment =
        Map.of(
            "AWS_CONFIG_FILE",
            file.toString(),
            "AWS_ENDPOINT_URL",
            "http://127.0.0.1:" + PostgresServer.freePort());
    try (var refused =
        new PagewiseProcess("512m", List.of("backups", "-D", "s3://backups"), environment)) {
      assertThat(refused.awaitExit()).isEqualTo(1);
      assertThat(refused.log()).contains("line 1", "AWS_CONFIG_FILE");
    }
  }

  @Test
  void servesABucketAndKeepsItsSecrets() throws Exception {
    try (S3Server s3 = S3Server.secure()) {
      String location = s3.upload(SAMPLE.root(), "prod");
      var environment = new HashMap<>(s3.access().environment());
      environment.put("PGBACKREST_REPO1_CIPHER_PASS", SAMPLE.passphrase());
      var words =
          List.of(
              "serve",
              "-D",
              location,
              "--trust",
              "--port",
              "" + PostgresServer.freePort(),
              "--temp-dir",
              folder.toString(),
              "--fetch-cache",
              "16MB");
      try (var server = new PagewiseProcess("512m", words, environment);
          Connection connection = server.connect(PostgresServer.DATABASE)) {
        assertThat(Answer.of(connection, SAMPLE.fingerprintQuery()).value())
            .isEqualTo(SAMPLE.points().getLast().fingerprint());
        assertThat(Answer.of(connection, "SELECT setting FROM pg_settings").rows() + server.log())
            .doesNotContain("secret");
        try (Stream<Path> left = Files.walk(folder)) {
          assertThat(left.filter(Files::isRegularFile))
              .as("decrypted bytes that have a name")
              .allMatch(file -> file.toFile().length() == 0);
        }
        server.signal("TERM");
        server.awaitExit();
        assertThat(folder).isEmptyDirectory();
      }

      environment.put("AWS_SECRET_ACCESS_KEY", "hunter2");
      try (var refused = new PagewiseProcess("512m", words, environment)) {
        assertThat(refused.awaitExit()).isEqualTo(1);
        assertThat(refused.log())
            .contains(location, "AWS_SECRET_ACCESS_KEY")
            .doesNotContain("hunter2");
      }
    }
  }
}
