package io.pagewise.engine.compile;

import io.pagewise.types.codec.PgType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// A value in generated code, as Java expressions that are cheap to repeat.
///
/// @param isNull [#NEVER] if it is known not to be NULL
/// @param length the length of a BYTES value
public record Operand(PgType type, Form form, String isNull, String value, String length) {
  public static final String NEVER = "false";

  /// Declares variables for a value that is assigned later.
  public static Operand declare(Code code, PgType type, Form form, String isNull) {
    return new Operand(
        type,
        form,
        isNull,
        code.local(form.javaType(), form.zero()),
        form == Form.BYTES ? code.local("int", "0") : "0");
  }

  /// Declares a value, and has `assign` compute it unless it is NULL.
  public static Operand compute(
      Code code, PgType type, Form form, String isNull, Consumer<Operand> assign) {
    Operand result = declare(code, type, form, isNull);
    code.line(result.nullable() ? "if (!" + isNull + ") {" : "{");
    assign.accept(result);
    code.line("}");
    return result;
  }

  /// Declares a value that is NULL if any of `arguments` is, and else that of some Java.
  static Operand strict(Code code, PgType type, List<Operand> arguments, String java) {
    return compute(
        code,
        type,
        Form.of(type),
        anyNull(code, arguments),
        target -> code.line(target.value() + " = " + java + ";"));
  }

  /// Whether any of some values is NULL.
  static String anyNull(Code code, List<Operand> operands) {
    List<String> nulls = operands.stream().filter(Operand::nullable).map(Operand::isNull).toList();
    return nulls.isEmpty() ? NEVER : code.local("boolean", String.join(" | ", nulls));
  }

  public boolean nullable() {
    return !isNull.equals(NEVER);
  }

  /// Whether a BOOLEAN is true, and so not NULL.
  public String isTrue() {
    return nullable() ? "(!" + isNull + " & " + value + ")" : value;
  }

  /// The address and length of a BYTES value, as two arguments.
  public String span() {
    return value + ", " + length;
  }

  /// The value as a method takes it.
  String asArguments() {
    return form == Form.BYTES ? span() : value;
  }

  static String asArguments(List<Operand> operands) {
    return operands.stream().map(Operand::asArguments).collect(Collectors.joining(", "));
  }

  Operand as(PgType otherType) {
    return new Operand(otherType, form, isNull, value, length);
  }
}
