package io.pagewise.server.format;

import io.pagewise.engine.function.Arguments;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/// Cuts COPY's text or CSV into rows of fields. A byte order mark is dropped, and lines may end in
/// either way. No CSV library has COPY's escapes, or tells NULL from a quoted empty string as it
/// does.
final class CopyLines {
  private static final String CONTROL_NAMES = "bfnrtv";
  private static final String CONTROLS = "\b\f\n\r\t\013";
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(.))");

  private final PushbackInputStream in;
  private final CopyFormat format;
  private final boolean csv;

  CopyLines(InputStream stream, CopyFormat format) throws IOException {
    in = new PushbackInputStream(BOMInputStream.builder().setInputStream(stream).get());
    this.format = format;
    csv = format.kind() == CopyFormat.Kind.CSV;
  }

  /// Null at the end. So is a field that is NULL.
  @Nullable List<byte @Nullable []> next() throws IOException {
    List<byte @Nullable []> fields = new ArrayList<>();
    // A character stands for each byte, so the client's encoding does not matter here.
    var field = new StringBuilder();
    boolean quoted = false;
    for (int c = in.read();
        c >= 0 || quoted || !field.isEmpty() || !fields.isEmpty();
        c = in.read()) {
      boolean last = c < 0 || c == '\n' || c == '\r';
      if (last && fields.isEmpty() && !quoted && field.toString().equals("\\.")) {
        return null;
      }
      if (last || c == format.delimiter()) {
        boolean absent = !quoted && format.nullText().contentEquals(field);
        fields.add(
            absent
                ? null
                : (csv ? field.toString() : unescaped(field))
                    .getBytes(StandardCharsets.ISO_8859_1));
        field.setLength(0);
        quoted = false;
        if (last) {
          var _ = c == '\r' && accept('\n');
          return fields;
        }
      } else if (csv && c == format.quote()) {
        quoted = true;
        readQuoted(field);
      } else {
        field.append((char) c);
        if (!csv && c == '\\') {
          field.append((char) required());
        }
      }
      Arguments.checkedLength(field.length() + 64L * fields.size());
    }
    return null;
  }

  private void readQuoted(StringBuilder field) throws IOException {
    while (true) {
      int c = required();
      if (c == format.escape() && accept(format.quote())) {
        field.append(format.quote());
      } else if (c == format.quote()) {
        return;
      } else {
        var _ = c == format.escape() && accept(format.escape());
        Arguments.checkedLength(field.append((char) c).length());
      }
    }
  }

  private int required() throws IOException {
    int c = in.read();
    if (c < 0) {
      throw CopyReader.malformed(
          csv ? "unterminated CSV quoted field" : "the data ends in a backslash");
    }
    return c;
  }

  private boolean accept(int wanted) throws IOException {
    int c = in.read();
    if (c >= 0 && c != wanted) {
      in.unread(c);
    }
    return c == wanted;
  }

  private static String unescaped(StringBuilder field) {
    return field.indexOf("\\") < 0
        ? field.toString()
        : ESCAPE.matcher(field).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
  }

  private static String meaning(MatchResult escape) {
    if (escape.group(3) == null) {
      boolean octal = escape.group(1) != null;
      return Character.toString(
          Integer.parseInt(escape.group(octal ? 1 : 2), octal ? 8 : 16) & 0xFF);
    }
    int control = CONTROL_NAMES.indexOf(escape.group(3));
    return control < 0 ? escape.group(3) : CONTROLS.substring(control, control + 1);
  }
}
