package io.pagewise.server.past;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.ArchivingServer;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.PostgresServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Undo scripts, applied by the tables' owner to the server that ran the transactions.
@Tag("slow")
final class UndoTest {
  private static final String ODD = "\"Odd \"\"one\"\" $undo$ {rows} %s\"";
  private static ArchivingServer live;

  @BeforeAll
  static void start() {
    live = ArchivingServer.after(ClassPathText.text(UndoTest.class, "undo-setup.sql"));
  }

  @AfterAll
  static void stop() {
    live.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM customers WHERE id > 5",
        "DELETE FROM customers",
        "UPDATE customers SET id = id + 100 WHERE id = 20",
        "UPDATE customers SET email = upper(email); UPDATE customers SET favourite = NULL; DELETE FROM orders WHERE id < 9",
        "INSERT INTO customers VALUES (50, 'new'); INSERT INTO orders (customer) VALUES (50); UPDATE customers SET favourite = lastval() WHERE id = 50",
        "DELETE FROM customers WHERE id = 20; INSERT INTO customers VALUES (20, 'other'), (21, '20@example.org'); INSERT INTO orders (customer) VALUES (20)",
        "UPDATE lines SET place = place - 1",
        "UPDATE lines SET place = 9 WHERE place = 1; UPDATE lines SET place = 1 WHERE place = 2; UPDATE lines SET place = 2 WHERE place = 9",
        "DELETE FROM lines WHERE order_id = 59; UPDATE orders SET id = DEFAULT, total = 0 WHERE id = 59",
        "DELETE FROM " + ODD,
        "UPDATE "
            + ODD
            + " SET f = 0 WHERE ctid IN (SELECT ctid FROM "
            + ODD
            + " WHERE undo_row = 1 LIMIT 2); INSERT INTO "
            + ODD
            + " TABLE "
            + ODD,
        "UPDATE readings SET day = 19 - day WHERE value = 1 AND day < 7",
        "INSERT INTO bare DEFAULT VALUES; DELETE FROM bare WHERE ctid = (SELECT min(ctid) FROM bare); DELETE FROM bare",
        "UPDATE tally SET deleted = 5; SAVEPOINT a; DELETE FROM lines; ROLLBACK TO a; INSERT INTO readings VALUES (1, 77); DELETE FROM readings WHERE value = 77",
      })
  void givesBackTheEarlierRows(String sql) {
    List<String> before = contents();
    long xid = live.commit(sql);
    assertThat(contents()).isNotEqualTo(before);
    String script = script("--xid", "" + xid);
    assertThat(script).doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
    assertApplies(script);
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void refusesRowsThatChangedSinceUnlessThatIsUndoneToo() {
    List<String> before = contents();
    long first = live.commit("UPDATE orders SET total = 0 WHERE id <= 10");
    long second = live.commit("UPDATE orders SET total = 0.0 WHERE id <= 3");
    assertFails(script("--xid", "" + first), "3 row(s) changed since transaction " + first);
    String both = script("--xid", "" + first, "--xid", "" + second);
    assertApplies(both);
    assertThat(contents()).isEqualTo(before);
    assertFails(both, "3 row(s) changed");
  }

  @Test
  void refusesToInsertOverAKeyOrToCascade() {
    List<String> before = contents();
    long made = live.commit("INSERT INTO customers VALUES (70, 'seventy')");
    long dependent = live.commit("INSERT INTO orders (customer) VALUES (70), (70)");
    assertFails(script("--xid", "" + made), "other row(s) depend on what transaction " + made);
    assertApplies(script("--xid", made + "," + dependent));
    String restore = script("--xid", "" + live.commit("DELETE FROM customers WHERE id = 20"));
    assertApplies(restore);
    assertFails(restore, "row(s) changed");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void followsLaterChangesOfDefinitionAndKeepsToOneTable() {
    live.commit(
        "CREATE TABLE a (id int PRIMARY KEY, v text, gone int); CREATE TABLE b (n int); ALTER TABLE a OWNER TO shopkeeper; INSERT INTO a VALUES (1, 'x', 1), (2, 'y', 2); INSERT INTO b VALUES (1)");
    long xid =
        live.commit("UPDATE a SET v = 'z' WHERE id = 1; DELETE FROM a WHERE id = 2; DELETE FROM b");
    live.commit(
        "ALTER TABLE a DROP gone, ADD added int DEFAULT 3; ALTER TABLE a RENAME v TO w; ALTER TABLE a RENAME TO c; UPDATE c SET added = 4");
    assertApplies(script("--xid", "" + xid, "--table", "c"));
    assertThat(live.server().psql("TABLE c ORDER BY id; SELECT count(*) FROM b; DROP TABLE b, c"))
        .isEqualTo("1|x|4\n2|y|3\n0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DROP TABLE", "TRUNCATE"})
  void givesADumpCommandThatBringsATableBack(String command) {
    live.commit(
        "CREATE TABLE \"Lost\" (id int PRIMARY KEY, v text); INSERT INTO \"Lost\" VALUES (1, 'kept')");
    long xid = live.commit(command + " \"Lost\"");
    Command.Result result = live.pagewise("undo", "--xid", "" + xid);
    assertThat(result.errors()).contains("does not reverse", "pg_dump");
    assertThat(result.output().lines()).allMatch(line -> line.startsWith("--"));
    try (TestServer pagewise = live.serve()) {
      String dump =
          result
              .output()
              .replaceFirst("(?s).*-- +(PGOPTIONS.*)", "$1")
              .replace("5444", "" + pagewise.port());
      live.server()
          .psql(
              Command.of("sh", "-c", dump)
                  .environment(
                      "PATH", live.server().postgres().programs() + ":" + System.getenv("PATH"))
                  .run());
    }
    assertThat(live.server().psql("TABLE \"Lost\"; DROP TABLE \"Lost\"")).isEqualTo("1|kept");
  }

  @Test
  void saysWhyThereIsNothingToUndo() {
    long idle = live.commit("SELECT");
    String aborted =
        live.server().psql("BEGIN; SELECT txid_current(); DELETE FROM lines; ROLLBACK");
    Map.of(
            "" + idle,
            "changed no table in database \"postgres\"",
            aborted,
            "has no commit",
            "99999999999",
            "has no commit")
        .forEach(
            (xid, message) -> {
              Command.Result result = live.pagewise("undo", "--xid", xid);
              assertThat(result.errors()).contains(message, "HINT");
              assertThat(result.output()).isEmpty();
              assertThat(result.exitCode()).isOne();
            });
    assertThat(live.pagewise("undo", "--xid", "x").exitCode()).isEqualTo(2);
  }

  private static String script(String... flags) {
    Command.Result result =
        live.pagewise(Stream.concat(Stream.of("undo"), Stream.of(flags)).toArray(String[]::new));
    assertThat(result.errors()).isEmpty();
    return result.output();
  }

  private static Command.Result apply(String script) {
    return live.server()
        .client(
            "psql",
            "-X",
            "-q",
            "-U",
            "shopkeeper",
            "-d",
            PostgresServer.DATABASE,
            "-v",
            "ON_ERROR_STOP=1",
            "-f",
            "-")
        .input(script)
        .attempt();
  }

  private static void assertApplies(String script) {
    assertThat(apply(script).errors()).as(script).isEmpty();
  }

  private static void assertFails(String script, String message) {
    List<String> before = contents();
    assertThat(apply(script).errors()).contains(message);
    assertThat(contents()).isEqualTo(before);
  }

  /// All rows and the state of all triggers.
  private static List<String> contents() {
    String rows =
        Stream.of(
                "customers",
                "orders",
                "lines",
                "tally",
                ODD,
                "early",
                "late",
                "bare",
                "(SELECT tgname, tgenabled FROM pg_trigger)")
            .map(table -> "SELECT t::text FROM " + table + " t")
            .collect(Collectors.joining(" UNION ALL "));
    return live.server().query(rows + " ORDER BY 1").rows().stream().map(List::getFirst).toList();
  }
}
