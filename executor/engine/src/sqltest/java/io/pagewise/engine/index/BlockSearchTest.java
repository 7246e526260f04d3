package io.pagewise.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.PlanCounters;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.page.Page;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Scans of only those blocks that BRIN, GIN, several B-trees or `ctid` leave.
@Tag("slow")
class BlockSearchTest {
  private static final Fixture FIXTURE =
      Fixture.named("block-searches").initdb("--no-data-checksums").sql(text("blocks.sql")).build();
  private static final String SELECT = "SELECT count(*), sum(id), min(name) FROM ";

  @TestFactory
  Stream<DynamicTest> findsWhatPostgresFinds() {
    Oracle oracle = Oracle.on(FIXTURE);
    Stream<String> contained =
        Stream.concat(
                text("documents.txt").lines(),
                Stream.of("{\"%s\": \"%s\"}".formatted("ké".repeat(70), "v".repeat(200))))
            .flatMap(
                value ->
                    Stream.of("doc", "paths")
                        .map(column -> "log WHERE %s @> '%s'".formatted(column, value)));
    return Stream.concat(text("searches.txt").lines(), contained)
        .map(
            from ->
                dynamicTest(
                    from,
                    () -> {
                      oracle.assertSameRows(SELECT + from);
                      assertThat(oracle.explain(SELECT + from)).contains("Bitmap Heap Scan");
                    }))
        .onClose(oracle::close);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "ctid >= '(10,3)' AND ctid < '(12,1)'; 3",
        "ctid = '(7,2)'; 1",
        "ctid IN ('(7,2)', '(900,1)', '(99999,1)'); 2",
        "ctid > '(4294967295,0)'; 0",
        "a = 5 OR b = 7; 20"
      })
  void readsFewBlocks(String condition, int most) {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      oracle.assertSameRows(SELECT + "log WHERE " + condition);
      assertThat(PlanCounters.of(oracle, SELECT + "log WHERE " + condition, "Pages Read"))
          .isLessThanOrEqualTo(most);
    }
  }

  @Test
  void settingsTurnSearchesOff() {
    try (Oracle oracle = Oracle.on(FIXTURE)) {
      oracle.assertSame("SET enable_bitmapscan = off");
      oracle.assertSame("SET enable_tidscan = off");
      assertThat(oracle.explain(SELECT + "log WHERE tags @> '{T1}' AND ctid < '(9,1)'"))
          .contains("Seq Scan");
    }
  }

  @Test
  void anIndexThatWalTouchedHidesNoRows() {
    try (var source =
        ArchivingServer.after(
            """
            CREATE TABLE log AS SELECT id, id AS n, ARRAY[id] AS tags, repeat('x', 200) AS name FROM generate_series(1, 20000) id;
            CREATE INDEX ON log USING brin (n) WITH (pages_per_range = 2);
            CREATE INDEX ON log USING gin (tags) WITH (fastupdate = off);
            DELETE FROM log WHERE id < 500;
            VACUUM ANALYZE log;
            """)) {
      long earlier = source.commit("CREATE TABLE other ()");
      source.commit(
          """
          INSERT INTO log VALUES (-1, 7000, '{7000}', 'late');
          CREATE TABLE later AS TABLE log;
          CREATE INDEX ON later USING brin (n) WITH (pages_per_range = 2);
          CREATE INDEX ON later USING gin (tags);
          ANALYZE later
          """);
      try (var server = source.serve();
          var oracle = new Oracle(source.server().connect(), server.open())) {
        oracle.assertSame("SET enable_seqscan = off");
        List<String> conditions = List.of(" WHERE n = 7000", " WHERE tags @> '{7000}'");
        for (String condition : conditions) {
          oracle.assertSameRows(SELECT + "log" + condition);
          oracle.assertSameRows(SELECT + "later" + condition);
        }
        assertThat(oracle.ask("SET pagewise.as_of = 'before:" + earlier + "'").error()).isNull();
        for (String condition : conditions) {
          assertThat(oracle.explain(SELECT + "log" + condition)).contains("Bitmap Heap Scan");
        }
      }
    }
  }

  /// Without checksums, damage that leaves a page well formed cannot be seen.
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "log_brin; at = '2025-01-02 00:01Z' AND name > ''",
        "log_arrays; tags && '{all,T9}'"
      })
  void damageIsNamedAndNeverCrashes(String index, String condition) throws IOException {
    Path directory = FIXTURE.copy();
    Path file =
        directory.resolve(
            FIXTURE.oracle().query("SELECT pg_relation_filepath('" + index + "')").value());
    byte[] whole = Files.readAllBytes(file);
    var random = new Random(18);
    int failures = 0;
    for (int round = 0; round < 12; round++) {
      byte[] damaged = whole.clone();
      for (int page = random.nextInt(3) * Page.SIZE; page < whole.length; page += Page.SIZE) {
        for (int i = 0; i < 20 << round / 2; i++) {
          damaged[page + random.nextInt(Page.HEADER_SIZE, Page.SIZE)] = (byte) random.nextInt();
        }
      }
      Files.write(file, damaged);
      try (var server = TestServer.start(directory)) {
        Answer answer = server.query(SELECT + "log WHERE " + condition);
        if (answer.error() != null) {
          failures++;
          assertThat(answer.error()).as(answer.message()).isEqualTo("XX002");
          assertThat(answer.message()).contains(index, "enable_indexscan");
        }
      }
    }
    assertThat(failures).isPositive();
  }

  private static String text(String resource) {
    return ClassPathText.text(BlockSearchTest.class, resource);
  }
}
