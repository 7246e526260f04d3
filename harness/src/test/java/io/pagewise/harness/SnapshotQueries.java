package io.pagewise.harness;

import io.pagewise.engine.Engine;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.optimizer.Planner;
import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Plans and runs queries of one text column, at any point of a [Story] that a server has open.
public final class SnapshotQueries implements AutoCloseable {
  private final Engine engine;
  private final History history;
  private final DirectSession session;

  public SnapshotQueries(TestServer server) {
    engine = server.instance().engine();
    history = server.instance().snapshot().history();
    session = server.open();
  }

  public Snapshot at(String step) {
    return Story.get().snapshot(history, step);
  }

  public PlanNode plan(Snapshot snapshot, String sql) {
    Catalog catalog = snapshot.catalog(PostgresServer.DATABASE);
    BoundQuery query =
        new Binder(catalog, session.state())
            .bind((Statement.Select) Parser.parse(sql).getFirst(), List.of());
    return new Planner(catalog, engine.options().threads())
        .plan(query, session.state(), List.of())
        .root();
  }

  public QueryContext begin(Snapshot snapshot) {
    return engine.newQuery(snapshot.catalog(PostgresServer.DATABASE), session.state(), List.of());
  }

  public List<List<String>> rows(PlanNode plan, QueryContext query) {
    List<List<String>> rows = new ArrayList<>();
    engine.run(
        plan,
        query,
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            rows.add(Collections.singletonList((String) batch.column(0).get(row)));
          }
          return true;
        });
    return rows;
  }

  /// Asserts that a snapshot gives the rows or the error that PostgreSQL gave after a step.
  public void assertAnswer(String step, Snapshot snapshot, String sql) {
    Answer expected = Story.get().answer(step, sql);
    Answer actual;
    try (QueryContext query = begin(snapshot)) {
      actual =
          new Answer(
              expected.names(), expected.types(), rows(plan(snapshot, sql), query), null, "");
    } catch (PagewiseException e) {
      actual = Answer.failure(e.code(), e.message());
    }
    expected.assertSame(actual, sql + " -- " + step);
  }

  @Override
  public void close() {
    session.close();
  }
}
