package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.Routine;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Environment;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.QueryGrammar;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.value.BoundValues;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.FunctionCalls;
import io.pagewise.sql.bind.value.QueryWrapper;
import io.pagewise.sql.bind.value.RowFields;
import io.pagewise.sql.bind.value.RowValues;
import io.pagewise.sql.bind.value.Signatures;
import io.pagewise.sql.bind.value.StoredDefinitions;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.parse.PlpgsqlParser;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.QueryRewriter;
import io.pagewise.sql.query.SubqueryRef;
import io.pagewise.sql.query.WindowRef;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/// Replaces calls of SQL functions, and of plain PL/pgSQL ones, by their bodies.
///
/// A body that is one expression stands in the call's place. Any other becomes a subquery: a scalar
/// one, or for a set, the elements of an `ARRAY(...)`. What cannot be inlined, such as a recursive
/// call, stays a call, whose body is bound when it is evaluated.
///
/// The body of a `SECURITY DEFINER` function is marked, so that the planner keeps the caller's
/// expressions out of it and EXPLAIN does not show it.
public final class SqlFunctions {
  private final Access access;
  private final Types types;
  private final Casts casts;
  private final Ids ids;
  private final QueryGrammar queries;
  private final StoredDefinitions definitions;
  private final Place place;
  private final Notes notes;
  private final Diagnostics diagnostics;
  private final QueryWrapper wrapper;
  private final RowFields rowFields;
  private final Coercion coercion;
  private final Signatures signatures;
  private final FunctionCalls functions;
  private final Set<Integer> active = new HashSet<>();

  public SqlFunctions(
      Access access,
      Types types,
      Casts casts,
      Ids ids,
      QueryGrammar queries,
      StoredDefinitions definitions,
      Place place,
      Notes notes,
      Diagnostics diagnostics,
      QueryWrapper wrapper,
      RowFields rowFields,
      Coercion coercion,
      Signatures signatures,
      FunctionCalls functions) {
    this.access = access;
    this.types = types;
    this.casts = casts;
    this.ids = ids;
    this.queries = queries;
    this.definitions = definitions;
    this.place = place;
    this.notes = notes;
    this.diagnostics = diagnostics;
    this.wrapper = wrapper;
    this.rowFields = rowFields;
    this.coercion = coercion;
    this.signatures = signatures;
    this.functions = functions;
  }

  public Expr inline(CatalogFunction function, Expr.Call call) {
    boolean inlinable =
        call.type().oid() != Oids.VOID
            && !(function.routine().returnsSet() && types.get(call.type().oid()).arrayType() == 0);
    if (!inlinable || !active.add(function.oid())) {
      return call;
    }
    try {
      var variables = new ArrayList<Expr>();
      for (Expr argument : call.arguments()) {
        TypeRef type = argument.type();
        int collation = type.collation() == 0 ? 0 : call.collation();
        variables.add(
            new Expr.Variable(ids.nextSlot(), new TypeRef(type.oid(), type.modifier(), collation)));
      }
      if (!function.row().isWrittenInSql()) {
        return procedural(function, call, variables);
      }
      Query body =
          place.within(
              new Scope(null),
              environment(function, variables, Instruction.Precedence.USE_COLUMN),
              () -> body(function, call, variables));
      Expr value = body.outputs().getFirst().value();
      return PlainBodies.isExpression(body) && !function.routine().returnsSet()
          ? asExpression(function, value, call, variables)
          : asSubquery(function, body, call, variables);
    } catch (PagewiseException e) {
      if (e.state() == SqlState.FEATURE_NOT_SUPPORTED || !function.row().isWrittenInSql()) {
        return call;
      }
      // A place in the body's text means nothing in the statement's.
      var moved = new PagewiseException(e.state(), e.message(), e);
      throw moved.withDetail("In the body of SQL function \"" + function.name() + "\".");
    } finally {
      active.remove(function.oid());
    }
  }

  private Environment environment(
      CatalogFunction function, List<Expr> variables, Instruction.Precedence precedence) {
    return place
        .environment()
        .inBody(
            access.scopeInside(function.row()),
            RoutineArguments.of(function.name(), function.parameterNames(), variables, precedence));
  }

  private Expr procedural(CatalogFunction function, Expr.Call call, List<Expr> variables) {
    int type = call.type().oid();
    if (function.routine().returnsSet()
        || !function.outputs().isEmpty()
        || types.get(type).typtype() == TypeKind.PSEUDO
        || casts.isComposite(type)) {
      return call;
    }
    Instruction.Body body =
        PlpgsqlParser.parse(function.row().source(), function.name(), function.parameterNames());
    return place
        .within(
            new Scope(null),
            environment(function, variables, body.precedence()),
            () -> new PlainBodies(queries, coercion).result(body.block(), call.type()))
        .map(value -> asExpression(function, value, call, variables))
        .orElse(call);
  }

