package io.pagewise.engine.compile;

import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Writes the code of expressions over one row. What has no code of its own goes to the
/// [Interpreter], so every expression can be emitted.
public final class Emitter {
  /// Keeps methods well inside the JVM's limits on size.
  private static final int MAX_NODES = 160;

  private final Code code;
  private final QueryContext context;
  private final Row row;
  private final CallEmitter calls;
  private final StoredEmitter stored;
  private Map<Integer, Operand> loaded = new HashMap<>();
  private int nodes;

  /// Where the inputs come from.
  public interface Row {
    Operand load(int input, PgType type);

    /// Tests for NULL without fetching the value, where that is possible.
    default String isNull(int input, PgType type) {
      return load(input, type).isNull();
    }
  }

  public Emitter(Code code, QueryContext context, Row row) {
    this.code = code;
    this.context = context;
    this.row = row;
    this.calls = new CallEmitter(this, code, context);
    this.stored = new StoredEmitter(this, code, context.types());
  }

  /// Emits a whole expression, which has been through the [Specializer].
  public Operand emit(Expr expr) {
    int[] size = {0};
    Exprs.visit(expr, _ -> size[0]++);
    if (nodes + size[0] > MAX_NODES && size[0] > 1) {
      return unboxed(interpret(expr));
    }
    nodes += size[0];
    return unboxed(expr);
  }

  Operand unboxed(Expr expr) {
    return as(expr, Form.of(type(expr)));
  }

  Operand unboxed(Operand operand) {
    return Operands.convert(code, operand, Form.of(operand.type()));
  }

  Operand as(Expr expr, Form form) {
    return expr instanceof Expr.Constant constant
        ? Operands.constant(code, type(expr), form, constant.value())
        : Operands.convert(code, anyForm(expr), form);
  }

  PgType type(Expr expr) {
    return context.types().get(expr.type().oid());
  }

  Operand anyForm(Expr expr) {
    return switch (expr) {
      case Expr.Input input -> input(input);
      case Expr.Constant _ -> unboxed(expr);
      case Expr.Call call -> calls.emit(call);
      case Expr.And(List<Expr> terms) -> junction(expr, terms, false);
      case Expr.Or(List<Expr> terms) -> junction(expr, terms, true);
      case Expr.Not(Expr input) -> {
        Operand value = unboxed(input);
        yield condition(value.isNull(), "!" + value.value());
      }
      case Expr.IsNull(Expr input, boolean negated, boolean fields) when !fields -> {
        String isNull =
            input instanceof Expr.Input column
                ? row.isNull(column.index(), type(input))
                : anyForm(input).isNull();
        yield condition(Operand.NEVER, (negated ? "!" : "") + isNull);
      }
      case Expr.Is(Expr input, boolean wanted, boolean negated) -> {
        Operand value = unboxed(input);
        yield condition(
            Operand.NEVER,
            (negated ? "!" : "")
                + "(!"
                + value.isNull()
                + (wanted ? " & " : " & !")
                + value.value()
                + ")");
      }
      case Expr.ArrayTest test ->
          calls.membership(test).or(() -> stored.search(test)).orElseGet(() -> interpret(expr));
      case Expr.TextCast cast -> stored.cast(cast).orElseGet(() -> interpret(expr));
      case Expr.Subscript subscript -> stored.subscript(subscript).orElseGet(() -> interpret(expr));
      case Expr.Case choice -> choice(choice);
      case Expr.Coalesce coalesce -> coalesce(coalesce);
      case Expr.Extreme extreme when isPlainNumber(extreme) -> extreme(extreme);
      case Expr.Relabel(Expr input, _) when sameBits(type(input), type(expr)) ->
          anyForm(input).as(type(expr));
      default -> interpret(expr);
    };
  }

  private static boolean sameBits(PgType from, PgType to) {
    return Form.of(from) == Form.of(to)
        && !InterpretedCasts.changesSign(from, to)
        && (from.kind() != ValueKind.BYTES
            || from.base() == to.base()
            || from.category() == 'S' && to.category() == 'S');
  }

  private Operand input(Expr.Input input) {
    Operand operand = loaded.get(input.index());
    if (operand == null) {
      operand = row.load(input.index(), type(input));
      loaded.put(input.index(), operand);
    }
    return operand.as(type(input));
  }

  Operand condition(String isNull, String value) {
    return new Operand(
        context.types().get(Oids.BOOL), Form.BOOLEAN, isNull, code.local("boolean", value), "0");
  }

  /// Emits code that runs only if `test` holds. What it loads is out of scope afterwards.
  private void when(String test, Runnable block) {
    Map<Integer, Operand> outer = loaded;
    loaded = new HashMap<>(outer);
    code.line("if (" + test + ") {");
    block.run();
    code.line("}");
    loaded = outer;
  }

  private Operand junction(Expr whole, List<Expr> terms, boolean decisive) {
    String open = code.local("boolean", "true");
    String unknown = code.local("boolean", "false");
    for (Expr term : terms) {
      when(
          open,
          () -> {
            Operand value = unboxed(term);
            code.line(unknown + " |= " + value.isNull() + ";");
            code.line(
                open + " = " + value.isNull() + (decisive ? " | !" : " | ") + value.value() + ";");
          });
    }
    return condition(code.local("boolean", open + " & " + unknown), (decisive ? "!" : "") + open)
        .as(type(whole));
  }

