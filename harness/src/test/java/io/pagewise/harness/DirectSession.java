package io.pagewise.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.ValueEncoder;
import io.pagewise.server.session.Client;
import io.pagewise.server.session.Errors;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Login;
import io.pagewise.server.session.ResultSink;
import io.pagewise.server.session.Session;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.testkit.Answer;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/// Runs SQL in this JVM, with no socket and no driver.
public final class DirectSession implements AutoCloseable {
  /// What the JDBC driver asks for, since PostgreSQL's side of a comparison comes through it.
  private static final Map<String, String> SETTINGS =
      Map.of("client_encoding", "UTF8", "DateStyle", "ISO", "TimeZone", "UTC");

  /// A session belongs to one thread, which needs the server's deep stack.
  private final ExecutorService owner =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().stackSize(Instance.STACK_BYTES).factory());

  private final Session session;

  DirectSession(Instance instance, String database, String user) {
    var login = new Login(user, database, Login.Access.ROLE, SETTINGS, null, null, false);
    session = onOwner(() -> instance.connect(login, new Sleeper()));
  }

  /// Runs statements, and returns the answer of the first, or the first error.
  public Answer ask(String sql) {
    return onOwner(() -> run(sql));
  }

  /// For a test that binds, plans and runs a query by itself.
  public SessionState state() {
    return session.context();
  }

  private Answer run(String sql) {
    try {
      String text = session.context().catalog().types().encoding().fromClient(sql.getBytes(UTF_8));
      List<Statement> statements = session.parse(text);
      var answers = new ArrayList<Answer>();
      for (Statement statement : statements) {
        var rows = new TextRows();
        session.run(text, statement, statements.size() > 1, rows);
        answers.add(rows.answer());
      }
      return answers.isEmpty() ? new TextRows().answer() : answers.getFirst();
    } catch (RuntimeException | Error e) {
      PagewiseException error = Errors.of(e);
      TestServer.printFault(error);
      session.fail();
      return Answer.failure(error.code(), describe(error));
    } finally {
      session.context().takeWarnings();
      session.sync();
    }
  }

  private static String describe(PagewiseException error) {
    return error.message()
        + (error.detail() == null ? "" : "\n  Detail: " + error.detail())
        + (error.hint() == null ? "" : "\n  Hint: " + error.hint());
  }

  private <T> T onOwner(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, owner).join();
  }

  @Override
  public void close() {
    try (owner) {
      CompletableFuture.runAsync(session::close, owner).join();
    }
  }

  private static final class Sleeper implements Client {
    private final Semaphore wakes = new Semaphore(0);

    @Override
    public void await() {
      wakes.acquireUninterruptibly();
    }

    @Override
    public void wake() {
      wakes.release();
    }

    /// The running statement fails with the same reason.
    @Override
    public void disconnect(PagewiseException reason) {}
  }

  /// Prints values with the server's own encoders.
  private final class TextRows implements ResultSink {
    private final List<List<String>> rows = new ArrayList<>();
    private List<Column> columns = List.of();
    private List<ValueEncoder> encoders;

    @Override
    public void begin(List<Column> described, boolean binary) {
      columns = described;
      encoders =
          columns.stream()
              .map(column -> ValueEncoder.of(column.type(), false, session.context().dialect()))
              .toList();
    }

    @Override
    public void beginCopy(List<Column> described, CopyFormat format) {
      throw new IllegalStateException("test COPY over JDBC");
    }

    @Override
    public void rows(Batch batch, int from, int to) {
      var text = new ByteSink();
      for (int row = from; row < to; row++) {
        var values = new ArrayList<String>();
        for (int column = 0; column < columns.size(); column++) {
          if (batch.column(column).isNull(row)) {
            values.add(null);
          } else {
            text.clear();
            encoders.get(column).write(batch.column(column), row, text);
            values.add(new String(text.array(), 0, text.size(), UTF_8));
          }
        }
        rows.add(values);
      }
    }

    Answer answer() {
      return new Answer(
          columns.stream().map(Column::name).toList(),
          columns.stream().map(column -> column.type().oid()).toList(),
          rows,
          null,
          "");
    }
  }
}
