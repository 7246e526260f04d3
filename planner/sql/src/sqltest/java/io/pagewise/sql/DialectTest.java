package io.pagewise.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Workload;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/// The grammar and the rules for names and types, against PostgreSQL.
class DialectTest {
  private static Oracle oracle;

  @BeforeAll
  static void connect() {
    oracle =
        Oracle.overJdbc(
            Fixture.named("dialect")
                .sql(Workload.named("sql").setup())
                .sql(ClassPathText.text(DialectTest.class, "dialect-setup.sql"))
                .build());
    oracle.assertSameRows("SET default_transaction_read_only = on");
  }

  @AfterAll
  static void disconnect() {
    oracle.close();
  }

  private static Stream<DynamicTest> eachLine(String resource, Consumer<String> check) {
    return ClassPathText.text(DialectTest.class, resource)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("--"))
        .map(sql -> DynamicTest.dynamicTest(sql, () -> check.accept(sql)));
  }

  @TestFactory
  Stream<DynamicTest> answers() {
    return eachLine("dialect.sql", oracle::assertSameRows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'{1,-1}'::positive[]",
        "'{1,NULL}'::small_positive[]",
        "'(a,0,)'::measured",
        "'{\"(a,1,{10})\"}'::measured[]",
        "('{' || n || '}')::positive[] FROM generate_series(0, 1) n"
      })
  void domainsAreCheckedInsideText(String value) {
    assertThat(oracle.assertSame("SELECT " + value).error()).startsWith("23");
  }

  @TestFactory
  Stream<DynamicTest> errors() {
    return eachLine(
        "errors.sql",
        sql ->
            assertThat(error(oracle.pagewise(), sql))
                .as(sql)
                .isEqualTo(error(oracle.postgres(), sql)));
  }

  private static String error(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      ServerErrorMessage error = ((PSQLException) e).getServerErrorMessage();
      return error.getSQLState() + " " + error.getMessage() + " at " + error.getPosition();
    }
    throw new AssertionError("no error from " + sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?, ?::int2, id + ?, sku, price, price + 1 FROM products WHERE sku = ? AND price > ? LIMIT ?",
        "SELECT coalesce(email, email), email::varchar, nullif(country, 'x') FROM customers WHERE id = ANY (?) AND joined IN (?, ?)",
        "SELECT s.who, s.n FROM (SELECT name AS who, ?::numeric(5,1) AS n FROM customers) s WHERE ? ORDER BY ?",
        "SELECT price FROM products UNION SELECT price FROM products UNION ALL SELECT ?",
        "SELECT total, lower(?), CASE WHEN ? THEN ? ELSE 1.5 END FROM order_totals WHERE status = ?"
      })
  void describesParametersAndColumns(String sql) throws SQLException {
    assertThat(describe(oracle.pagewise(), sql)).isEqualTo(describe(oracle.postgres(), sql));
  }

  private static List<String> describe(Connection connection, String sql) throws SQLException {
    var facts = new ArrayList<String>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      ParameterMetaData parameters = statement.getParameterMetaData();
      for (int i = 1; i <= parameters.getParameterCount(); i++) {
        facts.add(parameters.getParameterTypeName(i));
      }
      ResultSetMetaData columns = statement.getMetaData();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        facts.add(
            "%s.%s %s(%d,%d)"
                .formatted(
                    columns.getTableName(i),
                    columns.getColumnLabel(i),
                    columns.getColumnTypeName(i),
                    columns.getPrecision(i),
                    columns.getScale(i)));
      }
    }
    return facts;
  }

  @Test
  void namesAFunctionThatItCannotRun() {
    Answer answer = oracle.ask("SELECT compiled(id) FROM sized");
    assertThat(answer.error()).isEqualTo("0A000");
    assertThat(answer.message()).contains("compiled");
  }
}
