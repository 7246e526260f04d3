package io.pagewise.functions.json;

import static io.pagewise.engine.function.CallWriter.RESULT;
import static io.pagewise.engine.function.CallWriter.invocation;

import io.pagewise.engine.bytes.StoredSet;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.function.Trait;
import io.pagewise.functions.number.NumericFunctions;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonObject;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reading, searching and casting `jsonb`.
public final class JsonbFunctions {
  private static final String INDENT = "    ";

  private JsonbFunctions() {}

  @Builtin("jsonb_typeof")
  public static String typeOf(Jsonb value) {
    return JsonKind.of(value).label();
  }

  @Builtin(value = "jsonb_object_field", traits = Trait.TOTAL)
  public static @Nullable Jsonb field(Jsonb value, String key) {
    return value instanceof JsonObject object ? object.get(key) : null;
  }

  @Intrinsic({"jsonb_object_field", "jsonb_object_field_text"})
  public static void field(CallWriter call) {
    call.attempt(
        invocation(
            JsonbAccess.class, "field", call.take(0), call.take(1), givesText(call), RESULT));
  }

  private static String givesText(CallWriter call) {
    return String.valueOf(call.context().resultType().oid() != Oids.JSONB);
  }

  @Builtin(value = "jsonb_array_element", traits = Trait.TOTAL)
  public static @Nullable Jsonb element(Jsonb value, int subscript) {
    return value instanceof JsonObject ? null : Steps.element(asList(value), subscript);
  }

  @Intrinsic({"jsonb_array_element", "jsonb_array_element_text"})
  public static void element(CallWriter call) {
    call.attempt(
        invocation(
            JsonbAccess.class, "element", call.take(0), call.take(1), givesText(call), RESULT));
  }

  /// An array's elements, or any other value alone. PostgreSQL stores a lone scalar as an array of
  /// one, and some operators let that show.
  static List<Jsonb> asList(Jsonb value) {
    return value instanceof JsonArray array ? array.elements() : List.of(value);
  }

  @Builtin("jsonb_extract_path")
  public static @Nullable Jsonb path(Jsonb value, ArrayValue path) {
    Jsonb found = value;
    for (Object next : path.elements()) {
      if (found == null || !(next instanceof String step)) {
        return null;
      }
      Integer subscript = found instanceof JsonArray ? Steps.subscript(step) : null;
      found = subscript == null ? field(found, step) : element(found, subscript);
    }
    return found;
  }

  @Intrinsic({"jsonb_extract_path", "jsonb_extract_path_text"})
  public static void path(CallWriter call) {
    if (call.constant(1) instanceof ArrayValue path
        && !Arrays.asList(path.elements()).contains(null)) {
      List<String> keys = Arrays.stream(path.elements()).map(String::valueOf).toList();
      var route = new JsonbAccess.Route(keys, call.context().types().encoding(), call.constants());
      call.attempt(
          "%s.follow(%s, %s, %s)"
              .formatted(
                  call.pass(JsonbAccess.Route.class, route),
                  call.take(0),
                  givesText(call),
                  RESULT));
    }
  }

  @Builtin(value = "jsonb_object_field_text", traits = Trait.TOTAL)
  public static @Nullable String fieldText(Jsonb value, String key) {
    return asText(field(value, key));
  }

  @Builtin(value = "jsonb_array_element_text", traits = Trait.TOTAL)
  public static @Nullable String elementText(Jsonb value, int subscript) {
    return asText(element(value, subscript));
  }

  @Builtin("jsonb_extract_path_text")
  public static @Nullable String pathText(Jsonb value, ArrayValue path) {
    return asText(path(value, path));
  }

  static @Nullable String asText(@Nullable Jsonb value) {
    if (value == null || value instanceof Jsonb.JsonNull) {
      return null;
    }
    return value instanceof Jsonb.JsonString(String text) ? text : JsonText.format(value);
  }

  @Builtin(value = "jsonb_exists", traits = Trait.HOLDS_ALL)
  public static boolean has(Jsonb value, String key) {
    return value instanceof JsonObject object
        ? object.get(key) != null
        : asList(value).contains(new Jsonb.JsonString(key));
  }

  @Intrinsic("jsonb_exists")
  public static void has(CallWriter call) {
    call.attempt(invocation(JsonbAccess.class, "has", call.take(0), call.take(1)));
  }

