package io.pagewise.server.session;

import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.error.PagewiseException;
import org.jspecify.annotations.Nullable;

/// DECLARE, FETCH, MOVE and CLOSE. Cursors only go forward.
final class Cursors {
  private final Session session;
  private final Queries queries;

  Cursors(Session session, Queries queries) {
    this.session = session;
    this.queries = queries;
  }

  void declare(Statement.Declare declare, Portal declaring) {
    SessionContext context = session.context();
    var prepared =
        new Prepared(
            declaring.prepared().text(),
            declare.query(),
            declaring.prepared().parameterTypes(),
            false,
            session);
    int[] formats = {declare.binary() ? 1 : 0};
    var cursor =
        new Portal(
            prepared, declaring.parameters(), formats, declare.hold(), context.statementStart());
    var _ = queries.rows(cursor);
    session.portals().add(declare.name(), cursor);
  }

  String fetch(Statement.Fetch fetch, ResultSink sink) {
    Portal cursor = session.portals().get(fetch.cursor(), "cursor");
    if (!(cursor.prepared().statement() instanceof Statement.Select)) {
      throw PagewiseException.unsupported("FETCH from a portal that is no SELECT");
    }
    Rows rows = queries.rows(cursor);
    long ahead =
        switch (fetch.direction()) {
          case FORWARD, RELATIVE -> fetch.count();
          case BACKWARD -> -fetch.count();
          case ABSOLUTE -> fetch.count() < 0 ? -1 : fetch.count() - rows.position();
        };
    if (ahead < 0 || (ahead == 0 && rows.position() > 0)) {
      throw PagewiseException.unsupported("fetching a row that a cursor has passed")
          .withHint("Cursors only go forward. Declare it again, or reverse its ORDER BY.");
    }
    boolean single =
        fetch.direction() == Statement.Direction.ABSOLUTE
            || fetch.direction() == Statement.Direction.RELATIVE;
    if (!fetch.move()) {
      sink.begin(rows.columns(), cursor.binary(0));
    }
    try {
      if (single && ahead > 1) {
        rows.fetch(ahead - 1, null);
      }
      long count = rows.fetch(single ? Math.min(ahead, 1) : ahead, fetch.move() ? null : sink);
      return (fetch.move() ? "MOVE " : "FETCH ") + count;
    } catch (RuntimeException | Error e) {
      rows.close();
      throw e;
    }
  }

  String close(@Nullable String name) {
    if (name == null) {
      session.portals().closeSince(0);
      return "CLOSE CURSOR ALL";
    }
    var _ = session.portals().get(name, "cursor");
    session.portals().close(name);
    return "CLOSE CURSOR";
  }
}
