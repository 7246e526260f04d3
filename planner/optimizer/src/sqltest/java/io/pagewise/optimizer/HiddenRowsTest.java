package io.pagewise.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Workload;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What an ordinary role can learn through `SECURITY DEFINER` functions and barrier views.
class HiddenRowsTest {
  private static final Workload HIDDEN = Workload.load(HiddenRowsTest.class, "hidden");

  @TestFactory
  Stream<DynamicContainer> aVisitorGetsPostgresAnswers() {
    return Postgres.versions().stream()
        .map(
            major ->
                DynamicContainer.dynamicContainer(
                    "on " + major, visitor(major).tests(HIDDEN.cases(major))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"always", "never"})
  void repeatedScansShowNoHiddenRow(String generateCode) {
    try (Oracle oracle = visitor()) {
      assertThat(oracle.ask("SET pagewise.generate_code = " + generateCode).error()).isNull();
      // Later scans read the column cache.
      for (int run = 0; run < 3; run++) {
        oracle.assertSameRows("SELECT count(*) FROM open_notes WHERE body > '' AND body::int > 0");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM open_notes WHERE body LIKE '%s%%'",
        "SELECT * FROM over_barrier WHERE left(body, 1) > '' AND strpos(body, '%s') = 1",
        "SELECT * FROM permitted WHERE body ~ '^%s'",
        "SELECT * FROM paged WHERE body = '%secret'",
        "SELECT * FROM open_parts WHERE body LIKE '%s%%'",
        "WITH kept AS MATERIALIZED (SELECT * FROM open_notes) SELECT * FROM kept WHERE body LIKE '%s%%'",
        "SELECT * FROM shown_notes() WHERE body LIKE '%s%%'",
        "SELECT * FROM shown_notes() WHERE body = '%secret'",
        "SELECT opens('%secret', 1)"
      })
  void estimatesAreTheSameForARightAndAWrongGuess(String query) {
    try (Oracle oracle = visitor()) {
      assertThat(plan(oracle, query, "s")).isEqualTo(plan(oracle, query, "q"));
    }
  }

  /// PostgreSQL moves these into the view, and fails on a hidden row.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM numbers WHERE id = 5000 AND number = 1",
        "SELECT * FROM permitted WHERE CASE WHEN body = 'secret' THEN current_user::text::int > 0 END"
      })
  void noHiddenRowRaisesAnError(String query) {
    try (Oracle oracle = visitor()) {
      Answer answer = oracle.ask(query);
      assertThat(answer.error()).as(answer.message()).isNull();
      assertThat(answer.rows()).isEmpty();
    }
  }

  private static String plan(Oracle oracle, String query, String guess) {
    return oracle.explain(query.formatted(guess)).replaceAll("'[^']*'", "?");
  }

  @Test
  void explainShowsADefinersResultAlone() {
    try (Oracle oracle = visitor()) {
      assertThat(oracle.explain("(ANALYZE, TIMING OFF) SELECT * FROM shown_from(9)"))
          .startsWith(
              "Function Scan on shown_from  (cost=0.00..0.07 rows=7 width=32) (actual rows=2 loops=1)\nPeak Memory");
      assertThat(
              oracle.explain("(ANALYZE, VERBOSE, FORMAT JSON) SELECT opens('1', id) FROM wanted"))
          .contains("opens")
          .doesNotContain("notes", "pin");
      assertThat(oracle.explain("VERBOSE SELECT scrambled(id) FROM wanted"))
          .contains("scrambled(")
          .doesNotContain("7919");
    }
  }

  @Test
  void leakproofConditionsPrunePartitions() {
    try (Oracle oracle = visitor()) {
      assertThat(oracle.explain("VERBOSE SELECT * FROM open_parts WHERE id < 100"))
          .contains("parts_low")
          .doesNotContain("parts_high");
    }
  }

  @Test
  void aPreparedLookUpUsesTheIndexBehindABarrier() {
    try (Oracle oracle = visitor()) {
      oracle.assertSameRows("PREPARE note(int) AS SELECT body::int FROM open_notes WHERE id = $1");
      assertThat(oracle.assertSameRows("EXECUTE note(5000)").rows()).isEmpty();
      assertThat(oracle.explain("EXECUTE note(5001)")).contains("Index Scan");
    }
  }

  @Test
  void aSettingThatCannotBeHonouredIsRefused() {
    try (Oracle oracle = visitor()) {
      assertThat(oracle.ask("SELECT in_tokyo()").error()).isEqualTo("0A000");
    }
  }

  private static Oracle visitor() {
    return visitor(Postgres.latest().major());
  }

  private static Oracle visitor(int major) {
    return Oracle.on(HIDDEN.fixture(major), PostgresServer.DATABASE, "visitor");
  }
}
