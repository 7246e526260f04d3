package io.pagewise.engine.function;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.StoredSet;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// All that Pagewise knows of one function: how to run it, and what may be assumed of it.
///
/// Plans hold only the [Routine], so each node of a cluster looks up its own descriptor. One that
/// is not implemented has no traits, and raises 0A000 when it is bound.
public final class Descriptor {
  private static final int FUNCTION_COST = 10;
  private static final int TEXT_COMPARISON_COST = 3;
  private static final int TEXT_OPERATOR_COST = 6;
  private static final int DECIMAL_OPERATOR_COST = 2;

  private static final Registry REGISTRY = new Registry();

  private final Routine routine;
  private final Implementation implementation;

  private Descriptor(Routine routine) {
    this.routine = routine;
    this.implementation = REGISTRY.find(routine.kind(), routine.entryPoint());
  }

  public static Descriptor of(Routine routine) {
    return new Descriptor(routine);
  }

  public static Descriptor of(Expr.Call call) {
    return new Descriptor(call.routine());
  }

  public boolean implemented() {
    return !(implementation instanceof Implementation.Missing);
  }

  public boolean is(Trait trait) {
    return implementation.traits().contains(trait);
  }

  /// Whether some argument could make it raise an error, overflow aside. This guides the order of
  /// conditions, and is no test of [#leakproof]: an overflow gives a value away too.
  public boolean mayFail() {
    return !(implementation instanceof Implementation.Compared) && !is(Trait.TOTAL);
  }

  /// Whether the source's catalog vouches that it reveals nothing of its arguments but its result.
  public boolean leakproof() {
    return routine.leakproof();
  }

  /// Whether it reads the catalog or the connection, which executor nodes lack.
  public boolean coordinatorOnly() {
    return implementation instanceof Implementation.Methods methods && methods.coordinatorOnly();
  }

  /// The work of a call, in comparisons of integers: as declared, or else by its form and types.
  public int cost(Expr.Call call) {
    if (implementation instanceof Implementation.Methods methods && methods.cost() > 0) {
      return methods.cost();
    }
    if (call.operator() == 0) {
      return FUNCTION_COST;
    }
    if (call.collation() != 0) {
      return comparison().isPresent() ? TEXT_COMPARISON_COST : TEXT_OPERATOR_COST;
    }
    return call.arguments().getFirst().type().oid() == Oids.NUMERIC ? DECIMAL_OPERATOR_COST : 1;
  }

  public Optional<Comparison> comparison() {
    return implementation instanceof Implementation.Compared compared
        ? Optional.of(new Comparison(compared.operator(), compared.threeWay() == null))
        : Optional.empty();
  }

  /// Lets its [Intrinsic] write a call, if it has one.
  public void writeIntrinsic(CallWriter call) {
    if (!routine.returnsSet()) {
      intrinsic().ifPresent(method -> MethodCall.invoke(method, new Object[] {call}));
    }
  }

  /// What gives the rows of a set-returning call from its stored argument, if anything.
  public static @Nullable StoredSet storedSet(Expr.Call call, QueryContext query) {
    return of(call)
        .intrinsic()
        .filter(_ -> call.routine().returnsSet())
        .map(
            method ->
                (StoredSet) MethodCall.invoke(method, new Object[] {CallContext.of(call, query)}))
        .orElse(null);
  }

  private Optional<Method> intrinsic() {
    return Optional.ofNullable(
            implementation instanceof Implementation.Methods methods ? methods.intrinsic() : null)
        .filter(
            method ->
                requireNonNull(method.getAnnotation(Intrinsic.class)).strict() == routine.strict());
  }

  /// The method that generated code may call directly, if no argument is NULL. There is none for a
  /// comparison, or for a function that is variadic, returns a set or is not strict.
  public Optional<Method> method(int arguments) {
    return routine.strict()
            && !routine.returnsSet()
            && implementation instanceof Implementation.Methods methods
        ? methods.accepting(arguments).filter(method -> !MethodCall.isVariadic(method))
        : Optional.empty();
  }

  /// Binds the call site of an expression.
  public static ScalarFunction bind(Expr.Call call, QueryContext query) {
    return of(call).bind(CallContext.of(call, query), call.variadic());
  }

  /// Binds a call that no expression makes, such as that of an operator class's support function.
  public ScalarFunction bind(CallContext context) {
    return bind(context, false);
  }

  private ScalarFunction bind(CallContext context, boolean variadic) {
    ScalarFunction function;
    if (implementation instanceof Implementation.Compared compared) {
      function = compared.bind(context);
    } else if (implementation instanceof Implementation.Methods methods) {
      Method method = methods.accepting(context.argumentTypes().size()).orElseThrow(this::missing);
      function = new MethodCall(method, context, variadic);
    } else {
      throw missing();
    }
    if (!routine.strict()) {
      return function;
    }
    Object onNull = routine.returnsSet() ? Collections.emptyIterator() : null;
    return arguments -> {
      for (Object argument : arguments) {
        if (argument == null) {
          return onNull;
        }
      }
      return function.call(arguments);
    };
  }

  public AggregateFunction aggregate() {
    if (implementation instanceof Implementation.Aggregated aggregated) {
      return aggregated.function();
    }
    throw missing();
  }

  public AggregateFunction.Reduction reduction() {
    return implementation instanceof Implementation.Aggregated aggregated
        ? aggregated.function().reduction()
        : AggregateFunction.Reduction.NONE;
  }

  public WindowFunction.Factory window() {
    if (implementation instanceof Implementation.Windowed windowed) {
      return windowed.factory();
    }
    throw missing();
  }

  /// The error for a call that cannot be run.
  public PagewiseException missing() {
    String kind =
        switch (routine.kind()) {
          case FUNCTION, PROCEDURE -> "function ";
          case AGGREGATE -> "aggregate ";
          case WINDOW -> "window function ";
        };
    return PagewiseException.unsupported(kind + routine.name());
  }
}
