package io.pagewise.pages.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.PostgresServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Compares `pagewise.changes` with what the triggers of `audit.sql` logged.
final class AuditLog {
  static final String SETUP = ClassPathText.text(AuditLog.class, "audit.sql");

  private AuditLog() {}

  /// Each transaction's changes to some tables, in order.
  static Map<Long, List<String>> logged(PostgresServer server, String tables, String condition) {
    return byXid(
        server.query(
            "SELECT xid, op, old, new FROM log WHERE tbl ~ '^(%s)$' AND %s ORDER BY id"
                .formatted(tables, condition)));
  }

  static Map<Long, List<String>> decoded(TestServer pagewise, String table) {
    return byXid(pagewise.query("SELECT xid, op, old, new FROM pagewise.changes('" + table + "')"));
  }

  private static Map<Long, List<String>> byXid(Answer answer) {
    assertThat(answer.error()).as(answer.message()).isNull();
    Map<Long, List<String>> changes = new TreeMap<>();
    for (List<String> row : answer.rows()) {
      changes
          .computeIfAbsent(Long.parseLong(row.getFirst()), _ -> new ArrayList<>())
          .add(row.subList(1, 4).toString());
    }
    return changes;
  }

  static void assertSame(
      Map<Long, List<String>> actual, Map<Long, List<String>> expected, String table) {
    assertThat(expected).as(table).isNotEmpty();
    assertThat(actual.keySet()).as(table).isEqualTo(expected.keySet());
    expected.forEach(
        (xid, changes) ->
            assertThat(actual.get(xid)).as("%s in %d", table, xid).isEqualTo(changes));
  }
}
