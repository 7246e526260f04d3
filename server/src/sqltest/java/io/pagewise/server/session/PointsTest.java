package io.pagewise.server.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.DirectSession;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.value.Lsn;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// `pagewise.as_of` and `FOR SYSTEM_TIME`: what they read, and who may use them.
final class PointsTest {
  private static final String SETUP =
      """
      CREATE TYPE mood AS ENUM ('low', 'high'); CREATE TYPE size AS ENUM ('s'); CREATE TYPE pair AS (a int); CREATE TYPE side AS ENUM ('l', 'r');
      CREATE TABLE t AS SELECT n AS id, n * 10 AS v, 'x' AS gone FROM generate_series(1, 20000) n;
      ALTER TABLE t ADD PRIMARY KEY (id);
      CREATE VIEW total AS SELECT sum(v) FROM t;
      CREATE TABLE typed AS SELECT 1 AS id, 'low'::mood AS m, 's'::size AS s, ROW(1)::pair AS p;
      CREATE TABLE parts (id int, side side) PARTITION BY LIST (side);
      CREATE TABLE parts_l PARTITION OF parts FOR VALUES IN ('l'); CREATE TABLE parts_r PARTITION OF parts FOR VALUES IN ('r');
      INSERT INTO parts SELECT n, (ARRAY['l', 'r'])[1 + n % 2]::side FROM generate_series(1, 9000) n; CREATE INDEX ON parts (id, side);
      CREATE TABLE days (day int) PARTITION BY RANGE (day);
      CREATE TABLE days_1 PARTITION OF days FOR VALUES FROM (0) TO (10); CREATE TABLE days_2 PARTITION OF days FOR VALUES FROM (10) TO (20);
      INSERT INTO days SELECT generate_series(0, 19);
      CREATE TABLE secret AS SELECT 1 AS n; CREATE UNLOGGED TABLE scratch (n int);
      CREATE ROLE clerk LOGIN; GRANT SELECT ON t TO clerk;
      CREATE ROLE former LOGIN IN ROLE pg_read_all_data;
      CREATE DATABASE lost;
      VACUUM ANALYZE;
      """;

  private static ArchivingServer live;
  private static TestServer pagewise;
  private static long xid;
  private static String before;
  private static String time;
  private static String lsn;

  @BeforeAll
  static void start() {
    live = ArchivingServer.after(SETUP);
    lsn = live.server().psql("SELECT pg_create_restore_point('Before: all')");
    live.server()
        .psql(
            "SELECT pg_create_restore_point('twice'), pg_create_restore_point('twice'), pg_create_restore_point('later')");
    time = live.server().psql("SELECT clock_timestamp()");
    xid =
        live.commit(
            """
        DELETE FROM t WHERE id <= 5; DROP VIEW total; ALTER TABLE t DROP gone, ALTER v TYPE numeric; UPDATE t SET v = 0.5 WHERE id = 7;
        DROP TABLE parts, days_1; DROP TYPE side; ALTER TABLE typed RENAME TO retyped;
        ALTER TYPE mood ADD VALUE 'middle'; ALTER TYPE size RENAME VALUE 's' TO 'small'; ALTER TYPE pair ADD ATTRIBUTE b int;
        UPDATE secret SET n = 2; ALTER TABLE secret ENABLE ROW LEVEL SECURITY;
        CREATE ROLE auditor LOGIN IN ROLE pg_read_all_data; GRANT clerk TO auditor; REVOKE pg_read_all_data FROM former;
        CREATE TABLE young ()""");
    before = "before:" + xid;
    live.server().psql("DROP DATABASE lost");
    pagewise = live.serve();
  }

  @AfterAll
  static void stop() {
    pagewise.close();
    live.close();
  }

