package io.pagewise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.Templates;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compares built-ins with PostgreSQL's, on the oldest and the newest version. Large templates are
/// sampled, unless the system property `pagewise.templates.all` is `true`.
class FunctionsTest {
  private static final List<String> FILES =
      List.of(
          "numbers.sql",
          "text.sql",
          "regex.sql",
          "arrays.sql",
          "json.sql",
          "aggregates.sql",
          "columns.sql",
          "search.sql",
          "xml.sql",
          "geometry.sql",
          "support.sql");

  @TestFactory
  @Tag("slow")
  Stream<DynamicContainer> templates() {
    return Stream.of(Postgres.latest().major(), Collections.min(Postgres.versions()))
        .distinct()
        .map(major -> DynamicContainer.dynamicContainer("on " + major, tests(major)));
  }

  private static Stream<DynamicTest> tests(int major) {
    return Templates.tests(
        FILES.stream().flatMap(file -> Templates.read(FunctionsTest.class, file).stream()).toList(),
        Oracle.on(fixture(major)),
        major,
        major == Postgres.latest().major() ? 50 : 6);
  }

  static Fixture fixture(int major) {
    return Fixture.named("functions")
        .version(major)
        .sql(ClassPathText.text(FunctionsTest.class, "setup.sql"))
        .build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT pg_sleep(3600)",
        "SELECT repeat('a', 5000 + id) ~ '^(a*)(a*)(a*)(a*)\\1\\2\\3\\4$' FROM sample",
        "SELECT count(*) FROM generate_series(1, 9000000000000000000)"
      })
  void runawayWorkIsCancelled(String sql) throws SQLException {
    try (Connection connection = connect()) {
      Answer.of(connection, "SET statement_timeout = 200");
      assertThat(Answer.of(connection, sql).error()).isEqualTo("57014");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a' ~ (repeat('(', 100000) || repeat(')', 100000))",
        "SELECT 'a' ~ repeat('(a)', 5000)",
        "SELECT 'a' ~ repeat('(a)', 90000)",
        "SELECT 'a' ~ repeat('a', 100000000)",
        "SELECT 'a' ~ ('[' || repeat('a', 100000000) || ']')",
        "SELECT regexp_match(repeat('a', 500), repeat('(a)', 500) || '(?:(?:b?){200}){200}')",
        "SELECT 'a' ~ '(((a{255}){255}){255}){255}'"
      })
  @Tag("slow")
  void oversizedPatternsAreRefused(String sql) throws SQLException {
    try (Connection connection = connect()) {
      assertThat(Answer.of(connection, sql).message())
          .contains("regular expression is too complex");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"StartSel", "StopSel", "FragmentDelimiter"})
  void headlineMarksAreBounded(String option) throws SQLException {
    String sql = "SELECT ts_headline('a b', 'b'::tsquery, '%s=' || repeat('x', %d))";
    try (Connection connection = connect()) {
      assertThat(Answer.of(connection, sql.formatted(option, 32_767)).error()).isNull();
      assertThat(Answer.of(connection, sql.formatted(option, 32_768)).error()).isEqualTo("22023");
    }
  }

  private static Connection connect() {
    return TestServer.shared(fixture(Postgres.latest().major())).connect();
  }
}