  @Builtin(value = "jsonb_exists_any", traits = Trait.HOLDS_ANY)
  public static boolean hasAny(CallContext context, Jsonb value, ArrayValue keys) {
    return Arrays.stream(keys.elements())
        .anyMatch(key -> key != null && hasOneOfMany(context, value, (String) key));
  }

  @Builtin(value = "jsonb_exists_all", traits = Trait.HOLDS_ALL)
  public static boolean hasAll(CallContext context, Jsonb value, ArrayValue keys) {
    return Arrays.stream(keys.elements())
        .allMatch(key -> key == null || hasOneOfMany(context, value, (String) key));
  }

  private static boolean hasOneOfMany(CallContext context, Jsonb value, String key) {
    context.checkCancelled();
    return has(value, key);
  }

  @Builtin(value = "jsonb_contains", traits = Trait.HOLDS_ALL)
  public static boolean contains(CallContext context, Jsonb whole, Jsonb part) {
    return Jsonb.isScalar(part)
        ? anyIncludes(context, asList(whole), part)
        : includes(context, whole, part);
  }

  @Intrinsic("jsonb_contains")
  public static void contains(CallWriter call) {
    call.result(invocation(JsonbAccess.class, "contains", call.take(0), call.take(1)));
  }

  @Builtin(value = "jsonb_contained", traits = Trait.HELD_WHOLLY)
  public static boolean containedIn(CallContext context, Jsonb part, Jsonb whole) {
    return contains(context, whole, part);
  }

  @Intrinsic("jsonb_contained")
  public static void containedIn(CallWriter call) {
    String part = call.take(0);
    call.result(invocation(JsonbAccess.class, "contains", call.take(1), part));
  }

  private static boolean includes(CallContext context, @Nullable Jsonb whole, Jsonb part) {
    if (whole instanceof JsonObject object && part instanceof JsonObject(var keys, var values)) {
      for (int i = 0; i < keys.size(); i++) {
        if (!includes(context, object.get(keys.get(i)), values.get(i))) {
          return false;
        }
      }
      return true;
    }
    if (whole instanceof JsonArray(var candidates) && part instanceof JsonArray(var wanted)) {
      for (Jsonb element : wanted) {
        context.checkCancelled();
        if (!anyIncludes(context, candidates, element)) {
          return false;
        }
      }
      return true;
    }
    return Jsonb.equivalent(part, whole);
  }

  private static boolean anyIncludes(CallContext context, List<Jsonb> candidates, Jsonb part) {
    for (Jsonb candidate : candidates) {
      if (includes(context, candidate, part)) {
        return true;
      }
    }
    return false;
  }

  @Builtin("jsonb_array_length")
  public static int length(Jsonb value) {
    JsonKind.of(value)
        .require(
            JsonKind.ARRAY,
            "cannot get array length of a scalar",
            "cannot get array length of a non-array");
    return asList(value).size();
  }

  @Intrinsic("jsonb_array_length")
  public static void length(CallWriter call) {
    call.attempt(invocation(JsonbAccess.class, "arrayLength", call.take(0)));
  }

  @Builtin("jsonb_object_keys")
  public static Iterator<String> keys(Jsonb value) {
    JsonKind.of(value)
        .require(
            JsonKind.OBJECT,
            "cannot call jsonb_object_keys on a scalar",
            "cannot call jsonb_object_keys on an array");
    return ((JsonObject) value).keys().iterator();
  }

  @Builtin("jsonb_array_elements")
  public static Iterator<Jsonb> elements(Jsonb value) {
    JsonKind.of(value)
        .require(
            JsonKind.ARRAY,
            "cannot extract elements from a scalar",
            "cannot extract elements from an object");
    return asList(value).iterator();
  }

  @Builtin("jsonb_array_elements_text")
  public static Iterator<@Nullable String> elementTexts(Jsonb value) {
    List<@Nullable String> texts = new ArrayList<>();
    elements(value).forEachRemaining(element -> texts.add(asText(element)));
    return texts.iterator();
  }

  @Intrinsic({"jsonb_array_elements", "jsonb_array_elements_text"})
  public static StoredSet storedElements(CallContext context) {
    return new JsonbAccess.ArrayElements(context.resultType().oid() != Oids.JSONB);
  }

