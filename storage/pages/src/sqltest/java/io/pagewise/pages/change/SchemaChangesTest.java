package io.pagewise.pages.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Postgres;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Changes in transactions that also change definitions, and in those that span a backup.
@Tag("slow")
final class SchemaChangesTest {
  private static final String NOISE =
      "CREATE FUNCTION noise(seed int, parts int) RETURNS text LANGUAGE sql AS $$ SELECT string_agg(md5(seed || '/' || n), '') FROM generate_series(1, parts) n $$;";

  static List<Integer> versions() {
    return Postgres.versions();
  }

  @ParameterizedTest
  @MethodSource("versions")
  void rowsReadUnderTheDefinitionOfTheirMoment(int major) {
    try (var live = new ArchivingServer(Postgres.version(major))) {
      live.server().psql(NOISE + AuditLog.SETUP);
      live.takeBackup();
      Map<Long, String> steps = new LinkedHashMap<>();
      for (String line :
          ClassPathText.text(getClass(), "schema-changes.txt").lines().skip(1).toList()) {
        steps.put(live.commit(line.substring(line.indexOf('|') + 1)), line);
      }
      live.server().psql("VACUUM FULL; VACUUM FREEZE; BEGIN; DROP TABLE wide; ROLLBACK");
      long last = live.commit("UPDATE renamed SET n = 0");
      steps.put(last, "renamed - 0/5/0 |");
      try (TestServer pagewise = live.serve()) {
        Map<Long, String> found = new HashMap<>();
        Answer summary =
            pagewise.query(
                "SELECT xid, format('%s %s %s/%s/%s', table_name, coalesce(ddl, '-'), inserted, updated, deleted) FROM pagewise.transactions() WHERE table_name <> 'log'");
        assertThat(summary.error()).as(summary.message()).isNull();
        summary
            .rows()
            .forEach(row -> found.merge(Long.parseLong(row.get(0)), row.get(1), String::concat));
        steps.forEach(
            (xid, line) ->
                assertThat(found.getOrDefault(xid, ""))
                    .as(line)
                    .isEqualTo(line.substring(0, line.indexOf('|')).strip()));
        assertThat(steps.keySet()).containsAll(found.keySet());
        for (String table : List.of("t", "brief", "wide")) {
          AuditLog.assertSame(
              AuditLog.decoded(pagewise, table),
              AuditLog.logged(live.server(), table, "true"),
              table);
        }
        assertThat(AuditLog.decoded(pagewise, "renamed").values())
            .extracting(List::size)
            .containsExactly(5, 5);
        assertThat(AuditLog.decoded(pagewise, "copied").values())
            .extracting(List::size)
            .containsExactly(5);
      }
    }
  }

  @Test
  void aTransactionThatSpansTheBackupIsReadFromItsRows() {
    try (var live = new ArchivingServer(Postgres.latest())) {
      live.server()
          .psql(
              NOISE
                  + """
          CREATE TABLE t AS SELECT n AS id, noise(n, 100 * (n % 3)) AS body FROM generate_series(1, 500) n;
          CREATE TABLE emptied AS SELECT 1 AS n;
          """
                  + AuditLog.SETUP
                  + """
          VACUUM;
          BEGIN; DELETE FROM t WHERE id < 4; UPDATE t SET id = -id WHERE id IN (5, 6); UPDATE t SET body = 'x' WHERE id = -5;
          SAVEPOINT a; DELETE FROM t; ROLLBACK TO a; SAVEPOINT b; INSERT INTO t VALUES (0, noise(0, 300)); UPDATE t SET id = 900 WHERE id = 0;
          PREPARE TRANSACTION 'rows';
          BEGIN; TRUNCATE emptied; PREPARE TRANSACTION 'truncate';
          """);
      live.takeBackup();
      live.server().psql("COMMIT PREPARED 'rows'; VACUUM t; COMMIT PREPARED 'truncate'");
      try (TestServer pagewise = live.serve()) {
        String sql = "SELECT op, old, new FROM pagewise.changes('t')";
        live.server()
            .query("SELECT op, old, new FROM log WHERE tbl = 't'")
            .assertSame(pagewise.query(sql), sql);
        assertThat(
                pagewise
                    .query(
                        "SELECT string_agg(concat(old -> 'id', '>', new -> 'id'), ' ') FROM pagewise.changes('t')")
                    .value())
            .isEqualTo("1> 2> 3> 5>-5 -5>-5 6>-6 >0 0>900");
        Answer all = pagewise.query("SELECT * FROM pagewise.transactions()");
        assertThat(all.error()).isEqualTo("55000");
        assertThat(all.message())
            .contains("WAL record at", "began before the backup", "public.emptied");
        String until = all.message().replaceFirst("(?s).*End the range at (\\S+),.*", "$1");
        assertThat(
                pagewise
                    .query(
                        "SELECT (inserted, updated, deleted)::text FROM pagewise.transactions(until => '"
                            + until
                            + "') WHERE table_name = 't'")
                    .value())
            .isEqualTo("(1,4,3)");
      }
    }
  }
}
