package io.pagewise.server.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.sql.catalog.BrowsingTest;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Python;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Real clients, run against PostgreSQL and against Pagewise on the same files.
@Tag("slow")
class ClientsTest {
  private interface MetadataCall {
    ResultSet run(DatabaseMetaData metadata) throws SQLException;
  }

  private static final Map<String, MetadataCall> METADATA_CALLS =
      Map.ofEntries(
          Map.entry("catalogs", DatabaseMetaData::getCatalogs),
          Map.entry("schemas", DatabaseMetaData::getSchemas),
          Map.entry("types", DatabaseMetaData::getTypeInfo),
          Map.entry("tables", metadata -> metadata.getTables(null, null, "%", null)),
          Map.entry("columns", metadata -> metadata.getColumns(null, null, "%", "%")),
          Map.entry("primary keys", metadata -> metadata.getPrimaryKeys(null, "public", "events")),
          Map.entry(
              "imported keys", metadata -> metadata.getImportedKeys(null, "public", "orders")),
          Map.entry(
              "exported keys", metadata -> metadata.getExportedKeys(null, "public", "customers")),
          Map.entry(
              "cross reference",
              metadata ->
                  metadata.getCrossReference(
                      null, "public", "customers", null, "Odd Schema", "My Table")),
          Map.entry(
              "indexes",
              metadata -> metadata.getIndexInfo(null, "public", "customers", false, true)),
          Map.entry(
              "unique indexes",
              metadata -> metadata.getIndexInfo(null, "public", "orders", true, false)),
          Map.entry(
              "row identifier",
              metadata -> metadata.getBestRowIdentifier(null, "public", "orders", 0, true)),
          Map.entry("functions", metadata -> metadata.getFunctions(null, "public", "%")),
          Map.entry(
              "function columns",
              metadata -> metadata.getFunctionColumns(null, "public", "%", "%")),
          Map.entry("procedures", metadata -> metadata.getProcedures(null, "public", "%")),
          Map.entry(
              "procedure columns",
              metadata -> metadata.getProcedureColumns(null, "public", "%", "%")),
          Map.entry(
              "user types",
              metadata ->
                  metadata.getUDTs(null, "public", "%", new int[] {Types.STRUCT, Types.DISTINCT})),
          Map.entry(
              "table privileges", metadata -> metadata.getTablePrivileges(null, "public", "%")),
          Map.entry(
              "column privileges",
              metadata -> metadata.getColumnPrivileges(null, "public", "orders", "%")));

  static List<Integer> versions() {
    return Postgres.versions();
  }

  @ParameterizedTest
  @MethodSource("versions")
  void jdbcMetadata(int major) throws SQLException {
    try (Oracle oracle = Oracle.overJdbc(BrowsingTest.CATALOG.fixture(major))) {
      DatabaseMetaData postgres = oracle.postgres().getMetaData();
      DatabaseMetaData pagewise = oracle.pagewise().getMetaData();
      for (Map.Entry<String, MetadataCall> call : METADATA_CALLS.entrySet()) {
        Answer expected = Answer.of(call.getValue().run(postgres));
        assertThat(expected.rows()).as(call.getKey()).isNotEmpty();
        expected.assertSame(Answer.of(call.getValue().run(pagewise)), call.getKey());
      }
      assertThat(pagewise.getSQLKeywords()).isEqualTo(postgres.getSQLKeywords());
      assertThat(pagewise.getMaxColumnNameLength()).isEqualTo(postgres.getMaxColumnNameLength());
      assertThat(pagewise.getDatabaseMajorVersion()).isEqualTo(major);
    }
  }

  @Test
  void jdbcPreparedStatementsPastTheDriversThreshold() throws SQLException {
    String sql =
        "SELECT o.*, c.name, c.joined FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.id = ? AND o.price > ? ORDER BY o.id";
    try (Oracle oracle = Oracle.overJdbc(BrowsingTest.CATALOG.fixture());
        PreparedStatement postgres = oracle.postgres().prepareStatement(sql);
        PreparedStatement pagewise = oracle.pagewise().prepareStatement(sql)) {
      for (int customer = 1; customer <= 9; customer++) {
        for (PreparedStatement statement : List.of(postgres, pagewise)) {
          statement.setInt(1, customer);
          statement.setBigDecimal(2, BigDecimal.TEN);
        }
        Answer.of(postgres.executeQuery()).assertSame(Answer.of(pagewise.executeQuery()), sql);
      }
      assertThat(pagewise.getMetaData().isAutoIncrement(1)).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void psqlCommands(int major) {
    Fixture fixture = BrowsingTest.CATALOG.fixture(major);
    String script = ClassPathText.text(ClientsTest.class, "clients/describe.psql");
    assertSameOutput(
        fixture,
        port -> {
          Command.Result result =
              fixture
                  .postgres()
                  .command(
                      "psql",
                      "-X",
                      "-a",
                      "-h",
                      PostgresServer.HOST,
                      "-p",
                      port,
                      "-U",
                      PostgresServer.SUPERUSER,
                      "-f",
                      "-")
                  .input(script)
                  .attempt();
          assertThat(result.errors()).isEmpty();
          return result.output();
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"psycopg", "psycopg2"})
  void sqlAlchemyAndPandas(String driver) {
    assertSameOutput(
        BrowsingTest.CATALOG.fixture(),
        port ->
            Python.run(
                ClassPathText.text(ClientsTest.class, "clients/with_sqlalchemy.py"), port, driver));
  }

  @ParameterizedTest
  @ValueSource(strings = {"psycopg", "asyncpg"})
  void pythonDrivers(String driver) {
    assertSameOutput(
        BrowsingTest.CATALOG.fixture(),
        port ->
            Python.run(
                ClassPathText.text(ClientsTest.class, "clients/with_" + driver + ".py"), port));
  }

  @Test
  void pgDump() {
    Fixture fixture = BrowsingTest.CATALOG.fixture();
    assertSameOutput(fixture, port -> dump(fixture, port));
  }

  /// Without the two lines that hold a random key, and the one with the server's own version.
  static String dump(Fixture fixture, String port, String... options) {
    Stream<String> server =
        Stream.of("-h", PostgresServer.HOST, "-p", port, "-U", PostgresServer.SUPERUSER);
    return fixture
        .postgres()
        .command("pg_dump", Stream.concat(server, Stream.of(options)).toArray(String[]::new))
        .run()
        .replaceAll("(?m)^(\\\\(un)?restrict|-- Dumped from) .*", "");
  }

  static void assertSameOutput(Fixture fixture, UnaryOperator<String> client) {
    List<String> expected = client.apply(String.valueOf(fixture.oracle().port())).lines().toList();
    List<String> actual =
        client.apply(String.valueOf(TestServer.shared(fixture).port())).lines().toList();
    assertThat(expected).isNotEmpty();
    for (int line = 0; line < Math.min(expected.size(), actual.size()); line++) {
      assertThat(actual.get(line))
          .as("line %d, after %s", line + 1, expected.subList(Math.max(0, line - 3), line))
          .isEqualTo(expected.get(line));
    }
    assertThat(actual).hasSameSizeAs(expected);
  }
}
