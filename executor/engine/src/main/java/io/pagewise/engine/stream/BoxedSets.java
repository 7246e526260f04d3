package io.pagewise.engine.stream;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.ScalarFunction;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.QueryContext;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Calls that return sets, on boxed rows. Any other expression is a set of one. For one worker.
public final class BoxedSets {
  private final List<Function<@Nullable Object[], Iterator<?>>> calls;

  public BoxedSets(List<Expr> exprs, Function<Expr, Evaluator> interpreter, QueryContext context) {
    calls = exprs.stream().map(expr -> prepare(expr, interpreter, context)).toList();
  }

  private static Function<@Nullable Object[], Iterator<?>> prepare(
      Expr expr, Function<Expr, Evaluator> interpreter, QueryContext context) {
    if (!(expr instanceof Expr.Call call && call.routine().returnsSet())) {
      Evaluator single = interpreter.apply(expr);
      return row -> Collections.singleton(single.evaluate(row)).iterator();
    }
    ScalarFunction function = Descriptor.bind(call, context);
    List<Evaluator> arguments = call.arguments().stream().map(interpreter).toList();
    return row -> {
      @Nullable Object[] values = new Object[arguments.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments.get(i).evaluate(row);
      }
      return function.call(values) instanceof Iterator<?> set ? set : Collections.emptyIterator();
    };
  }

  int count() {
    return calls.size();
  }

  /// The set of each call for a row.
  public Iterator<?>[] open(@Nullable Object[] row) {
    Iterator<?>[] sets = new Iterator<?>[calls.size()];
    for (int i = 0; i < sets.length; i++) {
      sets[i] = calls.get(i).apply(row);
    }
    return sets;
  }

  public static boolean anyHasNext(Iterator<?>[] sets) {
    for (Iterator<?> set : sets) {
      if (set.hasNext()) {
        return true;
      }
    }
    return false;
  }
}