  @Test
  void everyFormOfAPointShowsTablesColumnsAndViewsAsTheyWere() {
    for (String point :
        List.of(
            before,
            time,
            lsn,
            "name:Before: all",
            " BEFORE: " + xid + "\u00A0",
            lsn.toLowerCase(Locale.ROOT))) {
      try (DirectSession session = pagewise.open()) {
        assertThat(session.ask("SET pagewise.as_of = '" + point + "'").message()).isEmpty();
        assertThat(
                session
                    .ask(
                        "SELECT ((TABLE total), (SELECT min(gone) FROM t), (SELECT count(*) FROM parts), (SELECT s FROM typed))::text")
                    .value())
            .isEqualTo("(2000100000,x,9000,s)");
        assertThat(session.ask("TABLE young").error()).isEqualTo("42P01");
        session.ask("RESET pagewise.as_of");
        assertThat(session.ask("TABLE total").error()).isEqualTo("42P01");
      }
    }
    assertThat(
            live.pagewise("query", "--as-of", time, "-At", "-c", "SELECT count(*) FROM t").output())
        .isEqualTo("20000\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "yesterday | 22023 | names no date", "2026-03-01 14:02 | 22023 | names no zone",
            "before:x | 22023 | must follow",
        "before:3 | 55000 | has no commit", "name:none | 55000 | no restore point",
            "name:twice | 55000 | 2 restore points",
        "2001-01-01 00:00+00 | 55000 | before the data", "FF/0 | 55000 | past the end"
      })
  void aBadPointIsRefusedAndChangesNothing(String point, String state, String message) {
    try (DirectSession session = pagewise.open()) {
      Answer answer = session.ask("SET pagewise.as_of = '" + point + "'");
      assertThat(answer.error()).isEqualTo(state);
      assertThat(answer.message()).contains(message, "Hint");
      assertThat(session.ask("SHOW pagewise.as_of").value()).isEqualTo("latest");
    }
  }

  @Test
  void statementsAndCursorsFollowTheSettingAsTransactionsDo() {
    try (DirectSession session = pagewise.open()) {
      session.ask("PREPARE counted AS SELECT count(*) FROM t; PREPARE whole AS TABLE t");
      session.ask(
          "BEGIN; SET LOCAL pagewise.as_of = '"
              + before
              + "'; DECLARE old CURSOR WITH HOLD FOR SELECT min(gone) FROM t");
      assertThat(session.ask("EXECUTE counted").value()).isEqualTo("20000");
      session.ask("COMMIT");
      assertThat(session.ask("EXECUTE counted").value()).isEqualTo("19995");
      assertThat(session.ask("FETCH old").value()).isEqualTo("x");
      session.ask("BEGIN; SELECT set_config('pagewise.as_of', '" + before + "', false)");
      assertThat(session.ask("EXECUTE whole").message()).contains("must not change result type");
      session.ask("ROLLBACK");
      assertThat(session.ask("EXECUTE counted").value()).isEqualTo("19995");
    }
  }

  @Test
  void aConnectionOptionReachesEvenADroppedDatabase() throws SQLException {
    String options = "?options=-c%20pagewise.as_of%3D" + before;
    try (Connection connection =
        DriverManager.getConnection(pagewise.url("lost") + options, "auditor", "")) {
      assertThat(Answer.of(connection, "SELECT current_database()").value()).isEqualTo("lost");
      assertThat(Answer.of(connection, "SET pagewise.as_of = latest").error()).isEqualTo("3D000");
    }
    assertThatThrownBy(
            () ->
                DriverManager.getConnection(pagewise.url("postgres") + options, "clerk", "")
                    .close())
        .hasMessageContaining("permission denied");
    pagewise.awaitIdle();
  }

  @Test
  void oneQueryComparesTwoMoments() {
    String was = " FOR SYSTEM_TIME AS OF '" + before + "' ";
    assertThat(
            pagewise
                .query(
                    "SELECT string_agg(concat_ws(':', id, was.v, now.v), ' ' ORDER BY id) FROM t"
                        + was
                        + "was FULL JOIN t now USING (id) WHERE was.v IS DISTINCT FROM now.v")
                .value())
        .isEqualTo("1:10 2:20 3:30 4:40 5:50 7:70:0.5");
    assertThat(
            pagewise
                .query(
                    "SELECT to_jsonb(was) FROM public.t FOR SYSTEM_TIME AS OF timestamptz '"
                        + time
                        + "' AS was WHERE id = 3 GROUP BY id, was")
                .value())
        .isEqualTo("{\"v\": 30, \"id\": 3, \"gone\": \"x\"}");
    assertThat(plan("SELECT gone FROM t" + was + "WHERE id = 3 GROUP BY id"))
        .contains("Index Scan using t_pkey", "As Of: ");
    assertThat(plan("SELECT * FROM days" + was + "WHERE day = 3")).contains("1 scanned, 1 pruned");
    assertThat(pagewise.query("SELECT sum(day) FROM days" + was + "WHERE day < (SELECT 4)").value())
        .isEqualTo("6");
    assertThat(
            pagewise
                .query(
                    "SELECT (count(*), sum(id))::text FROM parts" + was + "WHERE id < (SELECT 4)")
                .value())
        .isEqualTo("(3,6)");
    assertThat(
            pagewise
                .query("SELECT count(*) FROM t JOIN parts" + was + "p USING (id) WHERE t.id < 9")
                .value())
        .isEqualTo("3");
    assertThat(pagewise.query("SELECT m FROM retyped" + was + "WHERE m < 'middle'").value())
        .isEqualTo("low");
    Map.of(
            "SELECT s FROM typed" + was,
            "other labels",
            "SELECT p FROM typed" + was,
            "other fields",
            "SELECT * FROM parts" + was,
            "type side does not exist",
            "SELECT * FROM total" + was,
            "on a view",
            "SELECT * FROM young" + was,
            "did not exist",
            "SELECT * FROM t FOR SYSTEM_TIME AS OF now()",
            "must be a literal")
        .forEach(
            (sql, message) -> assertThat(pagewise.query(sql).message()).as(sql).contains(message));
  }

