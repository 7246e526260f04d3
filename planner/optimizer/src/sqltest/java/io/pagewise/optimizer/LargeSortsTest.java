package io.pagewise.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Fixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Sorts that are large enough for a bound from a sample, a merge on several threads, or
/// approximate keys.
class LargeSortsTest {
  private static final Fixture FIXTURE =
      Fixture.named("large-sorts")
          .sql(
              """
              CREATE TABLE t AS
              SELECT id, nullif(hashint4(id) % 5000, 7) AS n, CASE WHEN id > 399990 THEN id END AS late,
                CASE id WHEN 300001 THEN 'NaN' WHEN 300002 THEN '-Infinity' ELSE hashint4(-id) / 100.0 END AS amount,
                timestamp '2020-01-01' + id % 1000 * interval '1 hour' AS at, id % 3 AS kind
              FROM generate_series(1, 400000) id;
              VACUUM ANALYZE;""")
          .build();

  private final Oracle oracle = Oracle.on(FIXTURE);

  @AfterEach
  void disconnect() {
    oracle.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n",
        "n DESC",
        "n DESC NULLS LAST",
        "late",
        "late DESC NULLS LAST",
        "amount",
        "amount DESC",
        "at DESC"
      })
  void aBoundFromASampleLosesNoRow(String order) {
    String sql = "SELECT * FROM t WHERE kind <> 5 ORDER BY " + order + ", id LIMIT 90 OFFSET 5";
    assertThat(oracle.explain(sql)).contains("InitPlan");
    oracle.assertSameRows(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE kind = 1 ORDER BY n DESC, id OFFSET 120000",
        "SELECT kind FROM t ORDER BY kind OFFSET 133330 LIMIT 30000",
        "SELECT percentile_disc('{0,0.3,0.5,1}'::float8[]) WITHIN GROUP (ORDER BY n * interval '7 hours' DESC) FROM t WHERE kind = 0",
        "SELECT id FROM t WHERE kind = 2 ORDER BY make_interval(0, id % 5 - 2, 0, id % 61 - 30, id % 49), id DESC OFFSET 130000",
        "SELECT id FROM t WHERE id < 9000 ORDER BY make_interval(id % 7 * 99999 - 299999, 0, 0, n % 3) DESC, id",
        "SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY at - '2020-02-01'), avg(at - '2020-01-01') FROM t",
        "SELECT md5(array_agg(id ORDER BY n * interval '1 day' NULLS FIRST, id DESC)::text), md5(array_agg(DISTINCT n / 7.0)::text) FROM t WHERE id < 9000"
      })
  void sortsAsPostgresDoes(String sql) {
    oracle.assertSameRows(sql);
  }
}
