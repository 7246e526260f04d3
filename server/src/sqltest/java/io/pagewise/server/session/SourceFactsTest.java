package io.pagewise.server.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.DirectSession;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Postgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// What DBAs ask about the source itself: sizes, ids, settings and large objects.
class SourceFactsTest {
  private static Fixture fixture(int major) {
    return Fixture.named("source-facts")
        .version(major)
        .set("checkpoint_timeout", "900")
        .set("autovacuum_vacuum_cost_delay", "10ms")
        .set("primary_conninfo", "password=hidden")
        .sql(ClassPathText.text(SourceFactsTest.class, "source-setup.sql"))
        .build();
  }

  private static Oracle newest() {
    return Oracle.overJdbc(fixture(Postgres.latest().major()));
  }

  @TestFactory
  Stream<DynamicContainer> answers() {
    return Stream.of(Postgres.latest().major(), Collections.min(Postgres.versions()))
        .distinct()
        .map(
            major ->
                DynamicContainer.dynamicContainer(
                    "on " + major,
                    Oracle.on(fixture(major)).script(SourceFactsTest.class, "source.sql")));
  }

  @Test
  void everySettingOfPostgresIsListed() {
    try (Oracle oracle = newest()) {
      String sql = "SELECT name FROM pg_settings";
      assertThat(oracle.ask(sql).rows()).containsAll(Answer.of(oracle.postgres(), sql).rows());
    }
  }

  @Test
  void likeFollowsANondeterministicCollation() {
    try (Oracle oracle = newest()) {
      oracle.assertSameRows(
          """
          SELECT t, p, t COLLATE loose LIKE p
          FROM unnest(ARRAY['', 'Straße', U&'cafe\\0301s', 'CAFÉ', '.a_b']) t,
            unnest(ARRAY['', '%', '_', 'strasse', '%SS_', 'caf_', 'café_', '%E%', '_a\\_%', 'c%f%s', '%_']) p""");
    }
  }

  @Test
  void theDriverReadsLargeObjects() throws SQLException {
    try (Oracle oracle = newest()) {
      var read = new ArrayList<byte[]>();
      for (Connection connection : List.of(oracle.postgres(), oracle.pagewise())) {
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement();
            ResultSet rows = statement.executeQuery("SELECT 1001::oid")) {
          rows.next();
          read.add(rows.getBlob(1).getBytes(3, (int) rows.getBlob(1).length() - 2));
        }
      }
      assertThat(read.getLast()).hasSize(28798).isEqualTo(read.getFirst());
      assertThat(oracle.ask("SELECT lo_unlink(1001)").error()).isEqualTo("25006");
    }
  }

  @Test
  void aSnapshotCanBeSharedUntilItsTransactionEnds() {
    TestServer server = TestServer.shared(fixture(Postgres.latest().major()));
    try (DirectSession exporter = server.open();
        DirectSession importer = server.open()) {
      exporter.ask("BEGIN");
      String adopt =
          "SET TRANSACTION SNAPSHOT '" + exporter.ask("SELECT pg_export_snapshot()").value() + "'";
      importer.ask("BEGIN ISOLATION LEVEL REPEATABLE READ");
      assertThat(importer.ask(adopt).error()).isNull();
      exporter.ask("COMMIT");
      assertThat(importer.ask("SELECT count(*) FROM parts").value()).isEqualTo("2");
      assertThat(importer.ask(adopt).error()).isEqualTo("42704");
    }
  }
}