  private static String plan(String sql) {
    return pagewise.query("EXPLAIN " + sql).rows().toString();
  }

  @Test
  void theFunctionsTakeRangesAndAnyArguments() throws SQLException {
    assertThat(
            pagewise
                .query(
                    "SELECT count(*) FROM pagewise.changes('t', '"
                        + time
                        + "'::timestamptz, 'latest')")
                .value())
        .isEqualTo("6");
    assertThat(
            pagewise
                .query(
                    "SELECT count(*) FROM pagewise.changes('t'::regclass, until => '"
                        + lsn
                        + "'::pg_lsn)")
                .value())
        .isEqualTo("0");
    assertThat(
            pagewise
                .query(
                    "SELECT (c.ordinality, c.new)::text FROM pagewise.transactions() t, pagewise.changes(t.table_name, 'before:' || t.xid, t.commit_lsn) WITH ORDINALITY c WHERE t.table_name = 'secret'")
                .value())
        .isEqualTo("(1,\"{\"\"n\"\": 2}\")");
    try (Connection connection = pagewise.connect();
        PreparedStatement statement =
            connection.prepareStatement("SELECT op FROM pagewise.changes(?, ?) LIMIT 1")) {
      statement.setString(1, "public.t");
      statement.setString(2, before);
      assertThat(Answer.of(statement.executeQuery()).value()).isEqualTo("DELETE");
    }
    Map.of(
            "changes('nowhere')",
            "42P01",
            "changes('scratch')",
            "55000",
            "changes('pg_class')",
            "42809",
            "changes()",
            "42883",
            "undo()",
            "42883",
            "transactions('2001-01-01 00:00+00')",
            "55000")
        .forEach(
            (call, state) ->
                assertThat(pagewise.query("SELECT * FROM pagewise." + call).error())
                    .as(call)
                    .isEqualTo(state));
  }

  @ParameterizedTest
  @CsvSource({"clerk, 42501", "former, 42501", "auditor,"})
  void onlyThoseWhoNowReadAllDataMayLeaveTheServedPoint(String role, String error) {
    for (String sql :
        List.of(
            "SET pagewise.as_of = '%s'; TABLE total",
            "SELECT set_config('pagewise.as_of', '%s', true)",
            "SELECT * FROM t FOR SYSTEM_TIME AS OF '%s'",
            "SELECT * FROM pagewise.transactions('%s')",
            "SELECT * FROM pagewise.changes('t', '%s')")) {
      try (DirectSession session = pagewise.open(PostgresServer.DATABASE, role)) {
        assertThat(session.ask(sql.formatted(before)).error()).as(sql).isEqualTo(error);
      }
    }
  }

  @Test
  void thePastGetsAroundNoPolicyOrChangeOfRole() {
    for (String sql :
        List.of(
            "SET pagewise.as_of = '%s'; TABLE secret",
            "SELECT * FROM secret FOR SYSTEM_TIME AS OF '%s'",
            "SELECT * FROM pagewise.changes('secret', '%s')",
            "SET pagewise.as_of = '%s'; SET ROLE clerk",
            "SET ROLE clerk; SET pagewise.as_of = '%s'",
            "SET pagewise.as_of = '%s'; SELECT pg_read_file('x')")) {
      try (DirectSession session = pagewise.open(PostgresServer.DATABASE, "auditor")) {
        assertThat(session.ask(sql.formatted(before)).error()).as(sql).isEqualTo("42501");
      }
    }
  }

  @Test
  void nothingPastTheBoundCanBeReached() {
    try (TestServer bounded =
        TestServer.start(
            live.source().untilLsn(Lsn.parse(lsn)), TestServer.engine(2, 64L << 20, 0))) {
      assertThat(bounded.query("SELECT count(*) FROM pagewise.transactions()").value())
          .isEqualTo("0");
      for (String point : List.of(before, "name:later", time)) {
        assertThat(bounded.query("SET pagewise.as_of = '" + point + "'").error())
            .as(point)
            .isEqualTo("55000");
      }
    }
  }
}
