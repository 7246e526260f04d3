package io.pagewise.server.session;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.routines.RoutineCalls;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.setting.KnownSettings;
import io.pagewise.server.setting.Spelling;
import io.pagewise.server.temporary.TemporarySchema;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What each kind of statement does.
final class Commands {
  private final Session session;
  private final SessionContext context;
  private final Queries queries;
  private final Cursors cursors;
  private boolean implicitBlock;

  Commands(Session session) {
    this.session = session;
    context = session.context();
    queries = new Queries(session);
    cursors = new Cursors(session, queries);
  }

  void setImplicitBlock(boolean implicitBlock) {
    this.implicitBlock = implicitBlock;
  }

  Optional<List<Column>> columns(Prepared prepared) {
    return switch (prepared.statement()) {
      case Statement.Select _ -> Optional.of(prepared.query(context).columns());
      case Statement.Explain explain -> Optional.of(queries.explainColumns(explain));
      case Statement.Show show -> Optional.of(queries.showColumns(show));
      case Statement.Execute execute ->
          Optional.ofNullable(session.statements().get(execute.name())).flatMap(this::columns);
      case Statement.Fetch fetch when !fetch.move() ->
          session.portals().find(fetch.cursor()).flatMap(cursor -> columns(cursor.prepared()));
      case null, default -> Optional.empty();
    };
  }

  Optional<String> run(Portal portal, long limit, ResultSink sink) {
    Statement statement = portal.prepared().statement();
    return switch (statement) {
      case null -> Optional.of("");
      case Statement.Select _, Statement.Execute _, Statement.Explain _, Statement.Show _ -> {
        Rows rows = queries.rows(portal);
        sink.begin(rows.columns(), false);
        long count = rows.fetch(limit, sink);
        yield count == limit ? Optional.empty() : Optional.of(tag(statement, count));
      }
      default -> Optional.of(portal.claim() ? command(statement, portal, sink) : again(statement));
    };
  }

  /// A finished portal that yields rows has none left, and any other is spent.
  private static String again(Statement statement) {
    if (statement instanceof Statement.Fetch fetch && !fetch.move()) {
      return "FETCH 0";
    }
    throw Portal.spent();
  }

  private static String tag(Statement statement, long count) {
    return switch (statement) {
      case Statement.Explain _ -> "EXPLAIN";
      case Statement.Show _ -> "SHOW";
      default -> "SELECT " + count;
    };
  }

  private String command(Statement statement, Portal portal, ResultSink sink) {
    Transaction transaction = session.transaction();
    return switch (statement) {
      case Statement.CopyOut copy -> copy(copy, portal, sink);
      case Statement.Set set -> set(set);
      case Statement.SetTransaction set -> setTransaction(set);
      case Statement.SetSnapshot set ->
          tagged("SET", () -> SharedSnapshots.adopt(context, set.id()));
      case Statement.Reset reset -> reset(reset.name());
      case Statement.Begin begin -> tagged(begin.tag(), () -> transaction.begin(begin.modes()));
      case Statement.Commit commit -> transaction.finish(true, commit.chain());
      case Statement.Rollback rollback -> transaction.finish(false, rollback.chain());
      case Statement.Savepoint savepoint ->
          tagged("SAVEPOINT", () -> transaction.savepoint(savepoint.name()));
      case Statement.Release release ->
          tagged("RELEASE", () -> transaction.release(release.name()));
      case Statement.RollbackTo rollback ->
          tagged("ROLLBACK", () -> transaction.rollBackTo(rollback.name()));
      case Statement.Discard discard -> discard(discard.target());
      case Statement.Declare declare -> declare(declare, portal);
      case Statement.Fetch fetch -> cursors.fetch(fetch, sink);
      case Statement.Close close -> cursors.close(close.cursor());
      case Statement.Prepare prepare -> prepare(prepare, portal.prepared().text());
      case Statement.Deallocate deallocate -> deallocate(deallocate.name());
      case Statement.NoOperation nothing -> nothing.tag();
      case Statement.Lock lock -> lock(lock);
      case Statement.Write write -> session.write(write, portal, sink);
      case Statement.Do block -> block(block);
      case Statement.Select _, Statement.Execute _, Statement.Explain _, Statement.Show _ ->
          throw new IllegalArgumentException("yields rows: " + statement);
    };
  }

  private static String tagged(String tag, Runnable action) {
    action.run();
    return tag;
  }

  private String copy(Statement.CopyOut copy, Portal portal, ResultSink sink) {
    CopyFormat format = CopyFormat.of(copy.options());
    Rows rows = queries.rows(portal);
    sink.beginCopy(rows.columns(), format);
    return "COPY " + rows.fetch(Long.MAX_VALUE, sink);
  }

  private String block(Statement.Do block) {
    try (QueryContext query = session.newQuery(context.catalog(), List.of())) {
      RoutineCalls.runBlock(block.body(), query);
    } catch (PagewiseException e) {
      throw e.inPlace("a DO block");
    }
    return "DO";
  }

  private String set(Statement.Set set) {
    if (set.local()) {
      warnOutsideBlock("SET LOCAL");
    }
    String value =
        set.values().isEmpty()
            ? null
            : Spelling.join(KnownSettings.require(set.name()), set.values());
    context.set(set.name(), value, set.local());
    return "SET";
  }

  private String setTransaction(Statement.SetTransaction set) {
    if (!set.session()) {
      warnOutsideBlock("SET TRANSACTION");
    }
    set.modes()
        .forEach(
            (name, value) -> context.set(set.session() ? "default_" + name : name, value, false));
    return "SET";
  }

  private String reset(@Nullable String name) {
    if (name == null) {
      context.resetAll();
    } else {
      context.set(name, null, false);
    }
    return "RESET";
  }

  private String discard(String target) {
    if (target.equals("ALL")) {
      if (inBlock()) {
        throw new PagewiseException(
            SqlState.ACTIVE_SQL_TRANSACTION, "DISCARD ALL cannot run inside a transaction block");
      }
      context.discardAll();
      cursors.close(null);
      deallocate(null);
    } else if (target.equals("TEMP")) {
      context.setTemporary(TemporarySchema.EMPTY);
    }
    return "DISCARD " + target;
  }

  private String declare(Statement.Declare declare, Portal portal) {
    if (!declare.hold() && !inBlock()) {
      throw Transaction.outsideBlock("DECLARE CURSOR");
    }
    cursors.declare(declare, portal);
    return "DECLARE CURSOR";
  }

  private String prepare(Statement.Prepare prepare, String text) {
    var binder = new Binder(context.catalog(), context);
    List<Integer> types =
        prepare.parameterTypes().stream().map(type -> binder.resolveType(type).oid()).toList();
    session.keep(prepare.name(), new Prepared(text, prepare.statement(), types, true, session));
    return "PREPARE";
  }

  private String deallocate(@Nullable String name) {
    if (name == null) {
      session.statements().keySet().removeIf(kept -> !kept.isEmpty());
      return "DEALLOCATE ALL";
    }
    var _ = session.statement(name);
    session.forget(name);
    return "DEALLOCATE";
  }

  private String lock(Statement.Lock lock) {
    if (!inBlock()) {
      throw Transaction.outsideBlock("LOCK TABLE");
    }
    new Binder(context.catalog(), context).checkLock(lock);
    return "LOCK TABLE";
  }

  private void warnOutsideBlock(String command) {
    if (!inBlock()) {
      context.warn(Transaction.outsideBlock(command));
    }
  }

  private boolean inBlock() {
    return implicitBlock || session.transaction().inBlock();
  }
}
