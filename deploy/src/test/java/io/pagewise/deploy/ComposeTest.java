package io.pagewise.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// The Compose file, started as its header says.
@Tag("slow")
class ComposeTest {
  private final int port = PostgresServer.freePort();

  @BeforeAll
  static void needsCompose() {
    Deployment.assumeToolsOf(ComposeTest.class);
  }

  private String compose(String arguments) {
    var words =
        new ArrayList<>(
            Command.exists("docker-compose")
                ? List.of("docker-compose")
                : List.of("docker", "compose"));
    words.addAll(
        List.of(
            "--file", Deployment.file("compose.yaml"), "--project-name", "pagewise-test-" + port));
    words.addAll(List.of(arguments.split(" ")));
    return Command.of(words)
        .environment("PAGEWISE_IMAGE", Deployment.image())
        .environment("PAGEWISE_PORT", "" + port)
        .environment("PAGEWISE_PASSWORD", "")
        .run();
  }

  @Test
  void threeNodesServeTheSample() throws SQLException {
    try {
      compose("up --wait");
      Deployment.await(() -> compose("logs coordinator"), "executors: 2");
      try (Connection connection =
          DriverManager.getConnection(
              "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "pagewise", "pagewise")) {
        String sql = "SELECT status, sum(quantity * price) FROM orders GROUP BY status";
        Answer alone = Answer.of(connection, sql);
        assertThat(alone.rows()).isNotEmpty();
        assertThat(Answer.of(connection, "SET parallel_setup_cost = 0").error()).isNull();
        assertThat(Answer.of(connection, "EXPLAIN ANALYZE " + sql).toString())
            .contains("Executors: ");
        alone.assertSame(Answer.of(connection, sql), sql);
      }
    } finally {
      compose("down --volumes --timeout 0");
    }
  }
}
