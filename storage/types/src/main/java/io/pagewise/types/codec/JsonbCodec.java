package io.pagewise.types.codec;

import io.pagewise.types.collation.Collation;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonBoolean;
import io.pagewise.types.value.Jsonb.JsonNull;
import io.pagewise.types.value.Jsonb.JsonNumber;
import io.pagewise.types.value.Jsonb.JsonObject;
import io.pagewise.types.value.Jsonb.JsonString;
import io.pagewise.types.value.JsonbBytes;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.TextEncoding;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/// `jsonb`. Its binary form is a version byte and its text.
final class JsonbCodec extends TypedCodec<Jsonb> {
  private static final int VERSION = 1;
  private static final List<Class<?>> KINDS_IN_ORDER =
      List.of(
          JsonNull.class,
          JsonString.class,
          JsonNumber.class,
          JsonBoolean.class,
          JsonArray.class,
          JsonObject.class);

  private final TextEncoding encoding;
  private final JsonbBytes bytes;
  private final Collation strings;

  JsonbCodec(Types types) {
    super("jsonb", Jsonb.class, Likeness.OPAQUE);
    encoding = types.encoding();
    bytes = new JsonbBytes(encoding);
    strings = types.collations().get(Oids.DEFAULT_COLLATION);
  }

  @Override
  protected Jsonb read(DatumReader in) {
    return bytes.read(in.rest());
  }

  @Override
  public Object decode(byte[] datum) {
    return bytes.read(datum);
  }

  @Override
  protected void write(DatumWriter out, Jsonb value) {
    bytes.write(out, reordered(value));
  }

  @Override
  protected Jsonb receive(DatumReader in, int modifier, TypeSettings settings) {
    in.check(in.u8() == VERSION, "its version is unknown");
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  protected void send(DatumWriter out, Jsonb value, TypeSettings settings) {
    out.u8(VERSION).bytes(encoding.toClient(format(value, settings)));
  }

  @Override
  protected String format(Jsonb value, TypeSettings settings) {
    return JsonText.format(reordered(value));
  }

  @Override
  protected Jsonb parse(String text, int modifier, TypeSettings settings) {
    return reordered(JsonText.parse(text));
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return Jsonb.equivalent(reordered(cast(left)), reordered(cast(right)));
  }

  @Override
  protected long hashOf(Jsonb value, int collation) {
    return reordered(value).hashCode();
  }

  /// At the top level only, PostgreSQL puts an empty array below every scalar.
  @Override
  protected Comparator<Jsonb> comparator(int collation) {
    return Comparator.comparing(
            (Jsonb value) -> !(value instanceof JsonArray array && array.elements().isEmpty()))
        .thenComparing(this::reordered, this::compare);
  }

  /// Keys order by their length in bytes, which depends on the encoding.
  private Jsonb reordered(Jsonb value) {
    if (encoding.isUtf8()) {
      return value;
    }
    return switch (value) {
      case JsonArray(List<Jsonb> elements) ->
          new JsonArray(elements.stream().map(this::reordered).toList());
      case JsonObject object -> {
        Map<String, Jsonb> members = object.toMap();
        members.replaceAll((_, member) -> reordered(member));
        yield JsonObject.of(members, encoding.charset());
      }
      default -> value;
    };
  }

  private int compare(Jsonb left, Jsonb right) {
    return switch (left) {
      case JsonString(String text) when right instanceof JsonString other ->
          strings.compare(text, other.value());
      case JsonNumber(Numeric number) when right instanceof JsonNumber other ->
          number.compareTo(other.value());
      case JsonBoolean(boolean truth) when right instanceof JsonBoolean other ->
          Boolean.compare(truth, other.value());
      case JsonArray(List<Jsonb> elements) when right instanceof JsonArray other ->
          compareArrays(elements, other.elements());
      case JsonObject object when right instanceof JsonObject other ->
          compareObjects(object, other);
      default -> KINDS_IN_ORDER.indexOf(left.getClass()) - KINDS_IN_ORDER.indexOf(right.getClass());
    };
  }

  private int compareArrays(List<Jsonb> left, List<Jsonb> right) {
    int order = Integer.compare(left.size(), right.size());
    for (int i = 0; order == 0 && i < left.size(); i++) {
      order = compare(left.get(i), right.get(i));
    }
    return order;
  }

  private int compareObjects(JsonObject left, JsonObject right) {
    int order = Integer.compare(left.keys().size(), right.keys().size());
    for (int i = 0; order == 0 && i < left.keys().size(); i++) {
      order = strings.compare(left.keys().get(i), right.keys().get(i));
      order = order != 0 ? order : compare(left.values().get(i), right.values().get(i));
    }
    return order;
  }
}
