package io.pagewise.engine.index;

import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.JenkinsHash;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import io.pagewise.types.value.TextEncoding;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// The entries under which a GIN index lists the rows that hold a value.
///
/// | Operator class | An entry |
/// |---|---|
/// | `array_ops` | An element |
/// | `jsonb_ops` | A byte for its kind, and the text of a key or a scalar |
/// | `jsonb_path_ops` | A hash of a scalar and the keys that lead to it |
/// | `tsvector_ops` | A lexeme |
public final class GinEntries {
  public static final String ARRAYS = "array_ops";
  public static final String JSONB = "jsonb_ops";
  public static final String WORDS = "tsvector_ops";
  public static final String JSONB_PATHS = "jsonb_path_ops";

  private static final char KEY = 1;
  private static final char NULL = 2;
  private static final char BOOLEAN = 3;
  private static final char NUMBER = 4;
  private static final char STRING = 5;
  private static final int HASHED = 0x10;
  private static final int LONGEST_TEXT = 125;

  private final TextEncoding encoding;
  private final Set<Object> entries = new LinkedHashSet<>();

  private GinEntries(TextEncoding encoding) {
    this.encoding = encoding;
  }

  /// @param value an array, a `jsonb`, or for `jsonb_ops` a key or an array of keys
  static List<Object> of(String operatorClass, Object value, TextEncoding encoding) {
    var found = new GinEntries(encoding);
    List<Object> parts =
        value instanceof ArrayValue array
            ? Arrays.stream(array.elements()).filter(Objects::nonNull).toList()
            : List.of(value);
    for (Object part : parts) {
      if (operatorClass.equals(ARRAYS)) {
        found.entries.add(part);
      } else if (part instanceof String key) {
        found.addText(KEY, key);
      } else if (operatorClass.equals(JSONB)) {
        found.addTexts((Jsonb) part, KEY);
      } else {
        found.addHashes((Jsonb) part, 0);
      }
    }
    return List.copyOf(found.entries);
  }

  /// The key of a scalar is left out, since it is in far more rows than the scalar.
  ///
  /// @param ofString a string counts as a key, unless it is the value of one
  private void addTexts(Jsonb value, char ofString) {
    switch (value) {
      case Jsonb.JsonNull _ -> addText(NULL, "");
      case Jsonb.JsonBoolean(boolean truth) -> addText(BOOLEAN, truth ? "t" : "f");
      case Jsonb.JsonNumber(Numeric number) ->
          addText(NUMBER, number.toBigDecimal().stripTrailingZeros().toPlainString());
      case Jsonb.JsonString(String text) -> addText(ofString, text);
      case Jsonb.JsonArray(var elements) -> elements.forEach(element -> addTexts(element, KEY));
      case Jsonb.JsonObject(var keys, var values) -> {
        for (int i = 0; i < keys.size(); i++) {
          int before = entries.size();
          addTexts(values.get(i), STRING);
          if (entries.size() == before) {
            addText(KEY, keys.get(i));
          }
        }
      }
    }
  }

  private void addText(char kind, String text) {
    byte[] bytes = encoding.encode(text);
    entries.add(
        bytes.length <= LONGEST_TEXT
            ? kind + text
            : (char) (kind | HASHED) + HexFormat.of().toHexDigits(JenkinsHash.unseeded(bytes)));
  }

  private void addHashes(Jsonb value, int path) {
    switch (value) {
      case Jsonb.JsonNull _ -> entries.add((long) mix(path, 1));
      case Jsonb.JsonBoolean(boolean truth) -> entries.add((long) mix(path, truth ? 2 : 4));
      case Jsonb.JsonNumber(Numeric number) -> entries.add((long) mix(path, hash(number)));
      case Jsonb.JsonString(String text) ->
          entries.add((long) mix(path, JenkinsHash.unseeded(encoding.encode(text))));
      case Jsonb.JsonArray(var elements) -> elements.forEach(element -> addHashes(element, path));
      case Jsonb.JsonObject(var keys, var values) -> {
        for (int i = 0; i < keys.size(); i++) {
          addHashes(values.get(i), mix(path, JenkinsHash.unseeded(encoding.encode(keys.get(i)))));
        }
      }
    }
  }

  private static int mix(int path, int hash) {
    return Integer.rotateLeft(path, 1) ^ hash;
  }

  /// That of its stored digits and their weight.
  private static int hash(Numeric number) {
    if (number.signum() == 0) {
      return -1;
    }
    byte[] stored = number.encode();
    int header = stored[1] < 0 ? 2 : 4;
    return JenkinsHash.unseeded(Arrays.copyOfRange(stored, header, stored.length))
        ^ NumericMath.weight(number.toBigDecimal());
  }
}
