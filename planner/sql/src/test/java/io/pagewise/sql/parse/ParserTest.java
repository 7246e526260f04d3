package io.pagewise.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.sql.syntax.Statement;
import io.pagewise.sql.syntax.Statement.Direction;
import io.pagewise.testkit.Workload;
import io.pagewise.types.error.PagewiseException;
import java.util.List;
import java.util.Map;
import java.util.Map.Entry;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ParserTest {
  @TestFactory
  Stream<DynamicTest> readsTheStatementsThatClientsSend() {
    Stream<Entry<String, Statement>> examples =
        Stream.of(
            Map.entry(
                "SET SESSION DateStyle TO ISO, 'DMY'",
                new Statement.Set("datestyle", List.of("iso", "DMY"), false)),
            Map.entry(
                "SET LOCAL my.limit = -1.5", new Statement.Set("my.limit", List.of("-1.5"), true)),
            Map.entry("SET TIME ZONE LOCAL", new Statement.Set("timezone", List.of(), false)),
            Map.entry("SET role TO DEFAULT", new Statement.Set("role", List.of(), false)),
            Map.entry(
                "SET SESSION AUTHORIZATION ann",
                new Statement.Set("session_authorization", List.of("ann"), false)),
            Map.entry(
                "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY",
                new Statement.SetTransaction(Map.of("transaction_read_only", "on"), true)),
            Map.entry(
                "BEGIN WORK ISOLATION LEVEL REPEATABLE READ, NOT DEFERRABLE",
                new Statement.Begin(
                    "BEGIN",
                    Map.of(
                        "transaction_isolation",
                        "repeatable read",
                        "transaction_deferrable",
                        "off"))),
            Map.entry("END AND CHAIN", new Statement.Commit(true)),
            Map.entry("ROLLBACK TO SAVEPOINT \"A\"", new Statement.RollbackTo("A")),
            Map.entry("RELEASE savepoint", new Statement.Release("savepoint")),
            Map.entry(
                "SHOW TRANSACTION ISOLATION LEVEL", new Statement.Show("transaction_isolation")),
            Map.entry("RESET ALL", new Statement.Reset(null)),
            Map.entry("FETCH next", new Statement.Fetch("next", Direction.FORWARD, 1, false)),
            Map.entry(
                "FETCH FORWARD ALL IN c",
                new Statement.Fetch("c", Direction.FORWARD, Long.MAX_VALUE, false)),
            Map.entry("MOVE LAST FROM c", new Statement.Fetch("c", Direction.ABSOLUTE, -1, true)),
            Map.entry("DEALLOCATE PREPARE ALL", new Statement.Deallocate(null)),
            Map.entry("UNLISTEN *", new Statement.NoOperation("UNLISTEN")),
            Map.entry(
                "COPY t (a) FROM STDIN",
                new Statement.Write("COPY FROM", false, List.of("t"), "COPY t (a) FROM STDIN")),
            Map.entry(
                "CREATE OR REPLACE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; END",
                new Statement.Write("CREATE FUNCTION")));
    return examples.map(
        example ->
            DynamicTest.dynamicTest(
                example.getKey(),
                () ->
                    assertThat(Parser.parse(example.getKey()))
                        .containsExactly(example.getValue())));
  }

  @Test
  void splitsAScriptOutsideStringsAndComments() {
    assertThat(
            Parser.split(
                "\uFEFF-- a; b\r\nSELECT ';' /* ; */, $$;$$;;\r\nSELECT \"a;\" -- no semicolon"))
        .containsExactly("SELECT ';' /* ; */, $$;$$", "SELECT \"a;\"");
  }

  @Test
  void leavesAnUnfinishedStringToTheParser() {
    assertThat(Parser.split("SELECT 1; SELECT 'a; b")).containsExactly("SELECT 1", "SELECT 'a; b");
    assertThatThrownBy(() -> Parser.parse("SELECT 'a; b"))
        .hasMessage("unterminated quoted string at or near \"'a; b\"");
  }

  @Test
  void joinsStringsAcrossLinesOnly() {
    assertThat(new Lexer("'a' -- more\n 'b'").next().text()).isEqualTo("ab");
    assertThat(new Lexer("'a' 'b'").next().text()).isEqualTo("a");
  }

  /// Cuts and splices real queries. Whatever comes of it must parse or raise a proper error.
  @Test
  void survivesDamagedStatements() {
    var random = new Random(1);
    List<Workload.Case> cases = Workload.named("sql").cases();
    int refused = 0;
    for (int i = 0; i < 20_000; i++) {
      String head = cases.get(random.nextInt(cases.size())).sql();
      String tail = cases.get(random.nextInt(cases.size())).sql();
      String sql =
          head.substring(0, random.nextInt(head.length()))
              + tail.substring(random.nextInt(tail.length()));
      try {
        assertThat(Parser.split(sql)).hasSameSizeAs(Parser.parse(sql));
      } catch (PagewiseException e) {
        assertThat(e.position()).as(sql).isBetween(1, sql.length() + 1);
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 19_999);
  }
}
