package io.pagewise.sql.bind;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.deparse.Deparser;
import io.pagewise.sql.deparse.Naming;
import io.pagewise.sql.deparse.Style;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.stored.Node;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Binds what stands in the body of a function that runs statement by statement.
public final class RoutineBinder {
  private final Catalog catalog;
  private final SessionState session;
  private final @Nullable FunctionScope scope;

  /// @param scope the role and search path in the body, unless they are the session's
  public RoutineBinder(Catalog catalog, SessionState session, @Nullable FunctionScope scope) {
    this.catalog = catalog;
    this.session = session;
    this.scope = scope;
  }

  /// The binder for the body of a function that is called here.
  public RoutineBinder inside(FunctionRow function) {
    return new RoutineBinder(
        catalog, session, within(binding -> binding.access.scopeInside(function)).orElse(null));
  }

  public BoundQuery bind(Statement.Select select, RoutineArguments arguments) {
    return new Binder(catalog, session)
        .run(List.of(), binding -> inScope(binding, arguments, () -> binding.bind(select.query())));
  }

  /// A query of one value: its parameter, as a variable of another type takes it.
  public BoundQuery assignment(TypeRef from, TypeRef to) {
    return new Binder(catalog, session)
        .run(
            List.of(),
            binding -> {
              Expr value =
                  inScope(
                      binding,
                      null,
                      () -> binding.coercion.assign(new Expr.Parameter(0, from), to));
              return Query.of(List.of(), List.of(Query.Output.of("", value)));
            });
  }

  public TypeRef type(TypeName name) {
    return within(binding -> binding.names.type(name)).orElseThrow();
  }

  /// That of `table.column`.
  public TypeRef columnType(List<String> name) {
    if (name.size() == 1) {
      throw new PagewiseException(
          SqlState.UNDEFINED_OBJECT, "variable \"" + name.getFirst() + "\" does not exist");
    }
    return relation(name.subList(0, name.size() - 1))
        .findAttribute(name.getLast())
        .orElseThrow(
            () ->
                new PagewiseException(
                    SqlState.UNDEFINED_COLUMN,
                    "\"" + String.join(".", name) + "\" is no variable or column"))
        .type();
  }

  /// That of `table%rowtype`.
  public TypeRef rowType(List<String> table) {
    var _ = relation(table);
    return type(new TypeName(table, List.of(), false, 0));
  }

  /// A declaration blames a schema that is missing, where a query blames the relation.
  private Relation relation(List<String> name) {
    return within(
            binding -> {
              var _ = binding.names.schemas(name, 0);
              return binding.names.relation(name, 0);
            })
        .orElseThrow();
  }

  /// The statements of a SQL function's body.
  public List<String> statements(FunctionRow function) {
    if (function.sqlBodyTree().isEmpty()) {
      return Parser.split(function.source());
    }
    List<Integer> path = scope == null ? session.searchPath() : scope.searchPath();
    var deparser =
        new Deparser(
            new Naming(catalog, TypeSettings.defaults().withSearchPath(path)), Style.ONE_LINE);
    return Node.parseAll(function.sqlBodyTree().orElseThrow()).stream()
        .map(
            query ->
                deparser.bodyStatement(query, function).replaceFirst("^\\s*RETURN ", "SELECT "))
        .toList();
  }

  private <T> Optional<T> within(Function<Binding, @Nullable T> action) {
    var binding = new Binding(catalog, session, new Ids(), List.of());
    return inScope(binding, null, () -> Optional.ofNullable(action.apply(binding)));
  }

  private <T> T inScope(Binding binding, @Nullable RoutineArguments arguments, Supplier<T> action) {
    Place place = binding.place;
    return place.within(new Scope(null), place.environment().inBody(scope, arguments), action);
  }
}
