package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonBoolean;
import io.pagewise.types.value.Jsonb.JsonNull;
import io.pagewise.types.value.Jsonb.JsonNumber;
import io.pagewise.types.value.Jsonb.JsonObject;
import io.pagewise.types.value.Jsonb.JsonString;
import java.util.HexFormat;
import java.util.List;

/// JSON as text: the input and output of `jsonb`, and the parts of a `json` as they were written.
public final class JsonText {
  /// Deeper values are refused, so that code which walks them needs no guard of its own.
  public static final int MAX_DEPTH = 1000;

  /// A member of an object or, with an empty key, an element of an array.
  public record Part(String key, String json) {}

  private JsonText() {}

  public static Jsonb parse(String text) {
    return new JsonParser(text).parse();
  }

  public static void validate(String text) {
    new JsonParser(text).validate();
  }

  /// The members or elements of a valid `json` in their order, duplicates included. A scalar has
  /// none.
  public static List<Part> parts(String json) {
    return new JsonParser(json).parts();
  }

  public static String format(Jsonb value) {
    StringBuilder out = new StringBuilder();
    append(out, value);
    return out.toString();
  }

  public static void append(StringBuilder out, Jsonb value) {
    switch (value) {
      case JsonNull _ -> out.append("null");
      case JsonBoolean(boolean truth) -> out.append(truth);
      case JsonNumber(Numeric number) -> out.append(number);
      case JsonString(String text) -> quote(out, text);
      case JsonArray(List<Jsonb> elements) -> {
        out.append('[');
        for (int i = 0; i < elements.size(); i++) {
          Stoppable.checkAfter(i);
          append(out.append(i == 0 ? "" : ", "), elements.get(i));
        }
        out.append(']');
      }
      case JsonObject(List<String> keys, List<Jsonb> values) -> {
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
          Stoppable.checkAfter(i);
          quote(out.append(i == 0 ? "" : ", "), keys.get(i));
          append(out.append(": "), values.get(i));
        }
        out.append('}');
      }
    }
  }

  /// Appends text as a JSON string.
  public static void quote(StringBuilder out, String text) {
    int plain = JsonParser.endOfPlain(text, 0);
    out.append('"').append(text.substring(0, plain));
    for (int i = plain; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        out.append(escape(c));
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }

  public static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new PagewiseException(
          SqlState.STATEMENT_TOO_COMPLEX,
          "JSON is nested more than %d levels deep".formatted(MAX_DEPTH));
    }
  }

  /// What stands in a string for a control character, a quote or a backslash.
  public static String escape(char c) {
    int known = JsonParser.ESCAPED.indexOf(c);
    return known >= 0
        ? "\\" + JsonParser.ESCAPES.charAt(known)
        : "\\u" + HexFormat.of().toHexDigits(c);
  }
}
