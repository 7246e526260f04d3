package io.pagewise.sql.bind.value;

import io.pagewise.engine.plan.Expr;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.resolve.FunctionLookup;
import io.pagewise.sql.resolve.FunctionLookup.Match;
import io.pagewise.sql.resolve.Polymorphism;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Chooses the function for a name and bound arguments, and builds its call.
public final class FunctionCalls {
  private static final int MAX_ARGUMENTS = 100;

  /// A call's function, and an argument of the right type for each of its parameters.
  public record Resolved(CatalogFunction function, List<Expr> arguments, int resultType) {}

  private final Types types;
  private final Casts casts;
  private final FunctionLookup functionLookup;
  private final Notes notes;
  private final Diagnostics diagnostics;
  private final Names names;
  private final RowFields rowFields;
  private final CollationRules collations;
  private final ArrayMaker arrayMaker;
  private final Calls calls;
  private final Coercion coercion;
  private final Signatures signatures;

  public FunctionCalls(
      Types types,
      Casts casts,
      FunctionLookup functionLookup,
      Notes notes,
      Diagnostics diagnostics,
      Names names,
      RowFields rowFields,
      CollationRules collations,
      ArrayMaker arrayMaker,
      Calls calls,
      Coercion coercion,
      Signatures signatures) {
    this.types = types;
    this.casts = casts;
    this.functionLookup = functionLookup;
    this.notes = notes;
    this.diagnostics = diagnostics;
    this.names = names;
    this.rowFields = rowFields;
    this.collations = collations;
    this.arrayMaker = arrayMaker;
    this.calls = calls;
    this.coercion = coercion;
    this.signatures = signatures;
  }

  /// Calls an ordinary function of `pg_catalog`.
  public Expr builtin(String name, Expr... given) {
    var call = Expression.Call.builtin(name, 0);
    List<Expr> arguments = List.of(given);
    return ordinary(call, only(call, arguments, find(call, arguments)), arguments);
  }

  /// Reads `row.name` as `name(row)`, or gives null if there is no such function.
  public @Nullable Expr asField(String name, Expr row, int position) {
    var call = Expression.Call.of(List.of(name), List.of(), position);
    List<Expr> arguments = List.of(row);
    List<Match> matches = find(call, arguments);
    if (matches.size() != 1 || matches.getFirst().function().kind() != FunctionKind.FUNCTION) {
      return null;
    }
    Expr other = otherMeaning(call, arguments, matches);
    return other != null ? other : ordinary(call, matches.getFirst(), arguments);
  }

  /// What only looks like a call, or null: `date(x)` may be a cast, and `f(row)` a field.
  public @Nullable Expr otherMeaning(
      Expression.Call call, List<Expr> arguments, List<Match> matches) {
    boolean exact =
        matches.size() == 1 && matches.getFirst().declared().equals(BoundValues.typesOf(arguments));
    if (exact
        || arguments.size() != 1
        || !call.names().isEmpty()
        || call.over() != null
        || !call.aggregation().equals(Expression.Aggregation.NONE)) {
      return null;
    }
    Expr cast = asCast(call, arguments.getFirst());
    return cast == null && matches.isEmpty() && call.name().size() == 1
        ? rowFields.find(arguments.getFirst(), call.name().getFirst())
        : cast;
  }

  /// The one match, which must be something that a query can call.
  public Match only(Expression.Call call, List<Expr> arguments, List<Match> matches) {
    if (matches.size() != 1) {
      throw notFound(call, arguments, matches.isEmpty());
    }
    if (matches.getFirst().function().kind() == FunctionKind.PROCEDURE) {
      throw Faults.at(
              call.position(),
              SqlState.WRONG_OBJECT_TYPE,
              signature(call, arguments) + " is a procedure")
          .withHint("To call a procedure, use CALL.");
    }
    return matches.getFirst();
  }

  /// Calls a function that is no aggregate or window function.
  public Expr ordinary(Expression.Call call, Match match, List<Expr> arguments) {
    refuseAggregation(call);
    return function(call, resolve(call, match, arguments));
  }

  public List<Match> find(Expression.Call call, List<Expr> arguments) {
    if (arguments.size() > MAX_ARGUMENTS) {
      throw Faults.at(
          call.position(),
          SqlState.TOO_MANY_ARGUMENTS,
          "cannot pass more than " + MAX_ARGUMENTS + " arguments to a function");
    }
    if (names.isInOwnSchema(call.name())) {
      throw Faults.at(
              call.position(), SqlState.INVALID_SCHEMA_NAME, "schema \"pagewise\" does not exist")
          .withHint(
              "pagewise.transactions and pagewise.changes can be called only as items of FROM.");
    }
    List<Integer> schemas = names.schemas(call.name(), call.position());
    return functionLookup.find(
        new FunctionLookup.Request(
            schemas,
            call.name().getLast(),
            BoundValues.typesOf(arguments),
            call.names(),
            call.variadic()));
  }

