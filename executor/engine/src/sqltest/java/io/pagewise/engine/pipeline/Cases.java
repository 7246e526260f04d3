package io.pagewise.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.runtime.MemoryBudget;
import io.pagewise.harness.TestServer;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Workload;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The operators' workload, with PostgreSQL's answers.
final class Cases {
  static final Workload WORKLOAD = Workload.load(Cases.class, "operators");
  static final Fixture FIXTURE = WORKLOAD.fixture();

  private static final Map<String, Answer> ANSWERS = new ConcurrentHashMap<>();

  private Cases() {}

  static TestServer serve(int threads, long memoryBytes, long cacheBytes) {
    return TestServer.start(
        SourceOptions.of(FIXTURE.directory()), TestServer.engine(threads, memoryBytes, cacheBytes));
  }

  static Answer expected(String sql) {
    return ANSWERS.computeIfAbsent(sql, FIXTURE.oracle()::query);
  }

  /// The answer must be PostgreSQL's, and the query must leave no memory behind.
  static Answer assertSame(TestServer server, String sql) {
    Answer answer = server.query(sql);
    expected(sql).assertSame(answer, sql);
    assertReleased(server);
    return answer;
  }

  static void assertReleased(TestServer server) {
    MemoryBudget memory = server.instance().engine().memory();
    assertThat(memory.queryBytes()).as("bytes still held").isZero();
    assertThat(memory.room()).as("bytes not promised").isEqualTo(memory.limit());
  }
}
