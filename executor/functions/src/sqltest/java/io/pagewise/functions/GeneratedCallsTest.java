package io.pagewise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Postgres;
import io.pagewise.types.system.FunctionKind;
import java.util.List;
import java.util.stream.Gatherers;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Code is generated only for many rows, so a call that does not compile would fail only on large
/// tables. This compiles a call of every strict built-in, and runs it on NULLs.
class GeneratedCallsTest {
  private static final int CALLS_IN_A_QUERY = 8;
  private static final String CALLS =
      """
      SELECT prosrc, format('pg_catalog.%I(%s) IS NULL', proname, string_agg('label::' || name, ', ' ORDER BY place))
      FROM pg_proc p, unnest(proargtypes::oid[]) WITH ORDINALITY a (type, place), pg_type t,
        LATERAL (SELECT CASE
          WHEN typname ~ '^any.*multirange' THEN 'int4multirange'
          WHEN typname ~ '^any.*range' THEN 'int4range'
          WHEN typname ~ '^any(compatible)?array' THEN 'int[]'
          WHEN typname ~ '^any(element|compatible|nonarray)?$' THEN 'int'
          WHEN typtype <> 'p' THEN format_type(type, -1) END) n (name)
      WHERE t.oid = type AND proisstrict AND NOT proretset AND prokind = 'f' AND provariadic = 0
        AND prorettype <> 'void'::regtype AND pronamespace = 'pg_catalog'::regnamespace
      GROUP BY p.oid HAVING count(name) = count(*) ORDER BY p.oid
      """;

  @Test
  @Tag("slow")
  void everyCallCompiles() {
    try (Oracle oracle = Oracle.on(FunctionsTest.fixture(Postgres.latest().major()))) {
      oracle.assertSameRows("SELECT set_config('pagewise.generate_code', 'always', false)");
      List<String> calls =
          Answer.of(oracle.postgres(), CALLS).rows().stream()
              .filter(row -> FunctionListTest.implemented(FunctionKind.FUNCTION, row.getFirst()))
              .map(List::getLast)
              .toList();
      assertThat(calls).hasSizeGreaterThan(1000);
      calls.stream()
          .gather(Gatherers.windowFixed(CALLS_IN_A_QUERY))
          .map(some -> "SELECT " + String.join(", ", some) + " FROM sample WHERE id = 2")
          .forEach(oracle::assertSameRows);
    }
  }
}
