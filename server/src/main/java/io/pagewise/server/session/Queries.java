package io.pagewise.server.session;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.optimizer.Plan;
import io.pagewise.optimizer.explain.Explain;
import io.pagewise.optimizer.explain.ExplainOptions;
import io.pagewise.server.format.Column;
import io.pagewise.server.setting.KnownSettings;
import io.pagewise.server.setting.SettingValues;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Finds the rows of the statements that have some: SELECT, EXECUTE, EXPLAIN and SHOW.
final class Queries {
  /// A query and the values of its parameters.
  private record Call(CompiledQuery query, List<@Nullable Object> parameters) {}

  private final Session session;
  private final SessionContext context;

  Queries(Session session) {
    this.session = session;
    context = session.context();
  }

  /// A portal's rows. The first call plans them.
  Rows rows(Portal portal) {
    Rows rows = portal.rows();
    if (rows != null) {
      return rows;
    }
    Statement statement = requireNonNull(portal.prepared().statement());
    return portal.start(
        switch (statement) {
          case Statement.Show show -> show(show);
          case Statement.Explain explain -> explain(explain, call(explain.statement(), portal));
          default -> {
            Call call = call(statement, portal);
            yield rows(
                call,
                context.instance().divide(call.query().plan(context, call.parameters()), context));
          }
        });
  }

  private Rows rows(Call call, Plan plan) {
    return new Rows(session, plan, call.query().columns(), call.parameters(), call.query());
  }

  private Call call(Statement statement, Portal portal) {
    return switch (statement) {
      case Statement.Write write -> throw write.refusal();
      case Statement.Execute execute -> {
        Prepared prepared = session.statement(execute.name());
        if (prepared.statement() instanceof Statement.Write write) {
          throw write.refusal();
        }
        if (!(prepared.statement() instanceof Statement.Select)) {
          throw PagewiseException.unsupported("EXECUTE of a statement that is no SELECT");
        }
        yield new Call(prepared.query(context), arguments(execute, prepared.parameterTypes()));
      }
      default -> new Call(portal.prepared().query(context), portal.parameters());
    };
  }

  private List<@Nullable Object> arguments(Statement.Execute execute, List<Integer> types) {
    if (types.isEmpty()) {
      return List.of();
    }
    if (execute.arguments().size() != types.size()) {
      throw new PagewiseException(
              SqlState.SYNTAX_ERROR,
              "wrong number of parameters for prepared statement \"" + execute.name() + "\"")
          .withDetail(
              "Expected "
                  + types.size()
                  + " parameters but got "
                  + execute.arguments().size()
                  + ".");
    }
    List<TypeRef> wanted =
        types.stream().map(oid -> context.catalog().types().get(oid).ref()).toList();
    var query =
        new CompiledQuery(
            context.database(),
            new Binder(context.catalog(), context).bindArguments(execute.arguments(), wanted));
    var values = new ArrayList<@Nullable Object>();
    try (QueryContext running = session.newQuery(context.catalog(), List.of())) {
      context
          .instance()
          .engine()
          .run(
              query.plan(context, List.of()).root(),
              running,
              batch -> Collections.addAll(values, batch.row(0)));
    }
    return values;
  }

  List<Column> explainColumns(Statement.Explain explain) {
    return List.of(
        column("QUERY PLAN", ExplainOptions.of(explain.options()).json() ? Oids.JSON : Oids.TEXT));
  }

  private Rows explain(Statement.Explain explain, Call call) {
    ExplainOptions options = ExplainOptions.of(explain.options());
    long start = System.nanoTime();
    Plan local =
        context.database().planner().plan(call.query().bound(), context, call.parameters());
    Plan plan = context.instance().divide(local, context);
    long planned = System.nanoTime();
    QueryContext analyzed = null;
    if (options.analyze()) {
      try (Rows rows = rows(call, plan)) {
        rows.fetch(Long.MAX_VALUE, null);
        analyzed = rows.context();
      }
    }
    long ran = System.nanoTime();
    var lines = new ArrayList<>(Explain.lines(plan, options, analyzed));
    if (options.summary() && !options.json()) {
      lines.add(String.format(Locale.ROOT, "Planning Time: %.3f ms", (planned - start) / 1e6));
      if (options.analyze()) {
        lines.add(String.format(Locale.ROOT, "Execution Time: %.3f ms", (ran - planned) / 1e6));
      }
    }
    return Rows.ofText(session, explainColumns(explain), lines.stream().map(List::of).toList());
  }

  List<Column> showColumns(Statement.Show show) {
    List<String> names =
        show.name() == null
            ? List.of("name", "setting", "description")
            : List.of(KnownSettings.require(show.name()).name());
    return names.stream().map(name -> column(name, Oids.TEXT)).toList();
  }

  private Rows show(Statement.Show show) {
    SettingValues values = context.values();
    String name = show.name();
    List<List<String>> rows =
        name == null
            ? context.listedSettings().stream()
                .map(
                    setting ->
                        List.of(setting.name(), values.get(setting.name()), setting.description()))
                .toList()
            : List.of(
                List.of(context.setting(name).orElseThrow(() -> KnownSettings.unrecognized(name))));
    return Rows.ofText(session, showColumns(show), rows);
  }

  private Column column(String name, int type) {
    return Column.of(name, TypeRef.of(type), context.catalog().types(), 0, 0);
  }
}
