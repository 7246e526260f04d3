package io.pagewise.functions.json;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ConstraintRow;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Functions that fill rows from JSON objects. A `jsonb` member is read by way of its text.
///
/// A column definition list arrives as an extra last argument: a row of NULLs in that shape.
public final class JsonRecords {
  private JsonRecords() {}

  @Builtin(
      value = {"json_to_record", "jsonb_to_record"},
      traits = Trait.TAKES_COLUMN_LIST)
  public static @Nullable RowValue toRecord(
      CallContext context, Object json, @Nullable Object[] columns) {
    return populate(context, null, json, columns);
  }

  @Builtin(
      value = {"json_to_recordset", "jsonb_to_recordset"},
      traits = Trait.TAKES_COLUMN_LIST)
  public static Iterator<RowValue> toRecords(
      CallContext context, @Nullable Object json, @Nullable Object[] columns) {
    return populateAll(context, null, json, columns);
  }

  @Builtin(
      value = {"json_populate_record", "jsonb_populate_record"},
      traits = Trait.TAKES_COLUMN_LIST)
  public static @Nullable RowValue populate(
      CallContext context, @Nullable Object base, @Nullable Object json, @Nullable Object[] rest) {
    RowValue defaults = defaults(context, base, rest);
    return json == null ? (RowValue) base : fill(context, defaults, json);
  }

  @Builtin(
      value = {"json_populate_recordset", "jsonb_populate_recordset"},
      traits = Trait.TAKES_COLUMN_LIST)
  public static Iterator<RowValue> populateAll(
      CallContext context, @Nullable Object base, @Nullable Object json, @Nullable Object[] rest) {
    RowValue defaults = defaults(context, base, rest);
    if (json == null) {
      return Collections.emptyIterator();
    }
    String function =
        (json instanceof Jsonb ? "jsonb" : "json")
            + (context.argumentType(0).oid() == Oids.JSON
                    || context.argumentType(0).oid() == Oids.JSONB
                ? "_to"
                : "_populate")
            + "_recordset";
    Stream<?> elements =
        json instanceof Jsonb.JsonArray array
            ? array.elements().stream()
            : JsonFunctions.elements(text(json), function);
    return elements
        .map(
            element -> {
              if (kind(element) != JsonKind.OBJECT) {
                throw Arguments.invalid("argument of " + function + " must be an array of objects");
              }
              return fill(context, defaults, element);
            })
        .iterator();
  }

  private static String text(Object json) {
    return json instanceof Jsonb binary ? JsonText.format(binary) : (String) json;
  }

  private static JsonKind kind(Object json) {
    return json instanceof Jsonb binary ? JsonKind.of(binary) : JsonKind.of((String) json);
  }

  /// Finds an object's members by their names.
  private static Function<String, @Nullable Object> members(Object json) {
    if (json instanceof Jsonb.JsonObject object) {
      return object::get;
    }
    Map<String, String> members = new HashMap<>();
    JsonText.parts((String) json).forEach(member -> members.put(member.key(), member.json()));
    return members::get;
  }