  /// The body, with one output of the call's type.
  private Query body(CatalogFunction function, Expr.Call call, List<Expr> variables) {
    Query query =
        function
            .row()
            .sqlBodyTree()
            .map(tree -> definitions.trees().functionBody(tree, variables))
            .orElseGet(() -> queries.bind(parse(function)));
    Query open = query.distinct() ? wrapper.wrap(query) : query;
    List<Expr> values = open.outputs().stream().map(Query.Output::value).toList();
    return open.withOutputs(
        List.of(Query.Output.of(function.name(), result(function, call, values))));
  }

  private static QueryExpression parse(CatalogFunction function) {
    List<Statement> statements = Parser.parse(function.row().source());
    for (Statement statement : statements) {
      if (statement instanceof Statement.Write write) {
        throw write.refusal();
      }
    }
    if (statements.size() != 1 || !(statements.getFirst() instanceof Statement.Select select)) {
      throw PagewiseException.unsupported("a SQL function that is not one SELECT");
    }
    return select.query();
  }

  private Expr result(CatalogFunction function, Expr.Call call, List<Expr> values) {
    TypeRef type = call.type();
    boolean row = type.oid() == Oids.RECORD || casts.isComposite(type.oid());
    int only = values.size() == 1 ? values.getFirst().type().oid() : 0;
    if (only != 0
        && (!row || only == type.oid() || (type.oid() == Oids.RECORD && casts.isComposite(only)))) {
      return assign(values.getFirst(), type);
    }
    List<Notes.Field> fields =
        type.oid() == Oids.RECORD
            ? signatures.outputs(function, call.arguments(), call.collation())
            : rowFields.of(type.oid());
    if (fields.isEmpty() && row) {
      return RowValues.record(values);
    }
    if (fields.size() != values.size()) {
      throw mismatch(type);
    }
    return new Expr.MakeRow(
        IntStream.range(0, fields.size())
            .mapToObj(i -> assign(values.get(i), fields.get(i).type()))
            .toList(),
        fields.stream().map(Notes.Field::name).toList(),
        type);
  }

  private Expr assign(Expr value, TypeRef type) {
    Expr cast = coercion.tryCast(value, type, CastContext.ASSIGNMENT);
    if (cast == null) {
      throw mismatch(type);
    }
    return cast.type().equals(type) ? cast : new Expr.Relabel(cast, type);
  }

  private PagewiseException mismatch(TypeRef type) {
    return new PagewiseException(
        SqlState.INVALID_FUNCTION_DEFINITION,
        "return type mismatch in function declared to return " + diagnostics.typeName(type.oid()));
  }

  private Expr asExpression(
      CatalogFunction function, Expr value, Expr.Call call, List<Expr> variables) {
    List<Expr> unguarded =
        call.routine().strict()
            ? variables.stream().filter(one -> !passesNull(value, one)).toList()
            : List.of();
    Expr result =
        unguarded.isEmpty()
            ? value
            : BoundValues.unless(new Expr.Not(allPresent(unguarded)), value);
    if (function.row().isSecurityDefiner()) {
      result = hidden(result, call, variables);
    }
    for (int i = variables.size() - 1; i >= 0; i--) {
      var variable = (Expr.Variable) variables.get(i);
      Expr argument = argument(call, variables, i);
      var uses = new AtomicInteger();
      Exprs.visit(result, expr -> uses.addAndGet(expr.equals(variable) ? 1 : 0));
      result =
          BoundValues.isCheap(argument) || (uses.get() == 1 && passesNull(result, variable))
              ? Exprs.rewrite(result, expr -> expr.equals(variable) ? argument : expr)
              : new Expr.Let(variable.slot(), argument, result);
    }
    return result;
  }

  /// Puts a body under a call that has the function's name and arguments.
  private static Expr hidden(Expr body, Expr.Call call, List<Expr> variables) {
    var routine =
        new Routine(
            call.routine().oid(),
            call.routine().name(),
            FunctionKind.FUNCTION,
            EntryPoint.inServer("sql_definer_result"),
            false,
            false,
            Routine.Volatility.IMMUTABLE,
            false,
            null);
    var arguments = new ArrayList<>(variables);
    arguments.add(body);
    return new Expr.Call(routine, 0, List.copyOf(arguments), 0, false, body.type());
  }

