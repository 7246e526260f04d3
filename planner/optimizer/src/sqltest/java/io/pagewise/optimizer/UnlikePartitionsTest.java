package io.pagewise.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Fixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Tables whose partitions or heirs have indexes of their own.
class UnlikePartitionsTest {
  private static final Fixture FIXTURE =
      Fixture.named("unlike-partitions")
          .sql(
              """
              CREATE TABLE sale (id int, code int, shop int, note text, tags int[]) PARTITION BY RANGE (id);
              SELECT format('CREATE TABLE sale_%s PARTITION OF sale FOR VALUES FROM (%s) TO (%s)', p, p * 30000, p * 30000 + 30000)
              FROM generate_series(0, 3) p \\gexec
              CREATE TABLE sale_4 (tags int[], note text, shop int, code int, id int);
              ALTER TABLE sale ATTACH PARTITION sale_4 FOR VALUES FROM (120000) TO (150000);
              CREATE TABLE sale_5 PARTITION OF sale DEFAULT PARTITION BY HASH (shop);
              CREATE TABLE sale_5a PARTITION OF sale_5 FOR VALUES WITH (MODULUS 2, REMAINDER 0);
              CREATE TABLE sale_5b PARTITION OF sale_5 FOR VALUES WITH (MODULUS 2, REMAINDER 1);
              INSERT INTO sale SELECT g, g * 7919 % 20011, g * 31 % 9973, 'N' || g % 15013, ARRAY[g % 7001] FROM generate_series(0, 179999) g;
              SELECT format('CREATE INDEX ON sale_%s (shop)', p) FROM generate_series(0, 5) p \\gexec
              CREATE INDEX ON sale_0 (code);
              CREATE INDEX ON sale_2 (code);
              CREATE INDEX ON sale_4 (code);
              CREATE INDEX ON sale_5 (code DESC);
              CREATE INDEX ON sale_1 (lower(note));
              CREATE INDEX ON sale_3 (upper(note));
              CREATE INDEX ON sale_1 (code) WHERE shop < 5000;
              CREATE INDEX ON sale_3 (code) WHERE shop > 5000;
              CREATE INDEX ON sale_5b USING gin (tags);
              CREATE TABLE twin (LIKE sale) PARTITION BY RANGE (id);
              SELECT format('CREATE TABLE twin_%s PARTITION OF twin FOR VALUES FROM (%s) TO (%s)', p, p * 30000, p * 30000 + 30000)
              FROM generate_series(0, 4) p \\gexec
              CREATE TABLE twin_5 PARTITION OF twin DEFAULT;
              INSERT INTO twin SELECT * FROM sale;

              CREATE TABLE old (id int, code int);
              CREATE TABLE old_a (extra text) INHERITS (old);
              CREATE TABLE old_b () INHERITS (old);
              INSERT INTO old VALUES (0, 77);
              INSERT INTO old_a SELECT id, code FROM sale WHERE id < 90000;
              INSERT INTO old_b SELECT id, code FROM sale WHERE id >= 90000;
              CREATE INDEX ON old_a (code);
              CREATE INDEX ON old_b (code);

              CREATE TABLE many (LIKE old) PARTITION BY HASH (id);
              SELECT format('CREATE TABLE many_%1$s PARTITION OF many FOR VALUES WITH (MODULUS 20, REMAINDER %1$s)', p),
                format('CREATE INDEX ON many_%1$s (code) WHERE code > -%1$s', p) FROM generate_series(0, 19) p \\gexec
              INSERT INTO many SELECT * FROM old;

              SELECT format('CREATE TABLE %s (day int, shop int, n int) PARTITION BY RANGE (day)', t) FROM unnest('{sold,paid,counted}'::text[]) t \\gexec
              SELECT format('CREATE TABLE %1$s_%2$s PARTITION OF %1$s FOR VALUES FROM (%2$s) TO (%3$s) PARTITION BY HASH (shop)', t, d, d + step)
              FROM (VALUES ('sold', 4), ('paid', 4), ('counted', 6)) v (t, step), generate_series(0, 11, step) d \\gexec
              SELECT format('CREATE TABLE %1$s_%2$s PARTITION OF %1$s FOR VALUES WITH (MODULUS 4, REMAINDER %2$s)', relname, p)
              FROM pg_class, generate_series(0, 3) p WHERE relname ~ '^(sold|paid|counted)_' \\gexec
              SELECT format('INSERT INTO %s SELECT g %% 12, nullif(g %% %s, 0), g FROM generate_series(1, 900) g', t, 30 + length(t))
              FROM unnest('{sold,paid,counted}'::text[]) t \\gexec
              VACUUM ANALYZE;
              """)
          .build();

