package io.pagewise.routines;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RoutinesTest {
  private static final Fixture FIXTURE =
      Fixture.named("routines").sql(ClassPathText.text(RoutinesTest.class, "setup.sql")).build();

  @TestFactory
  Stream<DynamicTest> calls() {
    return Oracle.on(FIXTURE).script(RoutinesTest.class, "calls.sql");
  }

  @Test
  void noHandlerCatchesACancellation() {
    try (DirectSession session = TestServer.shared(FIXTURE).open()) {
      session.ask("SET statement_timeout = 200");
      assertThat(session.ask("SELECT spin()").error()).isEqualTo("57014");
    }
  }

  @Test
  void noHandlerHidesARefusedWrite() {
    assertThat(TestServer.shared(FIXTURE).query("SELECT raise_pay()").error()).isEqualTo("25006");
  }

  @Test
  void oneExpressionIsInlined() {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      assertThat(oracle.explain("VERBOSE SELECT plain(pay) FROM staff"))
          .contains("round(")
          .doesNotContain("plain(");
    }
  }

  @Test
  void noticesReachTheClient() throws SQLException {
    try (Connection connection = TestServer.shared(FIXTURE).connect();
        var statement = connection.createStatement()) {
      statement.execute("DO $$ BEGIN RAISE NOTICE 'got %', (SELECT count(*) FROM staff); END $$");
      assertThat(statement.getWarnings().getMessage()).isEqualTo("got 4");
    }
  }
}