  private static Expr argument(Expr.Call call, List<Expr> variables, int index) {
    Expr argument = call.arguments().get(index);
    TypeRef type = variables.get(index).type();
    return argument.type().equals(type) ? argument : new Expr.Relabel(argument, type);
  }

  /// Whether an expression always reads a variable, and is NULL when that is.
  private static boolean passesNull(Expr expr, Expr variable) {
    return switch (expr) {
      case Expr.Call call when call.routine().strict() ->
          call.arguments().stream().anyMatch(argument -> passesNull(argument, variable));
      case Expr.Relabel(Expr input, _) -> passesNull(input, variable);
      case Expr.TextCast(Expr input, _) -> passesNull(input, variable);
      default -> expr.equals(variable);
    };
  }

  private static Expr allPresent(List<Expr> values) {
    return Exprs.and(
        values.stream().<Expr>map(value -> new Expr.IsNull(value, true, false)).toList());
  }

  private Expr asSubquery(
      CatalogFunction function, Query body, Expr.Call call, List<Expr> variables) {
    List<Expr> arguments =
        IntStream.range(0, variables.size()).mapToObj(i -> argument(call, variables, i)).toList();
    if (arguments.stream()
        .anyMatch(one -> Exprs.contains(one, e -> e instanceof WindowRef || Calls.returnsSet(e)))) {
      return call;
    }
    var from = new ArrayList<From>();
    List<Expr> values = arguments;
    boolean definer = function.row().isSecurityDefiner();
    if (arguments.stream().anyMatch(one -> definer ? !isComputed(one) : mustRunOnce(one))) {
      int id = ids.nextSource();
      List<TypeRef> columns = arguments.stream().map(Expr::type).toList();
      from.add(
          new From.Values(
              id,
              List.of(arguments.stream().map(QueryRewriter.sinking(1)::expression).toList()),
              columns));
      values =
          IntStream.range(0, columns.size())
              .<Expr>mapToObj(i -> new ColumnRef(id, i + 1, columns.get(i)))
              .toList();
    }
    int id = ids.nextSource();
    Query given = substitution(variables, values).query(body);
    from.add(definer ? definerBody(id, function, given) : new From.Subquery(id, given));
    Expr value = new ColumnRef(id, 1, call.type());
    List<Notes.Field> shape = notes.shape(body.outputs().getFirst().value());
    Query query =
        Query.of(
                from,
                List.of(
                    Query.Output.of(
                        call.routine().name(), shape == null ? value : notes.shaped(value, shape))))
            .withWhere(call.routine().strict() && !values.isEmpty() ? allPresent(values) : null);
    if (!call.routine().returnsSet()) {
      return new SubqueryRef(
          Expr.SubqueryKind.SCALAR, ids.nextSource(), firstRow(query), null, call.type());
    }
    var arrayType =
        new TypeRef(types.get(call.type().oid()).arrayType(), -1, call.type().collation());
    Expr rows = new SubqueryRef(Expr.SubqueryKind.ARRAY, ids.nextSource(), query, null, arrayType);
    return functions.builtin("unnest", rows);
  }

  private From definerBody(int id, CatalogFunction function, Query body) {
    return function.routine().returnsSet()
        ? new From.DefinerBody(id, body, function.name(), function.row().estimatedRows())
        : new From.DefinerBody(id, firstRow(wrapper.wrap(body)), function.name(), 1);
  }

  private static Query firstRow(Query query) {
    return query.withLimits(null, new Expr.Constant(1L, TypeRef.INT8), false);
  }

  /// Whether an argument has its value before the body runs. Any other could fail only once a
  /// hidden row reaches it, and so tell of that row. A variable may yet be replaced by such an
  /// expression.
  private static boolean isComputed(Expr argument) {
    return BoundValues.isCheap(argument) && !(Exprs.unlabelled(argument) instanceof Expr.Variable);
  }

  private static boolean mustRunOnce(Expr argument) {
    return Exprs.isVolatile(argument)
        || Exprs.contains(
            argument, expr -> expr instanceof Expr.Unplanned && !(expr instanceof ColumnRef));
  }

  private static QueryRewriter substitution(List<Expr> variables, List<Expr> values) {
    return new QueryRewriter() {
      @Override
      public Expr expression(Expr expr) {
        int index = expr instanceof Expr.Variable ? variables.indexOf(expr) : -1;
        return index < 0 ? super.expression(expr) : values.get(index);
      }
    };
  }
}