  private @Nullable Expr asCast(Expression.Call call, Expr argument) {
    int target = names.findType(call.name(), call.position());
    if (target == 0 || types.get(target).typtype() == TypeKind.COMPOSITE) {
      return null;
    }
    int source = argument.type().oid();
    Casts.Method method = casts.route(source, target).method();
    boolean row = source == Oids.RECORD || casts.isComposite(source);
    return Coercion.isUntypedLiteral(argument)
            || method == Casts.Method.RELABEL
            || (method == Casts.Method.TEXT && !row)
        ? coercion.convert(argument, target, CastContext.EXPLICIT)
        : null;
  }

  public Resolved resolve(Expression.Call call, Match match, List<Expr> given) {
    CatalogFunction function = match.function();
    List<Integer> parameters = function.parameterTypes();
    List<Expr> arguments = given;
    List<Integer> declared = match.declared();
    if (!match.spread() && (given.size() < parameters.size() || !call.names().isEmpty())) {
      var placed = new ArrayList<@Nullable Expr>(Collections.nCopies(parameters.size(), null));
      for (int i = 0; i < given.size(); i++) {
        placed.set(match.places().get(i), given.get(i));
      }
      arguments = calls.withDefaults(function, placed);
      declared = parameters;
    }
    Signatures.Fitted fitted = signatures.fit(arguments, declared, function.resultType());
    arguments = fitted.arguments();
    if (match.spread() && function.variadicElement() != Oids.ANY) {
      List<Expr> elements = arguments.subList(parameters.size() - 1, arguments.size());
      int arrayType = Polymorphism.arrayOf(types, elements.getFirst().type().oid());
      arguments = new ArrayList<>(arguments.subList(0, parameters.size() - 1));
      arguments.add(arrayMaker.of(elements, false, arrayType));
    } else if (call.variadic()
        && function.variadicElement() == Oids.ANY
        && !types.get(arguments.getLast().type().oid()).base().isArray()) {
      throw diagnostics.fault(
          arguments.getLast(), SqlState.DATATYPE_MISMATCH, "VARIADIC argument must be an array");
    }
    return new Resolved(function, arguments, fitted.resultType());
  }

  private Expr function(Expression.Call call, Resolved resolved) {
    CatalogFunction function = resolved.function();
    List<Expr> arguments = resolved.arguments();
    CollationRules.Derived derived = collations.derive(arguments);
    Expr result =
        collations.build(
            derived,
            resolved.resultType(),
            -1,
            type ->
                new StoredForms(types, notes)
                    .rewrite(
                        calls.call(
                            function, 0, arguments, derived.collation(), call.variadic(), type)));
    if (function.outputs().size() > 1) {
      notes.shaped(result, signatures.outputs(function, arguments, derived.collation()));
    } else if (function.outputs().size() == 1 && !function.outputs().getFirst().name().isEmpty()) {
      notes.nameResult(result, function.outputs().getFirst().name());
    }
    if (function.routine().returnsSet()) {
      calls.placeSet(result, call.position());
    }
    return result;
  }

  private static void refuseAggregation(Expression.Call call) {
    Expression.Aggregation parts = call.aggregation();
    if (parts.equals(Expression.Aggregation.NONE) && call.over() == null) {
      return;
    }
    String name = String.join(".", call.name());
    String message =
        "OVER specified, but " + name + " is not a window function nor an aggregate function";
    if (!parts.equals(Expression.Aggregation.NONE)) {
      String ordering =
          parts.withinGroup() ? "WITHIN GROUP" : parts.order().isEmpty() ? "FILTER" : "ORDER BY";
      String written = parts.star() ? name + "(*)" : parts.distinct() ? "DISTINCT" : ordering;
      message = written + " specified, but " + name + " is not an aggregate function";
    }
    throw Faults.at(call.position(), SqlState.WRONG_OBJECT_TYPE, message);
  }

  public PagewiseException notFound(Expression.Call call, List<Expr> arguments, boolean none) {
    String signature = "function " + signature(call, arguments);
    return none
        ? Faults.at(call.position(), SqlState.UNDEFINED_FUNCTION, signature + " does not exist")
            .withHint(
                "No function matches the given name and argument types. You might need to add explicit type casts.")
        : Faults.at(call.position(), SqlState.AMBIGUOUS_FUNCTION, signature + " is not unique")
            .withHint(
                "Could not choose a best candidate function. You might need to add explicit type casts.");
  }

  private String signature(Expression.Call call, List<Expr> arguments) {
    var text = new StringJoiner(", ", String.join(".", call.name()) + "(", ")");
    int positional = arguments.size() - call.names().size();
    for (int i = 0; i < arguments.size(); i++) {
      text.add(
          (i < positional ? "" : call.names().get(i - positional) + " => ")
              + diagnostics.typeName(arguments.get(i)));
    }
    return text.toString();
  }
}
