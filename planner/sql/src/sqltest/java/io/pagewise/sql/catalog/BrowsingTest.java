package io.pagewise.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.Workload;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// Stored views, and the functions and system views that describe a database, on every version.
public class BrowsingTest {
  public static final Workload CATALOG = Workload.load(BrowsingTest.class, "catalog");

  /// The system views whose rows come from the catalogs rather than from a running server.
  private static final String SYSTEM_VIEWS =
      """
      relnamespace = 'information_schema'::regnamespace OR relname IN ('pg_tables', 'pg_views',
      'pg_matviews', 'pg_indexes', 'pg_rules', 'pg_policies', 'pg_sequences', 'pg_roles', 'pg_user',
      'pg_group', 'pg_shadow', 'pg_user_mappings', 'pg_seclabels', 'pg_stats')""";

  @TestFactory
  @Tag("slow")
  Stream<DynamicContainer> catalogFunctions() {
    return onEveryVersion(oracle -> oracle.tests(CATALOG.cases()));
  }

  @TestFactory
  Stream<DynamicContainer> storedViewsGiveTheSameRows() {
    return onEveryVersion(
        oracle ->
            forViews(
                oracle, "relnamespace = 'queried'::regnamespace", view -> "SELECT * FROM " + view));
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicContainer> systemViewsGiveTheSameRows() {
    return onEveryVersion(
        oracle -> forViews(oracle, SYSTEM_VIEWS, view -> "SELECT * FROM " + view));
  }

  @TestFactory
  Stream<DynamicContainer> viewsPrintTheSame() {
    return onEveryVersion(
        oracle ->
            forViews(
                oracle,
                "oid > 16383",
                view ->
                    "SELECT pg_get_viewdef(v), pg_get_viewdef(v, true), pg_get_viewdef(v, 60) FROM CAST('%s' AS regclass) v"
                        .formatted(view)));
  }

  @Test
  void definitionsFollowTheSearchPath() {
    try (Oracle oracle = Oracle.overJdbc(CATALOG.fixture())) {
      oracle.assertSameRows("SET search_path = queried");
      assertThat(oracle.assertSameRows("SELECT pg_get_viewdef('constants')").value())
          .contains("::public.mood");
      oracle.assertSameRows("SELECT pg_get_viewdef(oid, true) FROM pg_class WHERE oid > 16383");
    }
  }

  private static Stream<DynamicContainer> onEveryVersion(
      Function<Oracle, Stream<DynamicTest>> tests) {
    return Postgres.versions().stream()
        .map(
            major ->
                DynamicContainer.dynamicContainer(
                    "on " + major, tests.apply(Oracle.overJdbc(CATALOG.fixture(major)))));
  }

  private static Stream<DynamicTest> forViews(
      Oracle oracle, String condition, UnaryOperator<String> query) {
    Answer views =
        Answer.of(
            oracle.postgres(),
            "SELECT oid::regclass FROM pg_class WHERE relkind = 'v' AND (" + condition + ")");
    assertThat(views.rows()).as(views.message()).isNotEmpty();
    return oracle.tests(
        views.rows().stream()
            .map(List::getFirst)
            .map(view -> new Workload.Case(view, query.apply(view), 0, null, List.of()))
            .toList());
  }
}