  private static RowValue defaults(
      CallContext context, @Nullable Object base, @Nullable Object[] rest) {
    if (base instanceof RowValue row) {
      return row;
    }
    if (rest.length > 0 && rest[rest.length - 1] instanceof RowValue columns) {
      return columns;
    }
    PgType type = context.types().get(context.resultType().oid());
    if (type.oid() == Oids.RECORD) {
      throw new PagewiseException(
              SqlState.FEATURE_NOT_SUPPORTED,
              "could not determine row type for the result of a JSON function")
          .withHint(
              "Provide a non-null record argument, or call the function in the FROM clause using a column definition list.");
    }
    if (type.base().typtype() != TypeKind.COMPOSITE) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH,
          "first argument of a JSON populate function must be a row type");
    }
    return RowValue.ofNulls(unconstrained(context, type));
  }

  private static RowValue fill(CallContext context, RowValue defaults, Object json) {
    kind(json)
        .require(
            JsonKind.OBJECT,
            "cannot call populate_composite on a scalar",
            "cannot call populate_composite on an array");
    Function<String, @Nullable Object> members = members(json);
    @Nullable Object[] fields = defaults.fields().clone();
    for (int i = 0; i < fields.length; i++) {
      Object member = members.apply(defaults.names().get(i));
      if (member != null || fields[i] == null) {
        fields[i] =
            convert(
                context, member == null ? "null" : member, defaults.fieldTypes().get(i), fields[i]);
      }
    }
    return new RowValue(defaults.type(), defaults.fieldTypes(), defaults.names(), fields);
  }

  private static @Nullable Object convert(
      CallContext context, Object json, TypeRef target, @Nullable Object current) {
    PgType declared = context.types().get(target.oid());
    PgType type = unconstrained(context, declared);
    int modifier =
        declared.typtype() == TypeKind.DOMAIN ? declared.baseModifier() : target.modifier();
    JsonKind kind = kind(json);
    if (kind == JsonKind.NULL) {
      return null;
    }
    if (kind != JsonKind.STRING && type.isArray()) {
      return toArray(
          context, text(json), new TypeRef(type.elementType(), modifier, target.collation()));
    }
    if (kind != JsonKind.STRING && type.typtype() == TypeKind.COMPOSITE) {
      return fill(context, current instanceof RowValue row ? row : RowValue.ofNulls(type), json);
    }
    String text =
        type.oid() == Oids.JSON || type.oid() == Oids.JSONB
            ? text(json)
            : requireNonNull(
                json instanceof Jsonb binary
                    ? JsonbFunctions.asText(binary)
                    : JsonFunctions.asText((String) json));
    return type.codec().fromText(text, modifier, context.settings());
  }

  /// The nesting of the first elements decides the number of dimensions.
  private static ArrayValue toArray(CallContext context, String json, TypeRef elementType) {
    List<Integer> dimensions = new ArrayList<>();
    List<String> level = List.of(json);
    do {
      List<List<String>> slices = level.stream().map(JsonRecords::elements).toList();
      if (slices.stream().map(List::size).distinct().count() > 1) {
        throw new PagewiseException(SqlState.INVALID_TEXT_REPRESENTATION, "malformed JSON array")
            .withDetail("Multidimensional arrays must have sub-arrays with matching dimensions.");
      }
      dimensions.add(slices.getFirst().size());
      level = slices.stream().flatMap(List::stream).toList();
    } while (!level.isEmpty() && JsonKind.of(level.getFirst()) == JsonKind.ARRAY);
    int[] lengths = dimensions.stream().mapToInt(Integer::intValue).toArray();
    int[] lowerBounds = IntStream.of(lengths).map(_ -> 1).toArray();
    @Nullable Object[] elements = new Object[Arguments.checkedSize(lengths, lowerBounds)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = convert(context, level.get(i), elementType, null);
    }
    return elements.length == 0
        ? ArrayValue.empty(elementType.oid())
        : new ArrayValue(elementType.oid(), lengths, lowerBounds, elements);
  }

  private static List<String> elements(String json) {
    if (JsonKind.of(json) != JsonKind.ARRAY) {
      throw new PagewiseException(SqlState.INVALID_TEXT_REPRESENTATION, "expected JSON array");
    }
    return JsonText.parts(json).stream().map(JsonText.Part::json).toList();
  }

  /// The type under a domain. A domain's checks are stored expressions, which are out of reach
  /// here.
  private static PgType unconstrained(CallContext context, PgType type) {
    if (type.typtype() != TypeKind.DOMAIN) {
      return type;
    }
    if (type.row().isNotNull()
        || !ConstraintRow.ofDomain(context.types().system(), type.oid()).isEmpty()) {
      throw PagewiseException.unsupported(
          "filling the constrained domain " + type.name() + " from JSON");
    }
    return unconstrained(context, context.types().get(type.row().baseType()));
  }
}
