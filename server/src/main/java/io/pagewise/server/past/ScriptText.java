package io.pagewise.server.past;

import io.pagewise.pages.change.TableName;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.value.TextEncoding;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes stored text into a script so that it stays text, to the server and to a terminal.
record ScriptText(TextEncoding encoding) {
  /// It reads the same whatever `standard_conforming_strings` is.
  String literal(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    boolean plain = value.chars().noneMatch(each -> each == '\\' || isControl(each));
    return (plain
            ? "'" + value.replace("'", "''")
            : "E'" + escape(value.replace("'", "''"), "\\u%04X"))
        + "'";
  }

  String name(String name) {
    return name.chars().noneMatch(this::isControl)
        ? Identifiers.quote(name)
        : "U&\"" + escape(name.replace("\"", "\"\""), "\\%04X") + '"';
  }

  String name(TableName table) {
    return name(table.schema()) + "." + name(table.name());
  }

  static String comment(String text) {
    return "-- "
        + text.chars()
            .mapToObj(
                each ->
                    each < ' ' || each == 0x7F
                        ? "\\x%02X".formatted(each)
                        : Character.toString(each))
            .collect(Collectors.joining())
        + "\n";
  }

  private String escape(String text, String format) {
    var escaped = new StringBuilder();
    text.chars()
        .forEach(
            each -> {
              if (isControl(each)) {
                escaped.append(format.formatted(each));
              } else {
                escaped.repeat(each, each == '\\' ? 2 : 1);
              }
            });
    return escaped.toString();
  }

  /// In SQL_ASCII, a character past ASCII is a byte of an unknown encoding.
  private boolean isControl(int character) {
    return Character.isISOControl(character) && (character < 0x80 || !encoding.isSqlAscii());
  }
}
