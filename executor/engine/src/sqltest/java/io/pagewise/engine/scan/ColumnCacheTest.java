package io.pagewise.engine.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.harness.PlanCounters;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Fixture;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// What the column cache keeps, by the counters of EXPLAIN ANALYZE.
class ColumnCacheTest {
  private static final Fixture FIXTURE =
      Fixture.named("cached")
          .sql(
              """
              CREATE TABLE small AS SELECT g AS id, g % 7 AS k FROM generate_series(1, 100000) g;
              CREATE TABLE large AS SELECT g AS id, md5(g::text) AS digest FROM generate_series(1, 400000) g;
              CREATE TABLE post (id int, title text, note text, body text);
              ALTER TABLE post ALTER note SET STORAGE EXTERNAL, ALTER body SET STORAGE EXTERNAL;
              INSERT INTO post SELECT g, 't' || g, repeat('n', CASE WHEN g % 100 = 0 THEN 9000 ELSE 9 END), repeat('b', 3000)
              FROM generate_series(1, 3000) g;
              VACUUM ANALYZE;
              """)
          .build();

  private static final String SMALL = "SELECT sum(id), max(k) FROM small";
  private static final String LARGE = "SELECT sum(id), max(digest) FROM large";

  @Test
  void aColumnIsKeptFromItsSecondScanOn() {
    with(
        256,
        64,
        oracle -> {
          assertThat(PlanCounters.of(oracle, SMALL, "Pages Read")).isPositive();
          oracle.assertSameRows(SMALL);
          assertThat(PlanCounters.of(oracle, SMALL, "Pages Read")).isZero();
          assertThat(
                  PlanCounters.of(
                      oracle, "SELECT max(k) FROM small WHERE id < 10", "Cached Chunks Skipped"))
              .isPositive();
        });
  }

  @Test
  void aScanLargerThanTheCacheDisplacesNothingInUse() {
    with(
        256,
        4,
        oracle -> {
          oracle.assertSameRows(SMALL);
          for (int round = 0; round < 3; round++) {
            oracle.assertSameRows(SMALL);
            oracle.assertSameRows(LARGE);
          }
          assertThat(PlanCounters.of(oracle, SMALL, "Pages Read")).isZero();
          assertThat(PlanCounters.of(oracle, LARGE, "Pages Read")).isPositive();
          assertThat(PlanCounters.of(oracle, LARGE, "Cached Chunks Scanned")).isPositive();
        });
  }

  @Test
  @Tag("slow")
  void itGivesWayToAQuery() {
    with(
        30,
        30,
        oracle -> {
          for (int round = 0; round < 3; round++) {
            oracle.assertSameRows(LARGE);
          }
          assertThat(PlanCounters.of(oracle, LARGE, "Pages Read")).isZero();
          oracle.assertSameRows(
              "SELECT count(*) FROM (SELECT DISTINCT md5(n::text) FROM generate_series(1, 600000) n) d");
          assertThat(PlanCounters.of(oracle, LARGE, "Pages Read")).isPositive();
        });
  }

  @Test
  void onlyAColumnWithMuchInToastIsReadFromPages() {
    String few = "SELECT max(title), sum(length(note)) FROM post";
    String many = "SELECT max(title), sum(length(body)) FROM post WHERE id % 1000 = 0";
    with(
        256,
        64,
        oracle -> {
          for (String sql : List.of(many, many, many, few, few)) {
            oracle.assertSameRows(sql);
          }
          assertThat(PlanCounters.of(oracle, few, "Pages Read")).isZero();
          assertThat(PlanCounters.of(oracle, many, "Pages Read")).isPositive();
        });
  }

  @Test
  void sizeZeroTurnsItOff() {
    with(
        256,
        0,
        oracle -> {
          oracle.assertSameRows(SMALL);
          oracle.assertSameRows(SMALL);
          assertThat(PlanCounters.of(oracle, SMALL, "Pages Read"))
              .isEqualTo(
                  Long.parseLong(
                      FIXTURE.oracle().query("SELECT pg_relation_size('small') / 8192").value()));
        });
  }

  private static void with(long memoryMegabytes, long cacheMegabytes, Consumer<Oracle> test) {
    try (var server =
            TestServer.start(
                SourceOptions.of(FIXTURE.directory()),
                TestServer.engine(2, memoryMegabytes << 20, cacheMegabytes << 20));
        var oracle = new Oracle(FIXTURE.oracle().connect(), server.open())) {
      test.accept(oracle);
    }
  }
}
