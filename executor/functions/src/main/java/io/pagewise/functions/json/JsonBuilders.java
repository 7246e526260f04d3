package io.pagewise.functions.json;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.JsonbWriter;
import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.TextEncoding;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Functions that make JSON of SQL values. A `jsonb` is parsed from the text that `json` would get.
public final class JsonBuilders {
  private JsonBuilders() {}

  @Builtin({"to_json", "row_to_json", "array_to_json"})
  public static String toJson(CallContext context, Object value) {
    return toJson(context, value, false);
  }

  @Builtin({"row_to_json_pretty", "array_to_json_pretty"})
  public static String toJson(CallContext context, Object value, boolean pretty) {
    return JsonEncoder.of(context)
        .encode(value, context.argumentType(0).oid(), pretty ? ",\n " : ",");
  }

  @Builtin("to_jsonb")
  public static Jsonb toJsonb(CallContext context, Object value) {
    return JsonText.parse(toJson(context, value));
  }

  @Builtin({"json_build_array", "json_build_array_noargs"})
  public static @Nullable String array(CallContext context, @Nullable Object @Nullable [] values) {
    if (values == null) {
      return null;
    }
    StringJoiner out = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < values.length; i++) {
      out.add(JsonEncoder.of(context).encode(values[i], context.argumentType(i).oid()));
    }
    return out.toString();
  }

  @Builtin({"jsonb_build_array", "jsonb_build_array_noargs"})
  public static @Nullable Jsonb binaryArray(
      CallContext context, @Nullable Object @Nullable [] values) {
    String json = array(context, values);
    return json == null ? null : JsonText.parse(json);
  }

  @Intrinsic(value = "jsonb_build_array", strict = false)
  public static void binaryArray(CallWriter call) {
    int count = call.context().argumentTypes().size();
    JsonbBuilder.write(call, JsonbWriter.ofArrays(), IntStream.range(0, count).boxed().toList());
  }

  @Builtin({"json_build_object", "json_build_object_noargs"})
  public static @Nullable String object(CallContext context, @Nullable Object @Nullable [] values) {
    return values == null
        ? null
        : object(
            context, values, i -> nullKey(context, "argument %d cannot be null".formatted(i + 1)));
  }

  @Builtin({"jsonb_build_object", "jsonb_build_object_noargs"})
  public static @Nullable Jsonb binaryObject(
      CallContext context, @Nullable Object @Nullable [] values) {
    return values == null
        ? null
        : JsonText.parse(
            object(
                context,
                values,
                i -> Arguments.invalid("argument %d: key must not be null".formatted(i + 1))));
  }

  @Intrinsic(value = "jsonb_build_object", strict = false)
  public static void binaryObject(CallWriter call) {
    CallContext context = call.context();
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < context.argumentTypes().size(); i += 2) {
      int type = context.argumentType(i).oid();
      if (!(call.constant(i) instanceof String key)
          || (type != Oids.TEXT && type != Oids.UNKNOWN)
          || i + 1 == context.argumentTypes().size()) {
        return;
      }
      places.put(key, i + 1);
    }
    TextEncoding encoding = context.types().encoding();
    List<String> keys = JsonbWriter.inStoredOrder(places.keySet(), encoding);
    JsonbBuilder.write(
        call,
        JsonbWriter.ofObjects(keys, encoding),
        keys.stream().map(key -> requireNonNull(places.get(key))).toList());
  }

  private static String object(
      CallContext context, @Nullable Object[] values, IntFunction<PagewiseException> onNullKey) {
    if (values.length % 2 != 0) {
      throw Arguments.invalid("argument list must have even number of elements")
          .withHint("The arguments must consist of alternating keys and values.");
    }
    JsonEncoder encoder = JsonEncoder.of(context);
    StringJoiner out = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < values.length; i += 2) {
      Object key = values[i];
      if (key == null) {
        throw onNullKey.apply(i);
      }
      out.add(
          encoder.key(key, context.argumentType(i).oid())
              + " : "
              + encoder.encode(values[i + 1], context.argumentType(i + 1).oid()));
    }
    return out.toString();
  }

  @Builtin("json_object")
  public static String fromPairs(CallContext context, ArrayValue pairs) {
    int[] dimensions = pairs.dimensions();
    if (dimensions.length > 2) {
      throw badShape("wrong number of array subscripts");
    }
    if (dimensions.length == 2 ? dimensions[1] != 2 : pairs.size() % 2 != 0) {
      throw badShape(
          dimensions.length == 2
              ? "array must have two columns"
              : "array must have even number of elements");
    }
    return fromTexts(context, pairs.elements());
  }

  @Builtin("json_object_two_arg")
  public static String fromKeysAndValues(CallContext context, ArrayValue keys, ArrayValue values) {
    if (keys.dimensions().length > 1 || keys.dimensions().length != values.dimensions().length) {
      throw badShape("wrong number of array subscripts");
    }
    if (keys.size() != values.size()) {
      throw badShape("mismatched array dimensions");
    }
    @Nullable Object[] pairs = new Object[2 * keys.size()];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = (i % 2 == 0 ? keys : values).elements()[i / 2];
    }
    return fromTexts(context, pairs);
  }

  @Builtin("jsonb_object")
  public static Jsonb binaryFromPairs(CallContext context, ArrayValue pairs) {
    return JsonText.parse(fromPairs(context, pairs));
  }

  @Builtin("jsonb_object_two_arg")
  public static Jsonb binaryFromKeysAndValues(
      CallContext context, ArrayValue keys, ArrayValue values) {
    return JsonText.parse(fromKeysAndValues(context, keys, values));
  }

  private static String fromTexts(CallContext context, @Nullable Object[] pairs) {
    List<TypeRef> texts = Collections.nCopies(pairs.length, TypeRef.TEXT);
    return object(
        new CallContext(texts, context.resultType(), 0, context.query()), pairs, _ -> nullKey());
  }

  /// The error for a NULL key of `json`, which version 16 reworded and gave another SQLSTATE.
  public static PagewiseException nullKey(CallContext context, String olderMessage) {
    return context.types().majorVersion() < 16 ? Arguments.invalid(olderMessage) : nullKey();
  }

  private static PagewiseException nullKey() {
    return new PagewiseException(
        SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
  }

  private static PagewiseException badShape(String message) {
    return new PagewiseException(SqlState.ARRAY_SUBSCRIPT_ERROR, message);
  }
}
