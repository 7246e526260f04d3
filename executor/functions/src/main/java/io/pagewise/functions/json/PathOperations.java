package io.pagewise.functions.json;

import io.pagewise.engine.function.CallContext;
import io.pagewise.functions.number.NumericFunctions;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Jsonb.JsonBoolean;
import io.pagewise.types.value.Jsonb.JsonNumber;
import io.pagewise.types.value.Jsonb.JsonString;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import io.pagewise.types.value.TextEncoding;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// What the operators and methods of a path do to single values.
final class PathOperations {
  private static final Set<String> METHODS =
      Set.of(
          "type", "size", "double", "ceiling", "floor", "abs", "bigint", "integer", "number",
          "boolean", "string");

  private PathOperations() {}

  static Jsonb signed(String sign, Jsonb value) {
    if (!(value instanceof JsonNumber(Numeric number))) {
      throw new PagewiseException(
          SqlState.SQL_JSON_NUMBER_NOT_FOUND,
          "operand of unary jsonpath operator " + sign + " is not a numeric value");
    }
    return sign.equals("-") ? new JsonNumber(NumericFunctions.negate(number)) : value;
  }

  static Jsonb arithmetic(String operator, List<Jsonb> left, List<Jsonb> right) {
    Numeric a =
        single(
            left,
            SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
            "left operand of jsonpath operator " + operator);
    Numeric b =
        single(
            right,
            SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
            "right operand of jsonpath operator " + operator);
    return new JsonNumber(
        switch (operator) {
          case "+" -> NumericMath.add(a, b);
          case "-" -> NumericMath.subtract(a, b);
          case "*" -> NumericMath.multiply(a, b);
          case "/" -> NumericMath.divide(a, b);
          default -> NumericMath.remainder(a, b);
        });
  }

  static int subscript(List<Jsonb> values) {
    BigInteger subscript =
        single(values, SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript")
            .toBigDecimal()
            .toBigInteger();
    if (subscript.bitLength() >= Integer.SIZE) {
      throw new PagewiseException(
          SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of integer range");
    }
    return subscript.intValue();
  }

  private static Numeric single(List<Jsonb> values, SqlState state, String role) {
    if (values.size() == 1 && values.getFirst() instanceof JsonNumber(Numeric number)) {
      return number;
    }
    throw new PagewiseException(state, role + " is not a single numeric value");
  }

  /// Null where the two cannot be compared.
  static @Nullable Boolean compare(String operator, Jsonb left, Jsonb right) {
    int order;
    if (left instanceof JsonString(String a) && right instanceof JsonString(String b)) {
      if (operator.equals("starts with")) {
        return a.startsWith(b);
      }
      order = TextEncoding.UTF8.compareBytes(a, b);
    } else if (operator.equals("starts with")) {
      return null;
    } else if (left instanceof JsonNumber(Numeric a) && right instanceof JsonNumber(Numeric b)) {
      order = a.compareTo(b);
    } else if (left instanceof JsonBoolean(boolean a) && right instanceof JsonBoolean(boolean b)) {
      order = Boolean.compare(a, b);
    } else if (left.equals(Jsonb.NULL) || right.equals(Jsonb.NULL)) {
      return left.equals(right)
          ? operator.endsWith("=") && !operator.equals("!=")
          : operator.equals("!=");
    } else {
      return null;
    }
    return holds(operator, order);
  }

  static boolean holds(String operator, int order) {
    return switch (operator) {
      case "==" -> order == 0;
      case "!=" -> order != 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      default -> order >= 0;
    };
  }

  static Jsonb method(CallContext context, String name, Jsonb value) {
    if (!METHODS.contains(name)) {
      throw PagewiseException.unsupported("the jsonpath method ." + name + "()");
    }
    Jsonb result;
    try {
      result =
          switch (name) {
            case "type" -> new JsonString(JsonbFunctions.typeOf(value));
            case "size" -> new JsonNumber(Numeric.of(JsonbFunctions.asList(value).size()));
            default ->
                switch (value) {
                  case JsonNumber(Numeric number) -> ofNumber(name, number);
                  case JsonString(String text) -> ofString(context, name, text);
                  case JsonBoolean(boolean truth) ->
                      name.equals("string")
                          ? new JsonString(String.valueOf(truth))
                          : name.equals("boolean") ? value : null;
                  default -> null;
                };
          };
    } catch (PagewiseException e) {
      throw badItem(name, value).withDetail(e.message());
    }
    if (result == null || (result instanceof JsonNumber(Numeric number) && !number.isFinite())) {
      throw badItem(name, value);
    }
    return result;
  }

  private static @Nullable Jsonb ofNumber(String name, Numeric number) {
    return switch (name) {
      case "abs" -> new JsonNumber(NumericFunctions.abs(number));
      case "floor" -> new JsonNumber(NumericFunctions.floor(number));
      case "ceiling" -> new JsonNumber(NumericFunctions.ceiling(number));
      case "integer" -> new JsonNumber(Numeric.of(NumericFunctions.toInt4(number)));
      case "bigint" -> new JsonNumber(Numeric.of(NumericFunctions.toInt8(number)));
      case "boolean" ->
          number.scale() == 0 ? new JsonBoolean(NumericFunctions.toInt4(number) != 0) : null;
      case "string" -> new JsonString(number.toString());
      case "double" ->
          Double.isFinite(NumericFunctions.toFloat8(number)) ? new JsonNumber(number) : null;
      default -> new JsonNumber(number);
    };
  }

  private static @Nullable Jsonb ofString(CallContext context, String name, String text) {
    IntFunction<Object> parse = type -> context.codec(type).fromText(text, -1, context.settings());
    return switch (name) {
      case "double" ->
          new JsonNumber(NumericFunctions.fromFloat8((Double) parse.apply(Oids.FLOAT8)));
      case "integer" -> new JsonNumber(Numeric.of((Long) parse.apply(Oids.INT4)));
      case "bigint" -> new JsonNumber(Numeric.of((Long) parse.apply(Oids.INT8)));
      case "number" -> new JsonNumber((Numeric) parse.apply(Oids.NUMERIC));
      case "boolean" -> new JsonBoolean((Boolean) parse.apply(Oids.BOOL));
      case "string" -> new JsonString(text);
      default -> null;
    };
  }

  private static PagewiseException badItem(String method, Jsonb value) {
    return new PagewiseException(
        SqlState.NON_NUMERIC_SQL_JSON_ITEM,
        "jsonpath item method .%s() cannot be applied to this %s"
            .formatted(method, JsonbFunctions.typeOf(value)));
  }
}
