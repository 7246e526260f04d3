package io.pagewise.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.testkit.Workload;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/// One session on PostgreSQL and one on Pagewise, on the same files. Every statement runs on both,
/// so a SET holds for the statements after it.
public final class Oracle implements AutoCloseable {
  private final Connection postgres;
  private final AutoCloseable pagewise;

  /// Takes over both connections.
  public Oracle(Connection postgres, Connection pagewise) {
    this.postgres = postgres;
    this.pagewise = pagewise;
  }

  /// Takes over the connection and the session.
  public Oracle(Connection postgres, DirectSession pagewise) {
    this.postgres = postgres;
    this.pagewise = pagewise;
  }

  /// Asks Pagewise with no socket.
  public static Oracle on(Fixture fixture) {
    return on(fixture, PostgresServer.DATABASE, PostgresServer.SUPERUSER);
  }

  public static Oracle on(Fixture fixture, String database, String user) {
    return new Oracle(
        fixture.oracle().connect(database, user), TestServer.shared(fixture).open(database, user));
  }

  /// Asks Pagewise through the stock driver.
  public static Oracle overJdbc(Fixture fixture) {
    return overJdbc(fixture, PostgresServer.DATABASE, PostgresServer.SUPERUSER);
  }

  public static Oracle overJdbc(Fixture fixture, String database, String user) {
    return new Oracle(
        fixture.oracle().connect(database, user),
        TestServer.shared(fixture).connect(database, user));
  }

  public Connection postgres() {
    return postgres;
  }

  /// The connection of an oracle [#overJdbc].
  public Connection pagewise() {
    return (Connection) pagewise;
  }

  /// Runs a statement on Pagewise alone.
  public Answer ask(String sql) {
    return pagewise instanceof DirectSession session
        ? session.ask(sql)
        : Answer.of(pagewise(), sql);
  }

  /// Both must give the same columns and rows, or the same SQLSTATE. Returns Pagewise's answer.
  public Answer assertSame(String sql) {
    Answer actual = ask(sql);
    Answer.of(postgres, sql).assertSame(actual, sql);
    return actual;
  }

  /// Like [#assertSame], and the statement must not fail.
  public Answer assertSameRows(String sql) {
    Answer answer = assertSame(sql);
    assertThat(answer.error()).as("%s%n%s", sql, answer.message()).isNull();
    return answer;
  }

  /// Checks a case's answer, and the error and plan that it names.
  public void check(Workload.Case example) {
    Answer answer = assertSame(example.sql());
    assertThat(answer.error())
        .as("%s%n%s", example.sql(), answer.message())
        .isEqualTo(example.error());
    for (String text : example.plans()) {
      assertThat(explain(example.sql())).as(example.sql()).contains(text);
    }
  }

  /// A test for each case.
  public Stream<DynamicTest> tests(List<Workload.Case> cases) {
    return cases.stream()
        .map(example -> DynamicTest.dynamicTest(example.name(), () -> check(example)))
        .onClose(this::close);
  }

  /// A test for each line of a script, which is one statement. It must fail if the line starts with
  /// `!`, and else succeed.
  public Stream<DynamicTest> script(Class<?> owner, String file) {
    return ClassPathText.text(owner, file)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("--"))
        .map(
            line ->
                DynamicTest.dynamicTest(
                    line,
                    () -> {
                      Answer answer = assertSame(line.replaceFirst("^! ", ""));
                      assertThat(answer.error() != null)
                          .as("%s%n%s", line, answer.message())
                          .isEqualTo(line.startsWith("!"));
                    }))
        .onClose(this::close);
  }

  /// Pagewise's plan. Start `sql` with `ANALYZE` to run it too.
  public String explain(String sql) {
    Answer plan = ask("EXPLAIN " + sql);
    assertThat(plan.error()).as(plan.message()).isNull();
    return plan.rows().stream().map(List::getFirst).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    try (postgres) {
      pagewise.close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
