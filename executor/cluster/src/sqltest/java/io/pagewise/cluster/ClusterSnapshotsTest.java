package io.pagewise.cluster;
import io.pagewise.harness.DirectSession;
import io.pagewise.types.value.Lsn;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.cluster.task.Plans;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.harness.SnapshotQueries;
import io.pagewise.harness.Story;
import java.util.List;
import java.util.Map;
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
          .containsExactly(
              story.answer("shrunk", Story.BIG).rows().getFirst(), story.answer("start", Story.BIG).rows().getFirst());
      assertThat(session.ask("EXPLAIN ANALYZE " + sql).rows().toString())
          .contains("As Of", "Executors: 3")
          .doesNotContain("Tasks on Coordinator");
    }
  }
}
