package io.pagewise.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.PlanCounters;
import io.pagewise.testkit.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The first few entries of an index, for each row of another table.
class LateralLimitTest {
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
  void givesWhatPostgresGives(String inner) {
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

  @Test
  void fetchesLittleMoreThanTheLimit() {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      String sql =
          "SELECT max(note) FROM owner o, LATERAL (SELECT note FROM item WHERE key = o.key ORDER BY id LIMIT 1) i";
      assertThat(PlanCounters.of(oracle, sql, "Heap Fetches")).isBetween(299L, 900L);
    }
  }
}
