package io.pagewise.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Postgres;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Types that mostly the catalogs hold, and types that Pagewise cannot decode.
class CatalogTypesTest {
  private static final String SETUP =
      """
      CREATE EXTENSION seg;
      CREATE TYPE tagged AS (id int, tags seg);
      CREATE TABLE things (id int, tags seg, many seg[], pair tagged, note text);
      INSERT INTO things SELECT n, '1..2', '{1..2}', ROW(n, NULL)::public.tagged, repeat('n', n % 7) FROM generate_series(1, 50) n;
      CREATE STATISTICS shape ON id, note FROM things;
      CREATE ROLE "a reader";
      GRANT SELECT, UPDATE ON things TO "a reader" WITH GRANT OPTION;
      CREATE TYPE grown AS (a int, b text);
      CREATE TABLE aged (g grown, big text);
      INSERT INTO aged VALUES (ROW(1, 'one'), repeat('compressed ', 900));
      ALTER TYPE grown ADD ATTRIBUTE c date;
      INSERT INTO aged SELECT ROW(2, big, '2020-02-02')::grown, '' FROM aged;
      ANALYZE;
      """;

  static List<Integer> versions() {
    return Postgres.versions();
  }

  private static Oracle oracle(int major) {
    return Oracle.on(Fixture.named("catalog-types").version(major).sql(SETUP).build());
  }

  @ParameterizedTest
  @MethodSource("versions")
  void readsTheCatalogs(int major) {
    try (Oracle oracle = oracle(major)) {
      for (String catalog :
          List.of(
              "pg_type",
              "pg_proc",
              "pg_operator",
              "pg_aggregate",
              "pg_index",
              "pg_init_privs",
              "pg_statistic_ext",
              "pg_statistic_ext_data",
              "aged")) {
        assertThat(oracle.assertSameRows("SELECT * FROM " + catalog).rows()).isNotEmpty();
      }
      oracle.assertSameRows(
          "SELECT oid::regclass, relacl, reltype::regtype, relowner::regrole, relnamespace::regnamespace, relfrozenxid, ctid FROM pg_class");
      oracle.assertSameRows(
          "SELECT oid::regprocedure, oid::regprocedure::text::regprocedure::oid FROM pg_proc");
      oracle.assertSameRows(
          "SELECT oid::regoper, oid::regoperator, oid::regoperator::text::regoperator::oid FROM pg_operator");
      oracle.assertSameRows("SELECT '\\101'::\"char\", 'é'::\"char\"");
      oracle.assertSameRows("SELECT oid::regtype::text::regtype::oid FROM pg_type");
    }
  }

  @Test
  void anUnknownTypeFailsOnlyAQueryThatReadsIt() {
    try (Oracle oracle = oracle(Postgres.latest().major())) {
      oracle.assertSameRows("SELECT id, pair, note FROM things");
      for (String column : List.of("tags", "many")) {
        Answer answer = oracle.ask("SELECT " + column + " FROM things");
        assertThat(answer.error()).isEqualTo("0A000");
        assertThat(answer.message()).contains(column, "seg");
      }
    }
  }
}
