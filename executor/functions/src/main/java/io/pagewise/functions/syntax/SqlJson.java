package io.pagewise.functions.syntax;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.functions.json.JsonEncoder;
import io.pagewise.functions.json.JsonRecords;
import io.pagewise.functions.json.PathFunctions;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// What the SQL/JSON constructors, `IS JSON` and the query functions compute.
public final class SqlJson {
  /// How many arguments of a constructor come before its values.
  private static final int FLAGS = 2;

  private SqlJson() {}

  @Builtin("sql_json_array")
  public static String array(CallContext context, @Nullable Object[] arguments) {
    boolean skipNulls = Boolean.TRUE.equals(arguments[0]);
    var out = new StringJoiner(", ", "[", "]");
    for (int i = FLAGS; i < arguments.length; i++) {
      if (arguments[i] != null || !skipNulls) {
        out.add(JsonEncoder.of(context).encode(arguments[i], context.argumentType(i).oid()));
      }
    }
    return out.toString();
  }

  @Builtin("sql_json_object")
  public static String object(CallContext context, @Nullable Object[] arguments) {
    boolean skipNulls = Boolean.TRUE.equals(arguments[0]);
    boolean uniqueKeys = Boolean.TRUE.equals(arguments[1]);
    JsonEncoder encoder = JsonEncoder.of(context);
    var keys = new HashSet<String>();
    var out = new StringJoiner(", ", "{", "}");
    for (int i = FLAGS; i < arguments.length; i += 2) {
      Object written = arguments[i];
      if (written == null) {
        throw new PagewiseException(
            SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
      }
      String key = encoder.key(written, context.argumentType(i).oid());
      if (!keys.add(key) && uniqueKeys) {
        throw duplicateKey(": " + key);
      }
      if (arguments[i + 1] != null || !skipNulls) {
        out.add(key + " : " + encoder.encode(arguments[i + 1], context.argumentType(i + 1).oid()));
      }
    }
    return out.toString();
  }

  @Builtin("sql_json_parse")
  public static String parse(String text, boolean uniqueKeys) {
    JsonText.validate(text);
    if (uniqueKeys && !hasUniqueKeys(text)) {
      throw duplicateKey("");
    }
    return text;
  }

  /// @param kind `value`, `scalar`, `array` or `object`
  @Builtin("sql_json_test")
  public static boolean test(String text, String kind, boolean uniqueKeys) {
    try {
      JsonText.validate(text);
    } catch (PagewiseException e) {
      if (!isDataError(e)) {
        throw e;
      }
      return false;
    }
    return (kind.equals("value") || kind.equals(kindOf(text)))
        && (!uniqueKeys || hasUniqueKeys(text));
  }

  private static String kindOf(String json) {
    return switch (json.strip().charAt(0)) {
      case '{' -> "object";
      case '[' -> "array";
      default -> "scalar";
    };
  }

  private static boolean hasUniqueKeys(String json) {
    boolean object = kindOf(json).equals("object");
    var keys = new HashSet<String>();
    return JsonText.parts(json).stream()
        .allMatch(part -> (!object || keys.add(part.key())) && hasUniqueKeys(part.json()));
  }

  private static PagewiseException duplicateKey(String which) {
    return new PagewiseException(
        SqlState.DUPLICATE_JSON_OBJECT_KEY_VALUE, "duplicate JSON object key value" + which);
  }

  /// @param mode `json_exists`, `json_value`, or for JSON_QUERY its wrapper (`conditional`,
  ///   `unconditional`) or its quotes (`omit`)
  @Builtin("sql_json_query")
  public static @Nullable Object query(
      CallContext context,
      @Nullable Jsonb document,
      @Nullable String path,
      Jsonb variables,
      String mode,
      boolean emptyRaises,
      @Nullable Object ifEmpty,
      boolean errorRaises,
      @Nullable Object ifError) {
    if (document == null || path == null) {
      return null;
    }
    try {
      if (mode.equals("json_exists")) {
        return PathFunctions.exists(context, document, path, variables, false);
      }
      var items = new ArrayList<Jsonb>();
      PathFunctions.query(context, document, path, variables, false).forEachRemaining(items::add);
      if (!items.isEmpty()) {
        return mode.equals("json_value") ? scalar(context, items) : fragment(context, items, mode);
      }
    } catch (PagewiseException e) {
      if (errorRaises || !isDataError(e)) {
        throw e;
      }
      return ifError;
    }
    if (emptyRaises) {
      throw new PagewiseException(
          SqlState.NO_SQL_JSON_ITEM, "no SQL/JSON item found for specified path");
    }
    return ifEmpty;
  }

  private static boolean isDataError(PagewiseException error) {
    return error.code().startsWith("22");
  }

  private static @Nullable Object scalar(CallContext context, List<Jsonb> items) {
    Jsonb item = items.getFirst();
    if (items.size() > 1 || !Jsonb.isScalar(item)) {
      throw new PagewiseException(
          items.size() > 1
              ? SqlState.MORE_THAN_ONE_SQL_JSON_ITEM
              : SqlState.SQL_JSON_SCALAR_REQUIRED,
          "JSON path expression in JSON_VALUE must return single scalar item");
    }
    int type = context.resultType().oid();
    return switch (item) {
      case Jsonb.JsonNull _ -> null;
      case Jsonb other when type == Oids.JSON || type == Oids.JSONB ->
          read(context, JsonText.format(other));
      case Jsonb.JsonString(String text) -> read(context, text);
      case Jsonb.JsonBoolean(boolean truth) -> read(context, truth ? "t" : "f");
      default -> read(context, JsonText.format(item));
    };
  }

  private static @Nullable Object fragment(CallContext context, List<Jsonb> items, String mode) {
    boolean wrapped =
        mode.equals("unconditional") || (mode.equals("conditional") && items.size() > 1);
    if (items.size() > 1 && !wrapped) {
      throw new PagewiseException(
              SqlState.MORE_THAN_ONE_SQL_JSON_ITEM,
              "JSON path expression in JSON_QUERY must return single item when no wrapper is requested")
          .withHint("Use the WITH WRAPPER clause to wrap SQL/JSON items into an array.");
    }
    Jsonb item = wrapped ? new Jsonb.JsonArray(items) : items.getFirst();
    if (mode.equals("omit") && item instanceof Jsonb.JsonString(String text)) {
      return read(context, text);
    }
    PgType type = context.types().get(context.resultType().oid());
    if (type.oid() == Oids.JSONB) {
      return item;
    }
    if (!type.isArray() && type.typtype() != TypeKind.COMPOSITE) {
      return read(context, JsonText.format(item));
    }
    // Arrays and rows are filled as the only field of a record would be.
    var blank =
        new RowValue(Oids.RECORD, List.of(context.resultType()), List.of(""), new Object[1]);
    return requireNonNull(
            JsonRecords.populate(
                context, blank, Jsonb.JsonObject.of(Map.of("", item)), new Object[0]))
        .fields()[0];
  }

  private static Object read(CallContext context, String text) {
    TypeRef type = context.resultType();
    return context.codec(type.oid()).fromText(text, type.modifier(), context.settings());
  }
}
