package io.pagewise.functions.xml;

import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.datetime.DateTimeText;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// SQL's names and values as XML has them.
public final class XmlValues {
  private static final Pattern NAME_PART = Pattern.compile("[\\p{L}_:]|(?!^)[\\d\\p{M}.\u00b7-]");
  private static final int BINARY_LINE = 72;

  private XmlValues() {}

  /// @param ofColumn whether it was not meant for XML, so that a colon is no prefix
  public static String name(String identifier, boolean ofColumn) {
    var name = new StringBuilder();
    Matcher allowed = NAME_PART.matcher(identifier).useAnchoringBounds(false);
    for (int i = 0; i < identifier.length(); i = identifier.offsetByCodePoints(i, 1)) {
      int c = identifier.codePointAt(i);
      boolean reserved =
          (c == ':' && (i == 0 || ofColumn))
              || identifier.startsWith("_x", i)
              || (ofColumn && i == 0 && identifier.regionMatches(true, 0, "xml", 0, 3));
      boolean plain = !reserved && allowed.region(i, identifier.length()).lookingAt();
      name.append(plain ? Character.toString(c) : "_x%04X_".formatted(c));
    }
    return name.toString();
  }

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\r", "&#x0d;");
  }

  /// The same as libxml2 writes it, which differs for a carriage return.
  static String escapeText(String text) {
    return escape(text).replace("&#x0d;", "&#13;");
  }

  static String attribute(String name, String value) {
    String text =
        escapeText(value).replace("\"", "&quot;").replace("\n", "&#10;").replace("\t", "&#9;");
    return " " + name + "=\"" + text + "\"";
  }

  static String content(CallContext call, Object value, int type) {
    return value instanceof ArrayValue || call.types().get(type).base().oid() == Oids.XML
        ? text(call, value, type)
        : value instanceof byte[] ? text(call, value, type) : escape(text(call, value, type));
  }

  static String text(CallContext call, Object value, int type) {
    if (value instanceof ArrayValue array) {
      return Arrays.stream(array.elements())
          .filter(Objects::nonNull)
          .map(element -> "<element>" + content(call, element, array.elementType()) + "</element>")
          .collect(Collectors.joining());
    }
    int base = call.types().get(type).base().oid();
    String text = call.codec(base).toText(value, call.settings());
    boolean moment = base == Oids.DATE || base == Oids.TIMESTAMP || base == Oids.TIMESTAMPTZ;
    if (moment && text.endsWith("infinity")) {
      throw new PagewiseException(
          SqlState.DATETIME_FIELD_OVERFLOW, "XML has no infinite dates or times");
    }
    return switch (base) {
      case Oids.BOOL -> value.toString();
      case Oids.DATE -> DateTimeText.isoDate((Long) value);
      case Oids.TIMESTAMP -> DateTimeText.jsonTimestamp((Long) value, null);
      case Oids.TIMESTAMPTZ -> DateTimeText.jsonTimestamp((Long) value, call.settings().zone());
      case Oids.BYTEA ->
          call.session().setting("xmlbinary").filter("hex"::equals).isPresent()
              ? HexFormat.of().withUpperCase().formatHex((byte[]) value)
              : Base64.getMimeEncoder(BINARY_LINE, new byte[] {'\r', '\n'})
                  .encodeToString((byte[]) value);
      default -> text;
    };
  }
}