  @Builtin("jsonb_each")
  public static Iterator<RowValue> each(Jsonb value) {
    return pairs(value, false);
  }

  @Builtin("jsonb_each_text")
  public static Iterator<RowValue> eachText(Jsonb value) {
    return pairs(value, true);
  }

  private static Iterator<RowValue> pairs(Jsonb value, boolean asText) {
    if (!(value instanceof JsonObject(var keys, var values))) {
      throw Arguments.invalid(
          "cannot call jsonb_each%s on a non-object".formatted(asText ? "_text" : ""));
    }
    TypeRef type = asText ? TypeRef.TEXT : TypeRef.of(Oids.JSONB);
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                JsonFunctions.pair(
                    keys.get(i), asText ? asText(values.get(i)) : values.get(i), type))
        .iterator();
  }

  @Builtin("jsonb_pretty")
  public static String pretty(Jsonb value) {
    StringBuilder out = new StringBuilder();
    pretty(out, value, 0);
    return out.toString();
  }

  private static void pretty(StringBuilder out, Jsonb value, int depth) {
    if (Jsonb.isScalar(value)) {
      JsonText.append(out, value);
      return;
    }
    List<Jsonb> values = value instanceof JsonObject object ? object.values() : asList(value);
    out.append(value instanceof JsonObject ? '{' : '[');
    for (int i = 0; i < values.size(); i++) {
      out.append(i == 0 ? "\n" : ",\n").repeat(INDENT, depth + 1);
      if (value instanceof JsonObject object) {
        JsonText.quote(out, object.keys().get(i));
        out.append(": ");
      }
      pretty(out, values.get(i), depth + 1);
    }
    out.append('\n').repeat(INDENT, depth).append(value instanceof JsonObject ? '}' : ']');
  }

  /// A cast to `bool` or a number. From version 18, `null` becomes NULL.
  @Builtin({
    "jsonb_bool",
    "jsonb_numeric",
    "jsonb_int2",
    "jsonb_int4",
    "jsonb_int8",
    "jsonb_float4",
    "jsonb_float8"
  })
  public static @Nullable Object cast(CallContext context, Jsonb value) {
    int type = context.types().get(context.resultType().oid()).base().oid();
    if (value instanceof Jsonb.JsonBoolean(boolean truth) && type == Oids.BOOL) {
      return truth;
    }
    if (value instanceof Jsonb.JsonNumber(Numeric number) && type != Oids.BOOL) {
      return switch (type) {
        case Oids.INT2 -> NumericFunctions.toInt2(number);
        case Oids.INT4 -> NumericFunctions.toInt4(number);
        case Oids.INT8 -> NumericFunctions.toInt8(number);
        case Oids.FLOAT4 -> NumericFunctions.toFloat4(number);
        case Oids.FLOAT8 -> NumericFunctions.toFloat8(number);
        default -> number;
      };
    }
    if (value instanceof Jsonb.JsonNull && context.types().majorVersion() >= 18) {
      return null;
    }
    throw Arguments.invalid(
        "cannot cast jsonb %s to type %s"
            .formatted(
                value instanceof Jsonb.JsonNumber ? "numeric" : typeOf(value),
                context.types().names().format(type, context.session().searchPath())));
  }

  @Intrinsic({"jsonb_bool", "jsonb_numeric", "jsonb_int4", "jsonb_int8", "jsonb_float8"})
  public static void cast(CallWriter call) {
    int type = call.context().types().get(call.context().resultType().oid()).base().oid();
    String value = call.take(0);
    call.attempt(
        switch (type) {
          case Oids.BOOL -> invocation(JsonbAccess.class, "toBoolean", value);
          case Oids.INT4 ->
              invocation(
                  JsonbAccess.class, "toInteger", value, "Integer.MAX_VALUE", CallWriter.ARENA);
          case Oids.INT8 ->
              invocation(JsonbAccess.class, "toInteger", value, "Long.MAX_VALUE", CallWriter.ARENA);
          case Oids.FLOAT8 -> invocation(JsonbAccess.class, "toFloat8", value, CallWriter.ARENA);
          default -> invocation(JsonbAccess.class, "toNumeric", value, CallWriter.ARENA);
        });
  }
}
