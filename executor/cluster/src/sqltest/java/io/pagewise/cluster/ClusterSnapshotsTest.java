package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Story;
import io.pagewise.types.value.Lsn;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// An executor finds the snapshots that a task and its scans name.
@Tag("slow")
class ClusterSnapshotsTest {
  @Test
  void anExecutorScansSnapshotsOtherThanTheServedOne() {
    Story story = Story.get();
    try (var cluster = new SimulatedCluster(story.directory());
        DirectSession session = cluster.server().open()) {
      String earlier = "'" + Lsn.format(story.steps().get("start").lsn()) + "'";
      session.ask("SET pagewise.force_exchanges = on");
      session.ask("SET pagewise.as_of = '" + Lsn.format(story.steps().get("shrunk").lsn()) + "'");
      String sql = Story.BIG + " UNION ALL " + Story.BIG + " FOR SYSTEM_TIME AS OF " + earlier;
      assertThat(session.ask(sql).rows())
          .containsExactlyInAnyOrder(
              story.answer("shrunk", Story.BIG).rows().getFirst(),
              story.answer("start", Story.BIG).rows().getFirst());
      assertThat(session.ask("EXPLAIN ANALYZE " + sql).rows().toString())
          .contains("As Of", "Executors: 3")
          .doesNotContain("Tasks on Coordinator");
    }
  }
}