  private Operand choice(Expr.Case choice) {
    Operand result = undecided(choice);
    String open = code.local("boolean", "true");
    for (Expr.When branch : choice.branches()) {
      when(
          open,
          () ->
              when(
                  unboxed(branch.condition()).isTrue(),
                  () -> {
                    assign(result, branch.result());
                    code.line(open + " = false;");
                  }));
    }
    when(open, () -> assign(result, choice.otherwise()));
    return result;
  }

  private Operand coalesce(Expr.Coalesce coalesce) {
    Operand result = undecided(coalesce);
    for (Expr argument : coalesce.arguments()) {
      when(result.isNull(), () -> assign(result, argument));
    }
    return result;
  }

  private boolean isPlainNumber(Expr expr) {
    PgType type = type(expr);
    return Form.of(type) != Form.BOOLEAN
        && type.kind() != ValueKind.BYTES
        && type.codec().ordering(expr.type().collation()) != Likeness.OPAQUE;
  }

  /// Of equal values, such as 1.0 and 1.00, the first wins.
  private Operand extreme(Expr.Extreme extreme) {
    Operand best = undecided(extreme);
    String compare =
        switch (best.form()) {
          case DECIMAL -> "Decimals.compare";
          case DOUBLE -> "Primitives.compare";
          default -> "Long.compare";
        };
    for (Expr argument : extreme.arguments()) {
      Operand value = as(argument, best.form());
      code.line(
          "if (!%1$s && (%3$s || %5$s(%2$s, %4$s) %6$s 0)) { %3$s = false; %4$s = %2$s; }"
              .formatted(
                  value.isNull(),
                  value.value(),
                  best.isNull(),
                  best.value(),
                  compare,
                  extreme.greatest() ? ">" : "<"));
    }
    return best;
  }

  private Operand undecided(Expr expr) {
    return Operand.declare(code, type(expr), Form.of(type(expr)), code.local("boolean", "true"));
  }

  private void assign(Operand target, Expr expr) {
    Operand value =
        expr instanceof Expr.Constant(var constant, _)
            ? Operands.constant(code, target.type(), target.form(), constant)
            : as(expr, target.form());
    assign(target, value);
  }

  private void assign(Operand target, Operand value) {
    code.line(
        target.isNull()
            + " = "
            + value.isNull()
            + "; "
            + target.value()
            + " = "
            + value.value()
            + ";");
    if (target.form() == Form.BYTES) {
      code.line(target.length() + " = " + value.length() + ";");
    }
  }

  /// The value of some Java that answers as [StoredResult] describes. It is NULL if an operand is.
  ///
  /// @param general is interpreted on the operands if the Java declines
  Operand attempt(Expr general, List<Operand> operands, String java) {
    return attempt(general, operands, Operand.anyNull(code, operands), java);
  }

  Operand attempt(Expr general, List<Operand> operands, String isNull, String java) {
    code.beforeLargeValues();
    Operand value =
        Operand.declare(code, type(general), Form.of(type(general)), code.local("boolean", isNull));
    code.line("if (!" + value.isNull() + ") {");
    String word = code.local("long", java);
    code.line("if (" + word + " == StoredResult.DECLINED) {");
    assign(value, unboxed(onBoxes(general, operands)));
    code.line(
        "} else if (" + word + " == StoredResult.NULL) { " + value.isNull() + " = true; } else {");
    code.line(
        switch (value.form()) {
          case BOOLEAN -> "%s = %s != 0L;".formatted(value.value(), word);
          case DOUBLE -> "%s = Double.longBitsToDouble(%s);".formatted(value.value(), word);
          case BYTES ->
              "%s = %s.address(); %s = (int) %s;"
                  .formatted(value.value(), CallWriter.RESULT, value.length(), word);
          default -> "%s = %s;".formatted(value.value(), word);
        });
    code.line("}}");
    return value;
  }

  Operand interpret(Expr expr) {
    Map<Integer, Expr.Input> inputs = new TreeMap<>();
    Exprs.visit(
        expr,
        node -> {
          if (node instanceof Expr.Input input) {
            inputs.put(input.index(), input);
          }
        });
    code.beforeUnboundedWork();
    String values = code.argument(Object[].class, new Object[Exprs.inputs(expr).length()]);
    inputs.forEach(
        (index, input) ->
            code.line(values + "[" + index + "] = " + as(input, Form.BOXED).value() + ";"));
    return boxed(
        expr,
        code.argument(Evaluator.class, Interpreter.prepare(expr, context))
            + ".evaluate("
            + values
            + ")");
  }

  /// The value of a Java expression that gives `null` for NULL.
  Operand boxed(Expr expr, String java) {
    String value = code.local("Object", java);
    return new Operand(
        type(expr), Form.BOXED, code.local("boolean", value + " == null"), value, "0");
  }

  /// Interprets an expression whose inputs are some operands.
  Operand onBoxes(Expr general, List<Operand> operands) {
    List<Operand> boxes =
        operands.stream().map(each -> Operands.convert(code, each, Form.BOXED)).toList();
    String evaluator = code.argument(Evaluator.class, Interpreter.prepare(general, context));
    return boxed(
        general, evaluator + ".evaluate(new Object[] {" + Operand.asArguments(boxes) + "})");
  }
}
