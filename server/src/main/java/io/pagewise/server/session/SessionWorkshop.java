package io.pagewise.server.session;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.optimizer.Plan;
import io.pagewise.pages.catalog.Database;
import io.pagewise.server.format.Dialect;
import io.pagewise.server.temporary.Temporaries;
import io.pagewise.server.temporary.TemporarySchema;
import io.pagewise.server.temporary.Workshop;
import io.pagewise.sql.access.Privilege;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Securable;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A session, as its temporary tables use it.
final class SessionWorkshop implements Workshop {
  private final Session session;
  private final SessionContext context;

  SessionWorkshop(Session session) {
    this.session = session;
    context = session.context();
  }

  @Override
  public TemporarySchema schema() {
    return context.scope().temporary();
  }

  @Override
  public void replace(TemporarySchema schema) {
    context.setTemporary(schema);
  }

  @Override
  public BoundQuery bind(
      QueryExpression query, List<Integer> parameterTypes, Consumer<String> reads) {
    return new Binder(context.catalog(), context).bindPart(query, parameterTypes, reads);
  }

  @Override
  public TypeRef resolve(TypeName type) {
    return new Binder(context.catalog(), context).resolveType(type);
  }

  @Override
  public void run(QueryExpression query, Consumer<Batch> out) {
    run(new CompiledQuery(context.database(), bind(query, List.of(), _ -> {})), List.of(), out);
  }

  private void run(CompiledQuery query, List<@Nullable Object> parameters, Consumer<Batch> out) {
    Plan plan = context.instance().divide(query.plan(context, parameters), context);
    try (QueryContext running = session.newQuery(plan.catalog(), parameters)) {
      context
          .instance()
          .engine()
          .run(
              plan.root(),
              running,
              batch -> {
                out.accept(batch);
                return true;
              });
    }
  }

  Temporaries.Input input(Portal portal, ResultSink sink) {
    return new Temporaries.Input() {
      @Override
      public void runQuery(Consumer<Batch> out) {
        run(portal.prepared().query(context), portal.parameters(), out);
      }

      @Override
      public Query boundQuery() {
        return portal.prepared().query(context).bound().query();
      }

      @Override
      public InputStream upload(int columns, boolean binary) {
        return sink.upload(columns, binary);
      }
    };
  }

  @Override
  public QueryContext newStorage() {
    return context.instance().engine().newQuery(context.catalog(), context, List.of());
  }

  @Override
  public void checkMayCreate() {
    Database database = context.catalog().database();
    if (!context.readsEverything()
        && !new Privileges(context.identity().system())
            .has(context.role(), Securable.DATABASE, database.oid(), Privilege.TEMPORARY)) {
      throw new PagewiseException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied to create temporary tables in database \"" + database.name() + "\"");
    }
  }

  @Override
  public boolean isStored(List<String> name) {
    return name.size() > 1 && !name.getFirst().equals("pg_temp")
        || context.searchPath().stream()
            .anyMatch(
                schema ->
                    name.size() == 1
                        && context.catalog().findRelation(schema, name.getLast()).isPresent());
  }

  @Override
  public Dialect dialect() {
    return context.dialect();
  }

  @Override
  public void notice(String message) {
    context.warn(new PagewiseException(SqlState.SUCCESSFUL_COMPLETION, message));
  }
}
