package io.pagewise.engine.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.harness.SnapshotQueries;
import io.pagewise.harness.Story;
import io.pagewise.harness.TestServer;
import io.pagewise.harness.Waiting;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.testkit.PostgresServer;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// Scans in many snapshots of one history, on one engine and its column cache.
@Tag("slow")
class SnapshotScansTest {
  private static final int PUBLIC = 2200;

  private final Story story = Story.get();
  private final TestServer server = TestServer.start(story.directory());
  private final SnapshotQueries queries = new SnapshotQueries(server);

  @AfterEach
  void close() {
    queries.close();
    server.close();
  }

  @Test
  void snapshotsAskedInAnyOrderGiveTheRowsOfTheirMoment() {
    List<String> steps = new ArrayList<>(story.steps().keySet());
    Map<String, Snapshot> open = new HashMap<>();
    steps.forEach(step -> open.put(step, queries.at(step)));
    var random = new Random(Long.getLong("pagewise.seed", 1));
    for (int round = 0; round < 2; round++) {
      Collections.shuffle(steps, random);
      for (String step : steps) {
        Story.QUERIES.forEach(sql -> queries.assertAnswer(step, open.get(step), sql));
      }
    }
  }

  @Test
  void anUnchangedAllVisibleChunkIsShared() {
    warm("start");
    long bytes = cachedBytes();
    assertThat(pagesRead("changed")).isZero();
    assertThat(cachedBytes()).isEqualTo(bytes);

    // VACUUM changes the first chunk, and perhaps the short last one. ADD COLUMN changes none.
    assertThat(pagesRead("vacuumed"))
        .isBetween((long) CachedTable.CHUNK_BLOCKS, 2L * CachedTable.CHUNK_BLOCKS - 1);
    assertThat(pagesRead("widened")).isZero();
    assertThat(pagesRead("start")).isZero();
  }

  @Test
  void aChunkWhoseRowsACommitDecidesIsNotShared() {
    assertThat(firstChunkLastChange("committed")).isEqualTo(firstChunkLastChange("pending"));
    warm("pending");
    assertThat(pagesRead("committed")).isEqualTo(CachedTable.CHUNK_BLOCKS);
    assertThat(pagesRead("committed")).isZero();
    assertThat(pagesRead("pending")).isZero();
  }

  @Test
  void sharedChunksAreFreedWithTheirLastCopy() {
    warm("start");
    pagesRead("committed");
    try (QueryContext query = queries.begin(queries.at("start"))) {
      long bytes = query.cache().bytes();
      assertThat(query.cache().release(Long.MAX_VALUE)).isEqualTo(bytes);
      assertThat(query.cache().allocator().getAllocatedMemory()).isZero();
    }
    assertThat(pagesRead("changed")).isGreaterThan(3L * CachedTable.CHUNK_BLOCKS);
  }

  @Test
  void onePlanScansSeveralSnapshots() {
    // The table is gone from the query's own snapshot, and its column's type differs in these.
    List<String> steps = List.of("changed", "updated", "rewritten");
    for (String sql : List.of(Story.ROWS, Story.BY_INDEX)) {
      List<PlanNode> inputs = new ArrayList<>();
      List<List<String>> expected = new ArrayList<>();
      for (String step : steps) {
        String columns = sql.replace("t::text", "(id, v)::text");
        inputs.add(queries.plan(queries.at(step), columns));
        expected.addAll(story.answer(step, sql).rows());
      }
      var plan = new PlanNode.Append(inputs, inputs.getFirst().types());
      assertThat(nodes(plan))
          .hasAtLeastOneElementOfType(sql.equals(Story.ROWS) ? SeqScan.class : IndexScan.class);
      try (QueryContext query = queries.begin(queries.at("dropped"))) {
        assertThat(queries.rows(plan, query)).containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  @Test
  void aSnapshotGoesWithItsLastUserThoughItsChunksAndPlansStay() {
    Snapshot snapshot = queries.at("pending");
    assertThat(queries.at("pending")).isSameAs(snapshot);
    warm("pending");
    PlanNode plan = queries.plan(snapshot, Story.BIG);
    for (String sql : Story.QUERIES) {
      queries.assertAnswer("pending", snapshot, sql);
    }
    List<WeakReference<Object>> parts =
        List.of(
            new WeakReference<>(snapshot),
            new WeakReference<>(snapshot.catalog(PostgresServer.DATABASE).types()),
            new WeakReference<>(snapshot.catalog(PostgresServer.DATABASE).system()));
    snapshot = null;
    Waiting.until(
        () -> {
          System.gc();
          return parts.stream().allMatch(part -> part.refersTo(null));
        },
        () -> "the snapshot is still reachable");
    assertThat(pagesRead("pending", plan)).isZero();
  }

  private void warm(String step) {
    pagesRead(step);
    pagesRead(step);
    assertThat(pagesRead(step)).isZero();
  }

  private long pagesRead(String step) {
    return pagesRead(step, queries.plan(queries.at(step), Story.BIG));
  }

  /// Runs [Story#BIG], and checks its answer.
  private long pagesRead(String step, PlanNode plan) {
    try (QueryContext query = queries.begin(queries.at(step))) {
      assertThat(queries.rows(plan, query)).isEqualTo(story.answer(step, Story.BIG).rows());
      return query.stats(nodes(plan).getLast()).counters().get("Pages Read");
    }
  }

  private long cachedBytes() {
    try (QueryContext query = queries.begin(server.instance().snapshot())) {
      return query.cache().bytes();
    }
  }

  private long firstChunkLastChange(String step) {
    Catalog catalog = queries.at(step).catalog(PostgresServer.DATABASE);
    RelationFile file = catalog.location(catalog.findRelation(PUBLIC, "big").orElseThrow().oid());
    return catalog.lastChange(file, 0, CachedTable.CHUNK_BLOCKS);
  }

  private static List<PlanNode> nodes(PlanNode plan) {
    return Stream.concat(
            Stream.of(plan), plan.inputs().stream().flatMap(input -> nodes(input).stream()))
        .toList();
  }
}
