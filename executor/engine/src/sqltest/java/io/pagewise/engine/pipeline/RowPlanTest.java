package io.pagewise.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// Correlated subqueries that read no table, with runs of few rows and of too many.
class RowPlanTest {
  @TestFactory
  Stream<DynamicTest> answersAsPostgresDoes() {
    return Oracle.on(Cases.FIXTURE).script(RowPlanTest.class, "rows.sql");
  }

  @Test
  void explainCountsEveryRun() {
    try (Oracle oracle = Oracle.on(Cases.FIXTURE)) {
      assertThat(
              oracle.explain(
                  "ANALYZE SELECT n FROM buckets LEFT JOIN LATERAL generate_series(pair, pair + 2) n ON true"))
          .containsPattern("Function Scan on generate_series.* loops=721");
    }
  }

  @Test
  void anEndlessRunIsCancelled() throws SQLException {
    try (Connection connection = TestServer.shared(Cases.FIXTURE).connect()) {
      Answer.of(connection, "SET statement_timeout = 200");
      String endless =
          "SELECT EXISTS (SELECT FROM generate_series(pair, 9000000000000000000) n WHERE n < -99) FROM buckets";
      assertThat(Answer.of(connection, endless).error()).isEqualTo("57014");
    }
  }
}
