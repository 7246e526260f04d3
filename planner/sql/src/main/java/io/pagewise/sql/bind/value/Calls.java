package io.pagewise.sql.bind.value;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Routine;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Turns rows of `pg_proc` and their arguments into expressions.
public final class Calls {
  private final StoredDefinitions definitions;
  private final Place place;
  private final Diagnostics diagnostics;
  private final Access access;

  public Calls(StoredDefinitions definitions, Place place, Diagnostics diagnostics, Access access) {
    this.definitions = definitions;
    this.place = place;
    this.diagnostics = diagnostics;
    this.access = access;
  }

  public static boolean returnsSet(Expr expr) {
    return expr instanceof Expr.Call call && call.routine().returnsSet();
  }

  /// A call of a function that only syntax can name.
  public static Expr syntax(String symbol, boolean strict, TypeRef type, List<Expr> arguments) {
    var routine = Routine.unlisted(FunctionKind.FUNCTION, symbol, strict);
    return new Expr.Call(routine, 0, List.copyOf(arguments), 0, false, type);
  }

  /// @param arguments one for each parameter, or for each element of `VARIADIC "any"`
  public Expr call(
      CatalogFunction function,
      int operator,
      List<Expr> arguments,
      int collation,
      boolean variadic,
      TypeRef type) {
    if (function.resultType() == Oids.INT4 && type.oid() != Oids.INT4) {
      // The casts from `int2` to `oid` and its kin borrow the function that widens to `int4`.
      return new Expr.Relabel(
          call(function, operator, arguments, collation, variadic, TypeRef.INT4), type);
    }
    Expr.Call plain = plain(function, operator, arguments, collation, variadic, type);
    return function.hasBody() ? definitions.inline(function, plain) : plain;
  }

  /// A call that is left as one, whatever its language.
  public Expr.Call plain(
      CatalogFunction function,
      int operator,
      List<Expr> arguments,
      int collation,
      boolean variadic,
      TypeRef type) {
    access.function(function.oid());
    return new Expr.Call(
        function.routine().within(place.environment().scope()),
        operator,
        List.copyOf(arguments),
        collation,
        variadic && function.variadicElement() == Oids.ANY,
        type);
  }

  /// Fills in the arguments that are null or missing.
  public List<Expr> withDefaults(
      CatalogFunction function, List<? extends @Nullable Expr> arguments) {
    int count = function.parameterTypes().size();
    var complete = new ArrayList<Expr>();
    List<Expr> defaults = List.of();
    for (int i = 0; i < Math.max(count, arguments.size()); i++) {
      Expr given = i < arguments.size() ? arguments.get(i) : null;
      if (given == null && defaults.isEmpty()) {
        defaults = definitions.trees().expressions(function.row().defaultsTree().orElseThrow());
      }
      complete.add(given != null ? given : defaults.get(i - (count - defaults.size())));
    }
    return complete;
  }

  /// Notes a set-returning call, if its place allows one.
  void placeSet(Expr call, int position) {
    Clause clause = place.scope().clause();
    if (!clause.takesSets()) {
      throw Faults.at(
          position,
          SqlState.FEATURE_NOT_SUPPORTED,
          "set-returning functions are not allowed in " + clause.description());
    }
    place.scope().setLastSet(call);
  }

  /// Binds the operands of a construct that cannot take sets.
  public <T> T withoutSets(String refusal, Supplier<T> operands) {
    Expr before = place.scope().lastSet();
    place.scope().setLastSet(null);
    T result = operands.get();
    Expr set = place.scope().lastSet();
    if (set != null) {
      throw diagnostics
          .fault(set, SqlState.FEATURE_NOT_SUPPORTED, refusal)
          .withHint(
              "You might be able to move the set-returning function into a LATERAL FROM item.");
    }
    place.scope().setLastSet(before);
    return result;
  }
}
