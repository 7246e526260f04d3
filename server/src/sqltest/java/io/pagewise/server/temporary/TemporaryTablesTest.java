package io.pagewise.server.temporary;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

class TemporaryTablesTest {
  private static final Fixture FIXTURE =
      Fixture.named("temporaries")
          .sql(
              """
              CREATE TABLE orders AS SELECT id, id * 10 AS total FROM generate_series(1, 100) id;
              CREATE ROLE guest;
              REVOKE TEMPORARY ON DATABASE postgres FROM PUBLIC;""")
          .build();

  @TestFactory
  Stream<DynamicTest> statements() {
    return Oracle.overJdbc(FIXTURE).script(TemporaryTablesTest.class, "statements.sql");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1\ta\\tb\n2\t\\N\n", "1\tx\r\n2\ty", "1\n", "x\ty\n", "1\ta\tb\n", "1\ta\n\\.\n"})
  void copyReadsText(String data) {
    assertSameUpload("", data);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,label\n1,\"a,\"\"b\n\"\n2,\n3,\"\"\n",
        "id,label\r\n1,é\r\n",
        "id,label\n1,\"open\n"
      })
  void copyReadsCsv(String data) {
    assertSameUpload("(FORMAT csv, HEADER)", data);
  }

  private static void assertSameUpload(String options, String data) {
    try (Oracle oracle = Oracle.overJdbc(FIXTURE)) {
      oracle.assertSameRows("CREATE TEMP TABLE upload (id int, label text)");
      assertThat(upload(oracle.pagewise(), options, data))
          .isEqualTo(upload(oracle.postgres(), options, data));
      oracle.assertSameRows("TABLE upload");
    }
  }

  private static String upload(Connection connection, String options, String data) {
    try {
      return connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY upload FROM STDIN " + options, new StringReader(data))
          + " rows";
    } catch (SQLException e) {
      return e.getSQLState();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aBatchOfPreparedInsertsIsKept() throws SQLException {
    try (Connection connection = TestServer.shared(FIXTURE).connect()) {
      Answer.of(connection, "CREATE TEMP TABLE ids (id int PRIMARY KEY, day date)");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO ids VALUES (?, ?)")) {
        for (int id = 1; id <= 3000; id++) {
          insert.setInt(1, id);
          insert.setObject(2, LocalDate.ofEpochDay(id));
          insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsOnly(1);
      }
      assertThat(Answer.of(connection, "SELECT sum(id) || ' ' || min(day) FROM ids").value())
          .isEqualTo("4501500 1970-01-02");
    }
  }

  @Test
  void rowsSpillAndGoWithTheirSession() {
    try (TestServer server =
        TestServer.start(
            SourceOptions.of(FIXTURE.directory()), TestServer.engine(2, 32L << 20, 0))) {
      try (DirectSession session = server.open()) {
        assertThat(
                session
                    .ask(
                        "CREATE TEMP TABLE wide AS SELECT i, repeat('x', 200) || i AS t FROM generate_series(1, 400000) i")
                    .error())
            .isNull();
        assertThat(session.ask("SELECT count(*) FROM wide WHERE t LIKE '%7'").value())
            .isEqualTo("40000");
        assertThat(server.query("TABLE wide").error()).isEqualTo("42P01");
      }
      server.awaitIdle();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO orders VALUES (1)",
        "DELETE FROM orders",
        "DROP TABLE orders",
        "CREATE TABLE kept (a int)",
        "COPY orders FROM STDIN"
      })
  void theSourceStaysReadOnly(String sql) {
    assertThat(TestServer.shared(FIXTURE).query(sql).error()).isEqualTo("25006");
  }
}
