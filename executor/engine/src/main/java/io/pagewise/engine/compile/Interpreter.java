package io.pagewise.engine.compile;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.ScalarFunction;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs any expression on boxed values. It defines what generated code must do.
public final class Interpreter {
  private static final @Nullable Object[] NO_ROW = {};

  private final QueryContext context;
  private final Map<Integer, @Nullable Object[]> locals;

  private Interpreter(QueryContext context, Map<Integer, @Nullable Object[]> locals) {
    this.context = context;
    this.locals = locals;
  }

  public static Evaluator prepare(Expr expr, QueryContext context) {
    return new Interpreter(context, Map.of()).prepare(expr);
  }

  /// For an expression that runs with many values of its variables.
  ///
  /// @param cells by slot, an array whose one element is the variable's value at any time
  public static Evaluator prepare(
      Expr expr, QueryContext context, Map<Integer, @Nullable Object[]> cells) {
    return new Interpreter(context, cells).prepare(expr);
  }

  /// The value of an expression that reads no column.
  public static @Nullable Object constant(Expr expr, QueryContext context) {
    return expr instanceof Expr.Constant constant
        ? constant.value()
        : prepare(expr, context).evaluate(NO_ROW);
  }

  QueryContext context() {
    return context;
  }

  /// An interpreter for expressions that find the variable `slot` in `cell[0]`.
  Interpreter withLocal(int slot, @Nullable Object[] cell) {
    var wider = new HashMap<>(locals);
    wider.put(slot, cell);
    return new Interpreter(context, wider);
  }

  Evaluator prepare(Expr expr) {
    return switch (expr) {
      case Expr.Input(int index, _) -> row -> row[index];
      case Expr.Constant constant -> _ -> constant.value();
      case Expr.Parameter(int index, _) -> _ -> context.parameter(index);
      case Expr.Variable(int slot, _) -> variable(slot);
      case Expr.Let let -> let(let);
      case Expr.Call call -> call(call);
      case Expr.And(List<Expr> terms) -> Conditions.junction(prepareAll(terms), false);
      case Expr.Or(List<Expr> terms) -> Conditions.junction(prepareAll(terms), true);
      case Expr.Not(Expr input) -> strict(input, value -> !(Boolean) value);
      case Expr.IsNull test -> Conditions.isNull(prepare(test.input()), test);
      case Expr.Is test -> Conditions.is(prepare(test.input()), test);
      case Expr.Distinct(Expr.Call equality) -> Conditions.distinct(this, equality);
      case Expr.NullIf(Expr.Call equality, _) -> Conditions.nullIf(this, equality);
      case Expr.ArrayTest test -> Conditions.arrayTest(this, test);
      case Expr.Case choice -> choice(choice);
      case Expr.Coalesce(List<Expr> arguments, _) -> coalesce(prepareAll(arguments));
      case Expr.Extreme extreme -> extreme(extreme);
      case Expr.Relabel relabel -> InterpretedCasts.relabel(this, relabel);
      case Expr.TextCast cast -> InterpretedCasts.throughText(this, cast);
      case Expr.DomainCast cast -> InterpretedCasts.toDomain(this, cast);
      case Expr.ArrayMap map -> Containers.map(this, map);
      case Expr.MakeArray array -> Containers.makeArray(this, array);
      case Expr.MakeRow row -> Containers.makeRow(this, row);
      case Expr.Field(Expr input, int index, _) ->
          strict(input, row -> ((RowValue) row).fields()[index]);
      case Expr.Subscript subscript -> Containers.subscript(this, subscript);
      case Expr.Slice slice -> Containers.slice(this, slice);
      case Expr.Subplan subplan -> subplan(subplan);
      case Expr.Unplanned _ -> throw new IllegalArgumentException("not planned: " + expr);
    };
  }

  Evaluator[] prepareAll(List<Expr> exprs) {
    return exprs.stream().map(this::prepare).toArray(Evaluator[]::new);
  }

  static @Nullable Object[] evaluateAll(Evaluator[] evaluators, @Nullable Object[] row) {
    @Nullable Object[] values = new Object[evaluators.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators[i].evaluate(row);
    }
    return values;
  }

  /// Applies `function` to the value of `input`, unless that is NULL.
  Evaluator strict(Expr input, Function<Object, @Nullable Object> function) {
    Evaluator evaluator = prepare(input);
    return row -> {
      Object value = evaluator.evaluate(row);
      return value == null ? null : function.apply(value);
    };
  }

  PgType type(TypeRef type) {
    return context.types().get(type.oid());
  }

  private Evaluator variable(int slot) {
    @Nullable Object[] cell = locals.get(slot);
    return cell == null ? _ -> context.variable(slot) : _ -> cell[0];
  }

  private Evaluator let(Expr.Let let) {
    @Nullable Object[] cell = new Object[1];
    Evaluator value = prepare(let.value());
    Evaluator body = withLocal(let.slot(), cell).prepare(let.body());
    return row -> {
      cell[0] = value.evaluate(row);
      return body.evaluate(row);
    };
  }

  private Evaluator call(Expr.Call call) {
    Descriptor descriptor = Descriptor.of(call);
    if (!descriptor.implemented()) {
      // Catalog views mention many functions that their rows never reach.
      return _ -> {
        throw descriptor.missing();
      };
    }
    ScalarFunction function = Descriptor.bind(call, context);
    Evaluator[] arguments = prepareAll(call.arguments());
    return row -> function.call(evaluateAll(arguments, row));
  }

  private Evaluator choice(Expr.Case choice) {
    Evaluator[] conditions =
        prepareAll(choice.branches().stream().map(Expr.When::condition).toList());
    Evaluator[] results = prepareAll(choice.branches().stream().map(Expr.When::result).toList());
    Evaluator otherwise = prepare(choice.otherwise());
    return row -> {
      for (int i = 0; i < conditions.length; i++) {
        if (Boolean.TRUE.equals(conditions[i].evaluate(row))) {
          return results[i].evaluate(row);
        }
      }
      return otherwise.evaluate(row);
    };
  }

  private static Evaluator coalesce(Evaluator[] arguments) {
    return row -> {
      for (Evaluator argument : arguments) {
        Object value = argument.evaluate(row);
        if (value != null) {
          return value;
        }
      }
      return null;
    };
  }

  private Evaluator extreme(Expr.Extreme extreme) {
    Evaluator[] arguments = prepareAll(extreme.arguments());
    Comparator<Object> order = type(extreme.type()).codec().order(extreme.type().collation());
    Comparator<Object> bestFirst = extreme.greatest() ? order.reversed() : order;
    return row -> {
      Object best = null;
      for (Evaluator argument : arguments) {
        Object value = argument.evaluate(row);
        if (value != null && (best == null || bestFirst.compare(value, best) < 0)) {
          best = value;
        }
      }
      return best;
    };
  }

  private Evaluator subplan(Expr.Subplan subplan) {
    if (locals.isEmpty()) {
      return context.prepareSubplan(subplan)::evaluate;
    }
    List<Integer> slots = List.copyOf(locals.keySet());
    return row -> {
      @Nullable Object[] values = new Object[slots.size()];
      Arrays.setAll(values, i -> requireNonNull(locals.get(slots.get(i)))[0]);
      return context.bind(slots, values).evaluateSubplan(subplan, row);
    };
  }
}
