package io.pagewise.sql.bind;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.Resolver;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.Limits;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/// Binds statements for one session. Each call stands alone.
public final class Binder {
  private final Catalog catalog;
  private final SessionState session;

  public Binder(Catalog catalog, SessionState session) {
    this.catalog = catalog;
    this.session = session;
  }

  /// @param parameterTypes OIDs, with 0 for a type to infer. The statement may use more parameters.
  public BoundQuery bind(Statement.Select select, List<Integer> parameterTypes) {
    return run(parameterTypes, binding -> binding.bind(select.query()));
  }

  /// A query inside another statement.
  ///
  /// @param reads is told each name that may mean a temporary table or view
  public BoundQuery bindPart(
      QueryExpression query, List<Integer> parameterTypes, Consumer<String> reads) {
    return run(
        parameterTypes,
        binding -> {
          binding.names.watchTemporary(reads);
          return binding.bind(query);
        });
  }

  /// The arguments of EXECUTE, as a query of one row of `types`.
  public BoundQuery bindArguments(List<Expression> arguments, List<TypeRef> types) {
    return run(
        List.of(),
        binding -> {
          var outputs = new ArrayList<Query.Output>();
          for (int i = 0; i < arguments.size(); i++) {
            Expr value = binding.bind(arguments.get(i), Clause.EXECUTE);
            Expr cast = binding.coercion.tryCast(value, types.get(i), CastContext.ASSIGNMENT);
            if (cast == null) {
              throw Faults.at(
                      arguments.get(i).start(),
                      SqlState.DATATYPE_MISMATCH,
                      "parameter $%d of type %s cannot be coerced to the expected type %s"
                          .formatted(
                              i + 1,
                              binding.diagnostics.typeName(value),
                              binding.diagnostics.typeName(types.get(i).oid())))
                  .withHint("You will need to rewrite or cast the expression.");
            }
            outputs.add(Query.Output.of("?column?", cast));
          }
          return Query.of(List.of(), outputs);
        });
  }

  public TypeRef resolveType(TypeName name) {
    return start(List.of()).names.type(name);
  }

  /// Checks that the tables exist and may be read.
  public void checkLock(Statement.Lock lock) {
    Binding binding = start(List.of());
    for (FromItem.Table table : lock.tables()) {
      binding.access.relation(binding.names.relation(table.name(), 0).oid());
    }
  }

  /// A resolver for stored expressions outside any statement, such as an index's predicate.
  public Resolver resolver() {
    return start(List.of()).resolver;
  }

  /// A resolver that takes its numbers from `ids`, for adding to a bound query.
  public Resolver resolver(Ids ids) {
    return new Binding(catalog, session, ids, List.of()).resolver;
  }

  private Binding start(List<Integer> parameterTypes) {
    return new Binding(catalog, session, new Ids(), parameterTypes);
  }

  BoundQuery run(List<Integer> parameterTypes, Function<Binding, Query> action) {
    Binding binding = start(parameterTypes);
    try {
      Query query = binding.finishing.apply(action.apply(binding));
      return new BoundQuery(
          query,
          binding.parameters.types(),
          binding.ids,
          binding.coercion.settingsDependent(),
          binding.collations.orderings());
    } catch (StackOverflowError _) {
      // Only a caller with a small stack gets here before the limit on depth.
      throw Limits.tooDeep();
    }
  }
}
