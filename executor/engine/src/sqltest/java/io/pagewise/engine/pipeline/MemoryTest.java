package io.pagewise.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.EngineOptions;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What `--memory` promises: a bound, a clear error, and nothing left behind.
@Tag("slow")
class MemoryTest {
  private static final long MEGABYTE = 1 << 20;
  private static final String ENDLESS_SORT =
      "WITH RECURSIVE n(x) AS (SELECT id FROM facts UNION ALL SELECT x FROM n) SELECT x FROM n ORDER BY 1";
  private static final String EVERY_OPERATOR =
      """
      WITH s AS MATERIALIZED (SELECT id, label, bucket, price FROM facts WHERE id < 20000)
      SELECT DISTINCT ON (a.bucket) a.bucket, count(DISTINCT b.label), rank() OVER (ORDER BY sum(b.price))
      FROM s a FULL JOIN s b ON a.label = b.label
      WHERE a.id NOT IN (SELECT pair FROM buckets)
      GROUP BY ROLLUP (a.bucket) ORDER BY 1, 2
      """;

  @Test
  void stateThatCannotSpillFailsAndTheServerLivesOn() {
    try (TestServer server = Cases.serve(2, 8 * MEGABYTE, 0)) {
      Answer answer =
          server.query("SELECT array_agg(label || n) FROM facts, generate_series(1, 9) n");
      assertThat(answer.error()).isEqualTo("53200");
      assertThat(answer.message()).contains("--memory");
      Cases.assertSame(server, "SELECT flag, count(*) FROM facts GROUP BY flag");
    }
  }

  /// Each limit makes another allocation the one that fails.
  @Test
  void runningOutAtAnyPointLeaksNothing() {
    Set<Optional<String>> outcomes = new HashSet<>();
    for (long limit = 16 << 10; limit < 16 * MEGABYTE; limit += limit / 3) {
      try (TestServer server = Cases.serve(2, limit, limit / 2)) {
        Answer answer = server.query(EVERY_OPERATOR);
        if (answer.error() == null) {
          Cases.expected(EVERY_OPERATOR).assertSame(answer, EVERY_OPERATOR);
        }
        outcomes.add(Optional.ofNullable(answer.error()));
        Cases.assertReleased(server);
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder(Optional.empty(), Optional.of("53200"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ENDLESS_SORT,
        "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n",
        "SELECT count(*) FROM facts a JOIN facts b ON a.id + b.id < 0",
        "SELECT a.id, b.id, count(*) FROM facts a JOIN facts b USING (flag) GROUP BY 1, 2 HAVING count(*) > 1",
        "SELECT max(n) FROM (SELECT length(string_agg(label, '') OVER (ORDER BY id ROWS 90000 PRECEDING)) n FROM facts) w",
        "SELECT count(*) FROM facts a WHERE id < ALL (SELECT -id FROM facts) OR id > ANY (SELECT id + 900000 FROM facts)"
      })
  void cancellingReleasesMemoryAndFiles(String endless) throws SQLException {
    try (TestServer server = Cases.serve(2, 48 * MEGABYTE, 0);
        Connection connection = server.connect()) {
      Answer.of(connection, "SET statement_timeout = 700");
      assertThat(Answer.of(connection, endless).error()).isEqualTo("57014");
      Cases.assertReleased(server);
      assertThat(server.instance().engine().options().tempDirectory()).isEmptyDirectory();
    }
  }

  @Test
  void theColumnCacheGivesWay() {
    try (TestServer server = Cases.serve(1, 16 * MEGABYTE, 16 * MEGABYTE)) {
      BufferAllocator cache = server.instance().engine().memory().cacheAllocator();
      String everyColumn = "SELECT count(*) FROM facts WHERE length(facts::text) = 0";
      Cases.assertSame(server, everyColumn);
      Cases.assertSame(server, everyColumn);
      long cached = cache.getAllocatedMemory();
      Cases.assertSame(server, "SELECT count(DISTINCT -x * 977) FROM generate_series(1, 400000) x");
      assertThat(cache.getAllocatedMemory()).isLessThan(cached);
    }
  }

  @Test
  void anUnusableTemporaryDirectoryIsNamed() throws IOException {
    Path file = Files.createFile(Folders.scratch("spill").resolve("a-file"));
    SourceOptions source = SourceOptions.of(Cases.FIXTURE.directory());
    try (TestServer server =
        TestServer.start(source, new EngineOptions(2, 8 * MEGABYTE, 0, file))) {
      Answer answer = server.query(ENDLESS_SORT);
      assertThat(answer.error()).isEqualTo("58030");
      assertThat(answer.message()).contains("a-file", "--temp-dir");
      Cases.assertReleased(server);
    }
  }

  @Test
  void scansIntoFewGroupsNeedLittleMemory() {
    try (TestServer server = Cases.serve(2, 512 * MEGABYTE, 0)) {
      Cases.assertSame(
          server,
          "SELECT flag, small, sum(price * (1 - ragged)), avg(price), count(*) FROM facts GROUP BY 1, 2");
      assertThat(server.instance().engine().memory().peakQueryBytes()).isBetween(1L, 2 * MEGABYTE);
    }
  }

  @Test
  void limitStopsTheScan() {
    try (Oracle oracle = Oracle.on(Cases.FIXTURE)) {
      Matcher pages =
          Pattern.compile("Pages Read: (\\d+)")
              .matcher(oracle.explain("ANALYZE SELECT label FROM facts LIMIT 5"));
      assertThat(pages.find()).isTrue();
      assertThat(Integer.parseInt(pages.group(1))).isLessThan(200);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*), sum(c) FROM (SELECT count(*) c FROM facts a JOIN facts b USING (wide) GROUP BY b.label) g",
        "SELECT id, label FROM facts ORDER BY wide, id OFFSET 199990",
        "SELECT sum(r) FROM (SELECT rank() OVER (PARTITION BY label ORDER BY wide) r FROM facts) w",
        "SELECT count(DISTINCT label), count(DISTINCT wide) FROM facts",
        "SELECT sum(cardinality(a)) FROM (SELECT array_agg(label) a FROM facts GROUP BY id / 4) g"
      })
  void queriesThatRunTogetherShareTheLimit(String sql)
      throws InterruptedException, ExecutionException {
    try (TestServer server = Cases.serve(2, 48 * MEGABYTE, 0);
        ExecutorService clients = Executors.newCachedThreadPool()) {
      List<Future<Answer>> answers =
          IntStream.range(0, 6).mapToObj(_ -> clients.submit(() -> server.query(sql))).toList();
      for (Future<Answer> answer : answers) {
        Cases.expected(sql).assertSame(answer.get(), sql);
      }
      Cases.assertReleased(server);
    }
  }
}
