package io.pagewise.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.harness.Shop;
import io.pagewise.harness.TestServer;
import io.pagewise.server.monitor.ServerLog;
import io.pagewise.server.wire.Server;
import io.pagewise.server.wire.ServerOptions;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Certificates;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
  private static final Fixture SHOP = Shop.fixture();
  private static final Certificates CERTIFICATES = Certificates.generate();
  private static final TestServer SERVER =
      TestServer.start(
          SHOP.directory(),
          instance ->
              new ServerOptions(
                  ServerOptions.loopback().address(),
                  new Authenticator(
                      instance.history(),
                      PasswordFile.parse("test", "# the auditor\r\n\r\nauditor:pass:word\r\n")),
                  Tls.load(CERTIFICATES.certificate(), CERTIFICATES.key()),
                  10,
                  1 << 20,
                  Duration.ofSeconds(30)));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sslmode=disable",
        "sslmode=verify-full&channelBinding=require",
        "sslmode=require&sslNegotiation=direct",
        "sslmode=require&channelBinding=disable&protocolVersion=3.2"
      })
  void aStoredPasswordLetsItsRoleIn(String options) throws SQLException {
    String url =
        SERVER.url("postgres") + "?sslrootcert=" + CERTIFICATES.certificate() + "&" + options;
    try (Connection connection = DriverManager.getConnection(url, "alice", "wonder länd")) {
      assertThat(Answer.of(connection, "SELECT current_user").value()).isEqualTo("alice");
      assertThat(Answer.of(connection, "SELECT * FROM pg_authid").error()).isEqualTo("42501");
    }
  }

  @Test
  void theLogAloneSaysThatAPasswordIsMd5() {
    Fixture old =
        Fixture.named("md5")
            .sql("SET password_encryption = md5; CREATE ROLE old LOGIN PASSWORD 'secret'")
            .build();
    var log = new ByteArrayOutputStream();
    try (TestServer files = TestServer.start(old.directory());
        var server =
            new Server(
                files.instance(),
                new ServerOptions(
                    ServerOptions.loopback().address(),
                    new Authenticator(files.instance().history(), null),
                    null,
                    10,
                    1 << 20,
                    Duration.ofSeconds(30)),
                new ServerLog(new PrintStream(log, true, UTF_8)))) {
      String url = "jdbc:postgresql://127.0.0.1:" + server.port() + "/postgres";
      assertThatThrownBy(() -> DriverManager.getConnection(url, "old", "secret"))
          .hasMessageContaining("password authentication failed")
          .hasMessageNotContaining("MD5");
    }
    assertThat(log.toString(UTF_8)).contains("only an MD5 password");
  }

  @Test
  void psqlBindsItsLoginToTheChannel() {
    String target =
        "host=127.0.0.1 dbname=postgres user=auditor password=pass:word sslmode=require channel_binding=require port="
            + SERVER.port();
    assertThat(
            SHOP.postgres()
                .command("psql", "-XAtc", "SELECT count(*) FROM odd", target)
                .environment("HOME", Folders.scratch("home").toString())
                .run()
                .strip())
        .isEqualTo("12");
  }

  @ParameterizedTest
  @CsvSource({
    "alice, wrong",
    "nobody, secret",
    "expired, secret",
    "passwordless, secret",
    "auditor, pass",
    "locked, wrong"
  })
  void everyFailedPasswordLooksAlike(String user, String password) {
    assertThat(refusal("postgres", user, password))
        .isEqualTo("28P01 FATAL: password authentication failed for user \"" + user + "\"");
  }

  @Test
  void theRightPasswordIsNotAlwaysEnough() {
    assertThat(refusal("postgres", "locked", "secret"))
        .startsWith("28000")
        .contains("not permitted to log in");
    assertThat(refusal("private", "alice", "wonder länd")).startsWith("42501");
    assertThat(refusal("template0", "alice", "wonder länd")).startsWith("55000");
    assertThat(refusal("missing", "alice", "wonder länd")).startsWith("3D000");
  }

  @Test
  void thePasswordFileLoginReadsEverything() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(SERVER.url("postgres"), "auditor", "pass:word")) {
      assertThat(Answer.of(connection, "SELECT current_user || ' ' || id FROM other.items").value())
          .isEqualTo("auditor 7");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hunter2", ":hunter2", "a:", "a:hunter2\nb:hunter2"})
  void aMalformedPasswordFileIsRefusedWithoutQuotingIt(String text) {
    assertThatThrownBy(() -> PasswordFile.parse("logins", text))
        .hasMessageContaining("\"logins\"")
        .hasMessageNotContaining("hunter2");
  }

  private static String refusal(String database, String user, String password) {
    try (Connection _ = DriverManager.getConnection(SERVER.url(database), user, password)) {
      return "admitted";
    } catch (SQLException e) {
      return e.getSQLState() + " " + e.getMessage();
    }
  }
}
