package io.pagewise.storage.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A `jsonb` value. [JsonText] reads and writes its text.
public sealed interface Jsonb {
  Jsonb NULL = new JsonNull();
  Jsonb TRUE = new JsonBoolean(true);
  Jsonb FALSE = new JsonBoolean(false);

  record JsonNull() implements Jsonb {}

  record JsonBoolean(boolean value) implements Jsonb {}

  record JsonNumber(Numeric value) implements Jsonb {}

  record JsonString(String value) implements Jsonb {}

  record JsonArray(List<Jsonb> elements) implements Jsonb {}

  /// An object, with its keys in stored order: shorter ones first, then by bytes.
  record JsonObject(List<String> keys, List<Jsonb> values) implements Jsonb {
    /// Puts members into the order of a UTF-8 database. The codec reorders them for any other.
    public static JsonObject of(Map<String, Jsonb> members) {
      return of(members, UTF_8);
    }

    public static JsonObject of(Map<String, Jsonb> members, Charset charset) {
      Map<byte[], Map.Entry<String, Jsonb>> sorted =
          new TreeMap<>(
              Comparator.<byte[]>comparingInt(key -> key.length)
                  .thenComparing(Arrays::compareUnsigned));
      members.entrySet().forEach(member -> sorted.put(member.getKey().getBytes(charset), member));
      return new JsonObject(
          sorted.values().stream().map(Map.Entry::getKey).toList(),
          sorted.values().stream().map(Map.Entry::getValue).toList());
    }

    public @Nullable Jsonb get(String key) {
      int index = keys.indexOf(key);
      return index < 0 ? null : values.get(index);
    }

    /// A copy of the members that the caller may change.
    public Map<String, Jsonb> toMap() {
      Map<String, Jsonb> members = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        members.put(keys.get(i), values.get(i));
      }
      return members;
    }
  }

  static boolean isScalar(Jsonb value) {
    return !(value instanceof JsonArray || value instanceof JsonObject);
  }
}
