package io.pagewise.engine.compile;

import static io.pagewise.engine.function.CallWriter.RESULT;
import static io.pagewise.engine.function.CallWriter.invocation;

import io.pagewise.engine.bytes.JsonbPrinter;
import io.pagewise.engine.bytes.NumberBytes;
import io.pagewise.engine.bytes.StoredArray;
import io.pagewise.engine.bytes.StoredUuids;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Comparison;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.Types;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Writes the code of what is no function call but can work on stored values: casts through text,
/// subscripts, and searches of an array.
final class StoredEmitter {
  private final Emitter emitter;
  private final Code code;
  private final Types types;

  StoredEmitter(Emitter emitter, Code code, Types types) {
    this.emitter = emitter;
    this.code = code;
    this.types = types;
  }

  private static boolean isText(int type) {
    return type == Oids.TEXT || type == Oids.VARCHAR;
  }

  Optional<Operand> cast(Expr.TextCast cast) {
    int from = cast.input().type().oid();
    int to = cast.type().oid();
    String template = isText(from) ? parser(to) : isText(to) ? printer(from) : null;
    if (template == null) {
      return Optional.empty();
    }
    Operand given = emitter.anyForm(cast.input());
    var general = new Expr.TextCast(new Expr.Input(0, cast.input().type()), cast.type());
    // Storing a document takes longer than printing it.
    if (from == Oids.JSONB && given.form() == Form.BOXED) {
      return Optional.of(emitter.onBoxes(general, List.of(given)));
    }
    Operand input = emitter.unboxed(given);
    return Optional.of(
        emitter.attempt(general, List.of(input), template.formatted(input.asArguments())));
  }

  private static @Nullable String parser(int type) {
    return switch (type) {
      case Oids.INT2 -> invocation(NumberBytes.class, "parseInteger", "%s", "Short.MAX_VALUE");
      case Oids.INT4 -> invocation(NumberBytes.class, "parseInteger", "%s", "Integer.MAX_VALUE");
      case Oids.INT8 -> invocation(NumberBytes.class, "parseInteger", "%s", "Long.MAX_VALUE");
      case Oids.NUMERIC -> invocation(NumberBytes.class, "parseDecimal", "%s", CallWriter.ARENA);
      case Oids.FLOAT8 -> invocation(NumberBytes.class, "parseDouble", "%s", CallWriter.ARENA);
      default -> null;
    };
  }

  private static @Nullable String printer(int type) {
    return switch (type) {
      case Oids.INT2, Oids.INT4, Oids.INT8 ->
          invocation(NumberBytes.class, "integerText", "%s", RESULT);
      case Oids.NUMERIC -> invocation(NumberBytes.class, "decimalText", "%s", RESULT);
      case Oids.UUID -> invocation(StoredUuids.class, "toText", "%s", RESULT);
      case Oids.JSONB -> invocation(JsonbPrinter.class, "toText", "%s", RESULT);
      default -> null;
    };
  }

  Optional<Operand> subscript(Expr.Subscript subscript) {
    StoredArray cursor = StoredArray.of(subscript.input().type(), types);
    if (cursor == null || subscript.indexes().size() != 1) {
      return Optional.empty();
    }
    Expr index = subscript.indexes().getFirst();
    // An index is not evaluated for a NULL array, which matters only if it can fail.
    if (!(index instanceof Expr.Constant || index instanceof Expr.Input)) {
      return Optional.empty();
    }
    List<Operand> operands = List.of(emitter.unboxed(subscript.input()), emitter.unboxed(index));
    var general =
        new Expr.Subscript(
            new Expr.Input(0, subscript.input().type()),
            List.of(new Expr.Input(1, index.type())),
            subscript.type());
    return Optional.of(
        emitter.attempt(
            general,
            operands,
            "%s.subscript(%s, %s)"
                .formatted(
                    code.argument(StoredArray.class, cursor),
                    Operand.asArguments(operands),
                    RESULT)));
  }

  /// `constant = ANY (array)`. A NULL on the left would not make it NULL for an empty array.
  Optional<Operand> search(Expr.ArrayTest test) {
    Expr.Call call = test.comparison();
    Expr wanted = call.arguments().getFirst();
    Expr array = call.arguments().getLast();
    StoredArray cursor = StoredArray.of(array.type(), types);
    if (cursor == null
        || test.all()
        || !(wanted instanceof Expr.Constant constant && constant.value() != null)
        || !Descriptor.of(call)
            .comparison()
            .equals(Optional.of(new Comparison(Comparison.Operator.EQ, true)))
        || cursor.elementType().codec().equality(call.collation()) != Likeness.PLAIN
        || Form.of(cursor.elementType()) == Form.BOOLEAN) {
      return Optional.empty();
    }
    Operand value = emitter.unboxed(wanted);
    Operand elements = emitter.unboxed(array);
    var general =
        new Expr.ArrayTest(
            Exprs.withArguments(call, List.of(wanted, new Expr.Input(0, array.type()))), false);
    return Optional.of(
        emitter.attempt(
            general,
            List.of(elements),
            "%s.holds(%s)"
                .formatted(
                    code.argument(StoredArray.class, cursor),
                    Operand.asArguments(List.of(value, elements)))));
  }
}
