package io.pagewise.engine.compile;

import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// Lets a function's intrinsic write one call.
final class IntrinsicCall implements CallWriter {
  private final Expr.Call call;
  private final Emitter emitter;
  private final Code code;
  private final QueryContext query;
  private final Map<Integer, Operand> taken = new LinkedHashMap<>();
  private @Nullable Operand result;

  IntrinsicCall(Expr.Call call, Emitter emitter, Code code, QueryContext query) {
    this.call = call;
    this.emitter = emitter;
    this.code = code;
    this.query = query;
  }

  /// Empty if there is no intrinsic, or it declines.
  Optional<Operand> emit() {
    try {
      if (!call.variadic()) {
        Descriptor.of(call).writeIntrinsic(this);
      }
    } catch (PagewiseException e) {
      // The error belongs to the first row that reaches the call, if any does.
      if (!taken.isEmpty()) {
        throw e;
      }
    }
    return Optional.ofNullable(result);
  }

  @Override
  public CallContext context() {
    return CallContext.of(call, query);
  }

  @Override
  public @Nullable Object constant(int argument) {
    return call.arguments().get(argument) instanceof Expr.Constant constant
        ? constant.value()
        : null;
  }

  @Override
  public OptionalInt scale(int argument) {
    return Scales.of(call.arguments().get(argument));
  }

  @Override
  public String take(int argument) {
    return operand(argument).asArguments();
  }

  @Override
  public String takeNullable(int argument) {
    return operand(argument).isNull() + ", " + take(argument);
  }

  @Override
  public String takeBoxed(int argument) {
    return taken
        .computeIfAbsent(argument, _ -> emitter.as(call.arguments().get(argument), Form.BOXED))
        .value();
  }

  @Override
  public String takeInstead(int argument, Object constant) {
    return emitter
        .unboxed(new Expr.Constant(constant, call.arguments().get(argument).type()))
        .asArguments();
  }

  @Override
  public String takeLength(int argument) {
    return operand(argument).length();
  }

  private Operand operand(int argument) {
    return taken.computeIfAbsent(argument, _ -> emitter.unboxed(call.arguments().get(argument)));
  }

  @Override
  public String pass(long value) {
    return code.argument(value);
  }

  @Override
  public <T> String pass(Class<T> type, T value) {
    return code.argument(type, value);
  }

  @Override
  public ValueArena constants() {
    return code.constants();
  }

  @Override
  public void result(String source) {
    result = Operand.strict(code, emitter.type(call), List.copyOf(taken.values()), source);
  }

  @Override
  public void slice(int argument, String from, String to) {
    Operand bytes = operand(argument);
    result =
        Operand.compute(
            code,
            emitter.type(call),
            Form.BYTES,
            taken.size() == 1 ? bytes.isNull() : Operand.anyNull(code, List.copyOf(taken.values())),
            target -> {
              String start = code.local("int", from);
              code.line(target.value() + " = " + bytes.value() + " + " + start + ";");
              code.line(target.length() + " = " + to + " - " + start + ";");
            });
  }

  @Override
  public void attempt(String source) {
    List<Expr> arguments = new ArrayList<>(call.arguments());
    List<Operand> operands = new ArrayList<>();
    taken.forEach(
        (argument, operand) -> {
          arguments.set(argument, new Expr.Input(operands.size(), arguments.get(argument).type()));
          operands.add(operand);
        });
    String isNull = call.routine().strict() ? Operand.anyNull(code, operands) : Operand.NEVER;
    result = emitter.attempt(Exprs.withArguments(call, arguments), operands, isNull, source);
  }
}
