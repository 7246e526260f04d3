package io.pagewise.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.PlanCounters;
import io.pagewise.testkit.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Queries that need only the first few entries of an index, once or for each row of a table.
class FirstEntriesTest {
  private static final Fixture FIXTURE =
      Fixture.named("lateral-limits")
          .sql(
              """
              CREATE TABLE owner AS SELECT id, nullif(md5(id::text), md5('7'))::uuid AS key FROM generate_series(0, 320) id;
              CREATE TABLE item AS SELECT md5((id % 300)::text)::uuid AS key, id, 'note ' || id AS note FROM generate_series(1, 60000) id;
              CREATE INDEX ON item (key DESC, id);
              VACUUM ANALYZE;
              DELETE FROM item WHERE id % 7 = 0 OR id % 300 = 11 AND id > 400;
              """)
          .build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM item WHERE key = o.key ORDER BY id DESC LIMIT 2",
        "SELECT note, id * 2 FROM item WHERE key = o.key ORDER BY id LIMIT 40",
        "SELECT id FROM item WHERE key = o.key AND id > o.id * 180 ORDER BY id LIMIT 1",
        "SELECT id FROM item WHERE key = o.key AND note LIKE '%77%' ORDER BY id LIMIT 3",
        "SELECT id FROM item WHERE key < o.key ORDER BY key DESC, id LIMIT 1500",
        "SELECT id + o.id FROM item WHERE key = o.key AND id % 9 <> o.id % 9 ORDER BY id LIMIT 3",
        "SELECT id FROM item WHERE key = o.key ORDER BY id LIMIT o.id % 3",
        "SELECT id FROM item WHERE key = o.key ORDER BY id OFFSET 2 LIMIT 2",
        "SELECT id FROM item WHERE key = o.key ORDER BY id LIMIT 0"
      })
  void lateralJoinsGiveWhatPostgresGives(String inner) {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      for (String join :
          new String[] {
            "JOIN LATERAL (%s) i ON true", "LEFT JOIN LATERAL (%s) i ON o.id < length(i::text) * 30"
          }) {
        oracle.assertSameRows(
            "SELECT o.id, count(*), min(i::text), max(i::text) FROM owner o "
                + join.formatted(inner)
                + " GROUP BY 1");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, (SELECT note FROM item WHERE key = o.key ORDER BY id DESC LIMIT 1) FROM owner o",
        "SELECT id, (SELECT id FROM item WHERE key = o.key ORDER BY id LIMIT 2) FROM owner o",
        "SELECT id, ARRAY(SELECT id + 1 FROM item WHERE key = o.key ORDER BY id LIMIT 3) FROM owner o",
        "SELECT n, (SELECT (SELECT id FROM item WHERE key = o.key ORDER BY id LIMIT 1) FROM owner o WHERE id > n LIMIT 1) FROM generate_series(1, 30) n"
      })
  void subqueriesGiveWhatPostgresGives(String sql) {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      oracle.assertSame(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT key, count(*), max(note), string_agg(note, ',' ORDER BY id DESC), count(DISTINCT id % 5) FROM item GROUP BY 1 ORDER BY 1 DESC LIMIT 7",
        "SELECT sum(id), key FROM item GROUP BY key HAVING min(id) > 100 ORDER BY key OFFSET 2 LIMIT 3",
        "SELECT id, key, count(*) FROM item GROUP BY id, key ORDER BY key DESC, id LIMIT 2100",
        "SELECT DISTINCT key FROM item WHERE key > md5('1')::uuid ORDER BY 1 LIMIT 5",
        "SELECT key, count(*) FROM item WHERE key > 'ffffffff-ffff-ffff-ffff-ffffffffffff' GROUP BY 1 ORDER BY 1 LIMIT 1",
        "SELECT DISTINCT ON (key) key, note FROM item ORDER BY key DESC, id LIMIT 4"
      })
  void theFirstGroupsNeedOnlyTheStartOfAnIndex(String sql) {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      oracle.assertSameRows(sql);
      assertThat(PlanCounters.of(oracle, sql, "Heap Fetches")).isLessThan(6000);
    }
  }

  @Test
  void fetchesLittleMoreThanTheLimit() {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      String sql =
          "SELECT max(note) FROM owner o, LATERAL (SELECT note FROM item WHERE key = o.key ORDER BY id LIMIT 1) i";
      assertThat(PlanCounters.of(oracle, sql, "Heap Fetches")).isBetween(299L, 900L);
      sql =
          "SELECT max((SELECT note FROM item WHERE key = o.key ORDER BY id LIMIT 1)) FROM owner o";
      assertThat(PlanCounters.of(oracle, sql, "Heap Fetches")).isBetween(299L, 900L);
    }
  }
}
