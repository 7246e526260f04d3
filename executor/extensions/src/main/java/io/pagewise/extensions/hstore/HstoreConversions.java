package io.pagewise.extensions.hstore;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Between an `hstore` and arrays, rows and JSON.
public final class HstoreConversions {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

  private HstoreConversions() {}

  @Builtin("hstore_from_text")
  public static @Nullable Pairs ofPair(@Nullable String key, @Nullable String value) {
    return key == null ? null : new Pairs(List.of(new Pairs.Pair(key, value)));
  }

  @Builtin("hstore_from_arrays")
  public static @Nullable Pairs ofArrays(
      CallContext call, @Nullable ArrayValue keys, @Nullable ArrayValue values) {
    if (keys == null) {
      return null;
    }
    requireShape(
        keys.dimensions().length <= 1 && (values == null || values.dimensions().length <= 1),
        "wrong number of array subscripts");
    requireShape(
        values == null
            || (keys.size() == values.size()
                && Arrays.equals(keys.lowerBounds(), values.lowerBounds())),
        "arrays must have same bounds");
    return of(
        call,
        keys.size(),
        i -> pair(keys.elements()[i], values == null ? null : values.elements()[i]));
  }

  @Builtin("hstore_from_array")
  public static Pairs ofArray(CallContext call, ArrayValue array) {
    int[] shape = array.dimensions();
    requireShape(shape.length <= 2, "wrong number of array subscripts");
    requireShape(shape.length < 2 || shape[1] == 2, "array must have two columns");
    requireShape(array.size() % 2 == 0, "array must have even number of elements");
    return of(
        call, array.size() / 2, i -> pair(array.elements()[2 * i], array.elements()[2 * i + 1]));
  }

  @Builtin("hstore_from_record")
  public static Pairs ofRow(CallContext call, @Nullable RowValue given) {
    RowValue row = given != null ? given : nulls(call);
    return of(
        call,
        row.fields().length,
        i -> {
          Object field = row.fields()[i];
          Codec codec = call.codec(row.fieldTypes().get(i).oid());
          return pair(
              row.names().get(i), field == null ? null : codec.toText(field, call.settings()));
        });
  }

  @Builtin("hstore_populate_record")
  public static @Nullable RowValue populate(
      CallContext call, @Nullable Object base, @Nullable Pairs pairs) {
    PgType type = call.types().get(call.argumentType(0).oid());
    if (type.oid() != Oids.RECORD && type.base().typtype() != TypeKind.COMPOSITE) {
      throw new PagewiseException(SqlState.DATATYPE_MISMATCH, "first argument must be a rowtype");
    }
    if (pairs == null) {
      return (RowValue) base;
    }
    RowValue row = base != null ? (RowValue) base : nulls(call);
    @Nullable Object[] fields = row.fields().clone();
    for (int i = 0; i < fields.length; i++) {
      TypeRef field = row.fieldTypes().get(i);
      Optional<Pairs.Pair> given = pairs.find(row.names().get(i));
      if (type.typtype() == TypeKind.DOMAIN
          || (call.types().get(field.oid()).typtype() == TypeKind.DOMAIN
              && (given.isPresent() || base == null))) {
        throw PagewiseException.unsupported("filling a domain from an hstore");
      }
      if (given.isPresent()) {
        Codec codec = call.codec(field.oid());
        String text = given.get().value();
        fields[i] = text == null ? null : codec.fromText(text, field.modifier(), call.settings());
      }
    }
    return new RowValue(row.type(), row.fieldTypes(), row.names(), fields);
  }

  private static RowValue nulls(CallContext call) {
    return RowValue.ofNulls(call.types().get(call.argumentType(0).oid()));
  }

  private static Pairs of(CallContext call, int count, IntFunction<Pairs.Pair> pairs) {
    return Pairs.of(IntStream.range(0, count).mapToObj(pairs), call.types().encoding());
  }

  private static Pairs.Pair pair(@Nullable Object key, @Nullable Object value) {
    if (key == null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "null value not allowed for hstore key");
    }
    return new Pairs.Pair((String) key, (String) value);
  }

  private static void requireShape(boolean holds, String otherwise) {
    if (!holds) {
      throw new PagewiseException(SqlState.ARRAY_SUBSCRIPT_ERROR, otherwise);
    }
  }

  @Builtin("hstore_akeys")
  public static ArrayValue keys(Pairs pairs) {
    return ArrayValue.of(Oids.TEXT, pairs.all().stream().map(Pairs.Pair::key).toList());
  }

  @Builtin("hstore_avals")
  public static ArrayValue values(Pairs pairs) {
    return HstoreOperators.getAll(pairs, keys(pairs));
  }

  @Builtin("hstore_skeys")
  public static Iterator<@Nullable Object> eachKey(Pairs pairs) {
    return Arrays.asList(keys(pairs).elements()).iterator();
  }

  @Builtin("hstore_svals")
  public static Iterator<@Nullable Object> eachValue(Pairs pairs) {
    return Arrays.asList(values(pairs).elements()).iterator();
  }

  @Builtin("hstore_each")
  public static Iterator<RowValue> each(Pairs pairs) {
    List<TypeRef> types = List.of(TypeRef.TEXT, TypeRef.TEXT);
    List<String> names = List.of("key", "value");
    return pairs.all().stream()
        .map(pair -> new RowValue(Oids.RECORD, types, names, fields(pair)))
        .iterator();
  }

  private static @Nullable Object[] fields(Pairs.Pair pair) {
    return new @Nullable Object[] {pair.key(), pair.value()};
  }

  @Builtin("hstore_to_array")
  public static ArrayValue toArray(Pairs pairs) {
    List<@Nullable Object> elements = new ArrayList<>();
    pairs.all().forEach(pair -> elements.addAll(Arrays.asList(fields(pair))));
    return ArrayValue.of(Oids.TEXT, elements);
  }

  @Builtin("hstore_to_matrix")
  public static ArrayValue toMatrix(Pairs pairs) {
    ArrayValue flat = toArray(pairs);
    return flat.size() == 0
        ? flat
        : new ArrayValue(
            Oids.TEXT, new int[] {flat.size() / 2, 2}, new int[] {1, 1}, flat.elements());
  }

  @Builtin("hstore_to_json")
  public static String toJson(Pairs pairs) {
    return json(pairs, HstoreConversions::quoted);
  }

  @Builtin("hstore_to_json_loose")
  public static String toLooseJson(Pairs pairs) {
    return json(
        pairs,
        value ->
            switch (value) {
              case "t" -> "true";
              case "f" -> "false";
              default -> JSON_NUMBER.matcher(value).matches() ? value : quoted(value);
            });
  }

  @Builtin("hstore_to_jsonb")
  public static Jsonb toJsonb(Pairs pairs) {
    return JsonText.parse(toJson(pairs));
  }

  @Builtin("hstore_to_jsonb_loose")
  public static Jsonb toLooseJsonb(Pairs pairs) {
    return JsonText.parse(toLooseJson(pairs));
  }

  private static String json(Pairs pairs, UnaryOperator<String> value) {
    return pairs.all().stream()
        .map(
            pair ->
                quoted(pair.key())
                    + ": "
                    + (pair.value() == null ? "null" : value.apply(pair.value())))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private static String quoted(String text) {
    var out = new StringBuilder();
    JsonText.quote(out, text);
    return out.toString();
  }
}
