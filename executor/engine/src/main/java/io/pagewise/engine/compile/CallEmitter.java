package io.pagewise.engine.compile;

import io.pagewise.engine.bytes.StoredIntervals;
import io.pagewise.engine.function.Comparison;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.ScalarFunction;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Writes the code of function calls: without boxing for comparisons and for functions with an
/// intrinsic, as a [DirectCall] for most others, and on boxed values for the rest.
final class CallEmitter {
  private final Emitter emitter;
  private final Code code;
  private final QueryContext context;

  CallEmitter(Emitter emitter, Code code, QueryContext context) {
    this.emitter = emitter;
    this.code = code;
    this.context = context;
  }

  Operand emit(Expr.Call call) {
    if (!Descriptor.of(call).implemented()) {
      return emitter.interpret(call);
    }
    return comparison(call)
        .or(() -> new IntrinsicCall(call, emitter, code, context).emit())
        .or(() -> DirectCall.of(call, emitter).map(direct -> direct.emit(code, context)))
        .orElseGet(() -> registered(call));
  }

  private Optional<Operand> comparison(Expr.Call call) {
    Optional<Bound> bound = Bound.of(call, context.types());
    if (bound.isPresent()) {
      Expr subject = bound.get().subject();
      return compare(
          call,
          bound.get().operator(),
          List.of(subject, new Expr.Constant(bound.get().value(), subject.type())));
    }
    return Descriptor.of(call)
        .comparison()
        .filter(Comparison::sameOrder)
        .flatMap(comparison -> compare(call, comparison.operator(), call.arguments()));
  }

  private Optional<Operand> compare(
      Expr.Call call, Comparison.Operator operator, List<Expr> sides) {
    PgType type = emitter.type(sides.getFirst());
    boolean equality = operator == Comparison.Operator.EQ || operator == Comparison.Operator.NE;
    Likeness likeness =
        equality
            ? type.codec().equality(call.collation())
            : type.codec().ordering(call.collation());
    boolean intervals = type.base().oid() == Oids.INTERVAL;
    if ((likeness == Likeness.OPAQUE && !intervals) || Form.of(type) == Form.BOOLEAN) {
      return Optional.empty();
    }
    String symbol =
        switch (operator) {
          case EQ -> " == ";
          case NE -> " != ";
          case LT -> " < ";
          case LE -> " <= ";
          case GT -> " > ";
          case GE -> " >= ";
        };
    if (type.kind() == ValueKind.LONG) {
      return Optional.of(
          strict(call, sides, a -> a.getFirst().value() + symbol + a.getLast().value()));
    }
    if (equality && type.kind() == ValueKind.BYTES && !intervals) {
      String function = likeness == Likeness.PADDED ? "Primitives.equalPadded" : "Primitives.equal";
      return Optional.of(
          strict(
              call,
              sides,
              a -> (operator == Comparison.Operator.EQ ? "" : "!") + function + list(a)));
    }
    String function =
        switch (likeness) {
          case FLOAT -> "Primitives.compare";
          case DECIMAL -> "Decimals.compare";
          case PADDED -> "NativeBytes.comparePadded";
          case PLAIN -> "NativeBytes.compare";
          case OPAQUE -> StoredIntervals.class.getName() + ".compare";
        };
    return Optional.of(strict(call, sides, a -> function + list(a) + symbol + "0"));
  }

  Optional<Operand> membership(Expr.ArrayTest test) {
    return Membership.of(test, context)
        .filter(ValueSet::serves)
        .map(
            membership -> {
              String set =
                  code.argument(ValueSet.class, new ValueSet(membership, code.constants()));
              Operand found =
                  strict(
                      test,
                      test.comparison().arguments().subList(0, 1),
                      a -> set + ".contains" + list(a));
              String isNull =
                  membership.hasNull()
                      ? code.local("boolean", "!" + found.value())
                      : found.isNull();
              return emitter.condition(isNull, (membership.negated() ? "!" : "") + found.value());
            });
  }

  private Operand registered(Expr.Call call) {
    List<Operand> arguments =
        call.arguments().stream().map(argument -> emitter.as(argument, Form.BOXED)).toList();
    code.beforeUnboundedWork();
    String function = code.argument(ScalarFunction.class, Descriptor.bind(call, context));
    return emitter.boxed(
        call, function + ".call(new Object[] {" + Operand.asArguments(arguments) + "})");
  }

  /// A result that is NULL if any argument is, and else the value of some Java.
  private Operand strict(Expr result, List<Expr> arguments, Function<List<Operand>, String> java) {
    List<Operand> operands = arguments.stream().map(emitter::unboxed).toList();
    return Operand.strict(code, emitter.type(result), operands, java.apply(operands));
  }

  private static String list(List<Operand> operands) {
    return "(" + Operand.asArguments(operands) + ")";
  }
}
