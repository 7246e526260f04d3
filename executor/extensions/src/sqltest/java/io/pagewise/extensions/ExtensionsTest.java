package io.pagewise.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.Templates;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/// Compares each extension with the real one. Every fixture has a table of seeded random values.
class ExtensionsTest {
  static List<String> families() {
    return List.of("contrib", "pgvector", "postgis");
  }

  private static Fixture fixture(String family) {
    Fixture.Recipe recipe =
        Fixture.named(family).sql(ClassPathText.text(ExtensionsTest.class, family + "-setup.sql"));
    return (family.equals("contrib") ? recipe : recipe.with(family)).build();
  }

  @TestFactory
  Stream<DynamicContainer> templates() {
    return families().stream()
        .map(
            family ->
                DynamicContainer.dynamicContainer(
                    family,
                    Templates.tests(
                        Templates.read(ExtensionsTest.class, family + ".sql"),
                        Oracle.on(fixture(family)),
                        fixture(family).postgres().major(),
                        30)));
  }

  @ParameterizedTest
  @MethodSource("families")
  void randomValuesMatchInTextAndBinary(String family) throws Exception {
    try (Oracle oracle = Oracle.overJdbc(fixture(family))) {
      var columns =
          new ArrayList<>(oracle.assertSameRows("SELECT * FROM random_values ORDER BY id").names());
      // `query_int` has no binary form.
      columns.remove("condition");
      for (String column : columns) {
        String copy =
            "COPY (SELECT " + column + " FROM random_values ORDER BY id) TO STDOUT (FORMAT binary)";
        assertThat(copied(oracle.pagewise(), copy))
            .as(column)
            .isEqualTo(copied(oracle.postgres(), copy));
      }
    }
  }

  private static byte[] copied(Connection connection, String sql) throws Exception {
    var bytes = new ByteArrayOutputStream();
    connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql, bytes);
    return bytes.toByteArray();
  }

  /// A changed byte may leave another valid value, but never another kind of failure.
  @ParameterizedTest
  @MethodSource("families")
  void damagedValuesAreReportedAsDamage(String family) {
    TestServer server = TestServer.shared(fixture(family));
    Types types = server.instance().snapshot().catalog(PostgresServer.DATABASE).types();
    Answer stored = server.query("SELECT * FROM random_values WHERE id <= 24");
    var random = new Random(19);
    var states = new HashSet<SqlState>();
    for (List<String> row : stored.rows()) {
      for (int column = 0; column < row.size(); column++) {
        PgType type = types.get(stored.types().get(column));
        if (type.length() > 0 || row.get(column) == null) {
          continue;
        }
        Object value = type.codec().fromText(row.get(column), -1, TypeSettings.defaults());
        byte[] whole = type.codec().encode(value);
        assertThat(type.codec().toText(type.codec().decode(whole), TypeSettings.defaults()))
            .isEqualTo(row.get(column));
        for (int round = 0; round < 40 && whole.length > 0; round++) {
          byte[] damaged =
              round % 4 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length)) : whole.clone();
          if (round % 4 != 0) {
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
          }
          try {
            var _ = type.codec().toText(type.codec().decode(damaged), TypeSettings.defaults());
          } catch (PagewiseException e) {
            assertThat(e.state())
                .as("%s: %s", type.name(), e.message())
                .isEqualTo(SqlState.DATA_CORRUPTED);
            states.add(e.state());
          }
        }
      }
    }
    assertThat(states).isNotEmpty();
  }

  @Test
  void indexesServeCitextAndTextSearch() {
    try (Oracle oracle = Oracle.on(fixture("contrib"))) {
      assertThat(oracle.explain("SELECT id FROM accounts WHERE email = 'USER7@example.org'"))
          .contains("accounts_email");
      assertThat(oracle.explain("SELECT id FROM accounts WHERE words @@ '77'"))
          .contains("accounts_stored_words");
    }
  }

  /// PostgreSQL's older minor releases do not check these, so it is not asked.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT length((repeat('x', 255) || repeat('|' || repeat('x', 255), %d / 67))::lquery::text)",
        "SELECT length(('b|(' || string_agg(g, '&') || ')')::ltxtquery::text) FROM (SELECT '(' || repeat('a&', 99) || 'a)' g FROM generate_series(1, %d / 100)) s",
        "SELECT length(('0|(' || string_agg(g, '&') || ')')::query_int::text) FROM (SELECT '(' || repeat('1&', 99) || '1)' g FROM generate_series(1, %d / 100)) s"
      })
  void valuesThatTheStoredFormCannotHoldAreRefused(String sql) {
    TestServer server = TestServer.shared(fixture("contrib"));
    assertThat(server.query(sql.formatted(16_000)).error()).isNull();
    assertThat(server.query(sql.formatted(17_000)).error()).isEqualTo("54000");
  }

  @Test
  void anUnknownTypeIsNamedWithItsColumn() {
    Answer answer = TestServer.shared(fixture("contrib")).query("SELECT * FROM books");
    assertThat(answer.error()).isEqualTo("0A000");
    assertThat(answer.message()).contains("isbn13", "\"code\"");
  }
}