  private final PlanAssertions plans = new PlanAssertions(Oracle.on(FIXTURE));

  @AfterEach
  void disconnect() {
    plans.oracle().close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM sale WHERE code = 77; sale_0_code_idx; sale_5a_code_idx
          SELECT * FROM sale WHERE code < 77 AND shop + 0 > 3 AND id >= 60000; sale_2_code_idx; Seq Scan
          SELECT * FROM sale WHERE code = 77 AND id > (SELECT 100000); sale_0_code_idx; Seq Scan
          SELECT * FROM sale WHERE code BETWEEN 7 AND 20 AND shop < 4000; sale_1_code_idx; Partitions: 3 of 7
          SELECT * FROM sale WHERE lower(note) = 'n77'; sale_1_lower_idx; Seq Scan
          SELECT * FROM sale WHERE tags @> '{77}'; sale_5b_tags_idx; Seq Scan
          SELECT * FROM sale WHERE shop = 77; sale_0_shop_idx; 6 scanned
          SELECT code FROM sale ORDER BY code LIMIT 30; sale_0_code_idx; Backward
          SELECT code FROM sale WHERE id >= 120000 ORDER BY code DESC LIMIT 1; sale_4_code_idx; sale_5a_code_idx
          SELECT s.* FROM (VALUES (5), (6)) v (n) JOIN sale s ON s.shop = v.n; sale_0_shop_idx; 7 scanned
          SELECT n, (SELECT max(id) FROM sale WHERE code = n AND id < n * 40000) FROM generate_series(1, 5) n; sale_0_code_idx; Append
          SELECT * FROM old WHERE code = 77; old_a_code_idx; Tables: 2 of 3
          SELECT * FROM many WHERE code = 77; _code_idx; Partitions: 5 of 20
          """)
  void eachGroupIsReadInItsOwnWay(String sql, String one, String other) {
    assertThat(plans.plan(sql)).contains(one, other);
  }

  @Test
  void slicesOfAJoinReadEachPartitionOnce() {
    plans.set("pagewise.partition_slice_rows = 1");
    assertThat(
            plans.plan(
                "SELECT count(*), sum(t.shop) FROM sale s JOIN twin t USING (id) WHERE s.code < 60"))
        .contains("Partition-wise Append", "sale_0_code_idx");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT sum(s.n * p.n) FROM sold s JOIN paid p USING (day, shop); 12
          SELECT count(*), sum(p.n) FROM sold s FULL JOIN paid p USING (day, shop); 12
          SELECT sum(s.n * p.n) FROM sold s JOIN paid p USING (day); 3
          SELECT sum(s.n * c.n) FROM sold s LEFT JOIN counted c USING (shop) WHERE s.day > 3; 4
          SELECT sum(c.n) FROM sold s JOIN paid p USING (day, shop) JOIN counted c USING (day, shop); 4
          SELECT shop, count(DISTINCT n) FROM sold GROUP BY shop; 4
          """)
  void tablesAreMatchedAtEveryLevel(String sql, int slices) {
    plans.set("pagewise.partition_slice_rows = 1");
    assertThat(plans.plan(sql)).contains("Slices: " + slices + "\n");
  }

  @Test
  void groupsThatGainNothingStayOneScan() {
    assertThat(plans.plan("SELECT count(*) FROM sale WHERE note LIKE '%7%'"))
        .doesNotContain("Append");
  }
}
