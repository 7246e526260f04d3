package io.pagewise.sql.bind.definition;

import io.pagewise.engine.plan.AggregateDefinition;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.Signatures;
import io.pagewise.sql.query.SubqueryRef;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.resolve.FunctionLookup;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.AggregateKind;
import io.pagewise.types.system.AggregateRow;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Builds aggregates that users defined out of their transition and final functions.
public final class UserAggregates {

  private final SystemTables system;
  private final Types types;
  private final FunctionLookup functionLookup;
  private final Access access;
  private final Calls calls;
  private final Coercion coercion;
  private final Signatures signatures;
  private final Finishing finishing;

  public UserAggregates(
      SystemTables system,
      Types types,
      FunctionLookup functionLookup,
      Access access,
      Calls calls,
      Coercion coercion,
      Signatures signatures,
      Finishing finishing) {
    this.system = system;
    this.types = types;
    this.functionLookup = functionLookup;
    this.access = access;
    this.calls = calls;
    this.coercion = coercion;
    this.signatures = signatures;
    this.finishing = finishing;
  }

  public AggregateRow row(int aggregate) {
    return AggregateRow.get(system, aggregate);
  }

  /// For an aggregate whose state is `internal`, the built-in one that it is a copy of. Any other
  /// stands for itself.
  public CatalogFunction original(CatalogFunction aggregate) {
    if (isBuiltIn(aggregate.oid()) || aggregate.kind() != FunctionKind.AGGREGATE) {
      return aggregate;
    }
    AggregateRow own = row(aggregate.oid());
    if (own.stateType() != Oids.INTERNAL) {
      return aggregate;
    }
    access.function(aggregate.oid());
    return AggregateRow.withTransition(system, own.transitionFunction()).stream()
        .filter(other -> isBuiltIn(other.oid()) && other.finalFunction() == own.finalFunction())
        .map(other -> functionLookup.get(other.oid()))
        .filter(other -> other.parameterTypes().equals(aggregate.parameterTypes()))
        .findFirst()
        .orElse(aggregate);
  }

  private static boolean isBuiltIn(int aggregate) {
    return !OidRanges.isUsers(aggregate);
  }

  /// Null for a built-in one.
  public @Nullable AggregateDefinition define(
      int aggregate, List<TypeRef> argumentTypes, int collation, TypeRef type) {
    CatalogFunction function = functionLookup.get(aggregate);
    access.function(aggregate);
    if (isBuiltIn(aggregate) || function.kind() != FunctionKind.AGGREGATE) {
      return null;
    }
    AggregateRow row = row(aggregate);
    if (row.kind() != AggregateKind.NORMAL || row.stateType() == Oids.INTERNAL) {
      throw PagewiseException.unsupported(
          "aggregate " + function.name() + ", whose state is internal or ordered,");
    }
    var inputs = new ArrayList<Expr>();
    argumentTypes.forEach(argument -> inputs.add(new Expr.Input(inputs.size() + 1, argument)));
    int stateOid =
        signatures.polymorphism(inputs, function.parameterTypes()).resolve(row.stateType());
    int own = types.get(stateOid).collation();
    var stateType = new TypeRef(stateOid, -1, own == 0 || collation == 0 ? own : collation);
    inputs.addFirst(new Expr.Input(0, stateType));

    var text = new Expr.Constant(row.initialState().orElse(null), TypeRef.of(Oids.UNKNOWN));
    CatalogFunction transition = functionLookup.get(row.transitionFunction());
    Expr step = calls.call(transition, 0, inputs, collation, false, stateType);
    if (holdsSubquery(step)) {
      step = calls.plain(transition, 0, inputs, collation, false, stateType);
    }
    UnaryOperator<Expr> finish =
        state -> {
          if (row.finalFunction() == 0) {
            return state;
          }
          var arguments = new ArrayList<>(List.of(state));
          if (row.passesExtraArguments()) {
            argumentTypes.forEach(extra -> arguments.add(new Expr.Constant(null, extra)));
          }
          return calls.call(
              functionLookup.get(row.finalFunction()), 0, arguments, collation, false, type);
        };
    Expr result = finish.apply(inputs.getFirst());
    var definition =
        new AggregateDefinition(
            coercion.convert(text, stateOid),
            step,
            transition.routine().strict(),
            holdsSubquery(result) ? inputs.getFirst() : result);
    if (holdsSubquery(result)) {
      finishing.finishOutside(definition, finish);
    }
    return definition;
  }

  private static boolean holdsSubquery(Expr expr) {
    return Exprs.contains(expr, SubqueryRef.class::isInstance);
  }
}
