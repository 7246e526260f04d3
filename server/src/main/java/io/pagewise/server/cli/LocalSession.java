package io.pagewise.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.session.Client;
import io.pagewise.server.session.Errors;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Login;
import io.pagewise.server.session.ResultSink;
import io.pagewise.server.session.Session;
import io.pagewise.server.session.SessionContext;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// A session inside this process, which runs scripts on the thread that made it.
final class LocalSession implements Client, AutoCloseable {
  private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Thread owner = Thread.currentThread();
  private final Session session;
  private final Terminal terminal;
  private final ProgressBars progress;
  private boolean showProgress;

  LocalSession(Instance instance, String user, String database, Terminal terminal) {
    this(instance, user, database, null, terminal);
  }

  LocalSession(
      Instance instance,
      String user,
      String database,
      @Nullable HistoryPoint asOf,
      Terminal terminal) {
    this.terminal = terminal;
    var settings = new HashMap<>(Map.of("client_encoding", "UTF8", "application_name", "pagewise"));
    if (asOf != null) {
      settings.put(SessionContext.AS_OF, asOf.toString());
    }
    progress = new ProgressBars(terminal);
    session =
        instance.connect(
            new Login(user, database, Login.Access.FILE_OWNER, settings, null, null, false), this);
  }

  Types types() {
    return session.context().catalog().types();
  }

  void unlist() {
    session.unlist();
  }

  QueryContext newQuery() {
    return session.newQuery(session.context().catalog(), List.of());
  }

  /// Runs a script up to its first error, which it reports and returns.
  ///
  /// @param quiet whether to leave out the tags of statements without rows
  Optional<PagewiseException> run(Script script, Printer printer, boolean quiet) {
    for (Script.Piece piece : script.pieces()) {
      try {
        // A SQL_ASCII database takes the bytes as they are.
        String sql =
            session.context().catalog().types().encoding().fromClient(piece.sql().getBytes(UTF_8));
        List<Statement> statements = session.parse(sql);
        for (Statement statement : statements) {
          showProgress = terminal.watched();
          var result = new Result(printer);
          result.finish(session.run(sql, statement, statements.size() > 1, result), quiet);
        }
      } catch (StandardOutput.ReaderGone e) {
        throw e;
      } catch (RuntimeException | Error e) {
        PagewiseException error = Errors.of(e);
        settle();
        session.fail();
        script.report(terminal, piece, error);
        return Optional.of(error);
      } finally {
        session.sync();
      }
    }
    return Optional.empty();
  }

  /// Clears the terminal of the progress bar, and prints what is waiting.
  private void settle() {
    showProgress = false;
    progress.close();
    for (PagewiseException warning : session.context().takeWarnings()) {
      terminal.report(SessionContext.isNotice(warning) ? "NOTICE:  " : "WARNING:  ", warning, "");
    }
  }

  @Override
  public void await() {
    LockSupport.parkNanos(PROGRESS_INTERVAL_NANOS);
    drawProgress();
  }

  private void drawProgress() {
    if (showProgress) {
      session.reportProgress(progress);
    }
  }

  @Override
  public void wake() {
    LockSupport.unpark(owner);
  }

  /// The running statement fails with the same reason, which ends the script.
  @Override
  public void disconnect(PagewiseException reason) {}

  @Override
  public void close() {
    session.close();
  }

  private final class Result implements ResultSink {
    private Printer printer;
    private boolean begun;

    Result(Printer printer) {
      this.printer = printer;
    }

    @Override
    public void begin(List<Column> columns, boolean binary) {
      begun = true;
      printer.begin(columns, session.context().dialect());
    }

    @Override
    public void beginCopy(List<Column> columns, CopyFormat format) {
      printer = printer.copy(format);
      begin(columns, false);
    }

    @Override
    public InputStream upload(int columns, boolean binary) {
      return terminal.in();
    }

    @Override
    public void rows(Batch batch, int from, int to) {
      if (terminal.showsResults()) {
        settle();
      }
      drawProgress();
      printer.rows(batch, from, to);
    }

    void finish(String tag, boolean quiet) {
      settle();
      if (begun) {
        printer.end();
      } else if (!quiet) {
        printer.tag(tag);
      }
    }
  }
}
