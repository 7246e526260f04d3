package io.pagewise.server.cli;

import io.pagewise.sql.parse.Parser;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// SQL from the user, as the pieces that are sent one at a time.
///
/// @param file its name in messages, or null for `-c`
record Script(@Nullable String file, String text) {
  private static final int SHOWN_CHARACTERS = 60;

  /// @param offset where it starts in the script
  record Piece(String sql, int offset) {}

  /// A file runs statement by statement, and `-c` as one transaction, as in psql.
  List<Piece> pieces() {
    if (file == null) {
      return List.of(new Piece(text, 0));
    }
    var pieces = new ArrayList<Piece>();
    int from = 0;
    for (String sql : Parser.split(text)) {
      int offset = text.indexOf(sql, from);
      pieces.add(new Piece(sql, offset));
      from = offset + sql.length();
    }
    return pieces;
  }

  void report(Terminal terminal, Piece piece, PagewiseException error) {
    String sql = piece.sql();
    int at =
        piece.offset()
            + (error.position() == 0
                ? sql.length() - sql.stripLeading().length()
                : sql.offsetByCodePoints(
                    0, Math.min(error.position() - 1, sql.codePointCount(0, sql.length()))));
    long line = (text.substring(0, at) + ".").lines().count();
    if (error.position() > 0 && text.startsWith("\\", at)) {
      error.withHint(
          "psql's backslash commands work only in psql. Start \"pagewise serve\" and connect to it.");
    }
    if (error.hint() == null && sql.indexOf('\u00A0') >= 0 && error.code().startsWith("42")) {
      error.withHint(
          "The statement has a no-break space (U+00A0), which SQL reads as a letter. Replace it with a plain space.");
    }
    String heading =
        (file == null ? "" : file + ":" + line + ": ") + "ERROR:  " + error.code() + ": ";
    terminal.report(heading, error, error.position() == 0 ? "" : pointAt(at, line));
  }

  private String pointAt(int at, long line) {
    int start = Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
    String before =
        at - start > SHOWN_CHARACTERS
            ? "..." + text.substring(at - SHOWN_CHARACTERS, at)
            : text.substring(start, at);
    String after = text.substring(at).lines().findFirst().orElse("");
    String lead = "LINE " + line + ": " + before.replace('\t', ' ');
    return lead
        + (after.length() > SHOWN_CHARACTERS ? after.substring(0, SHOWN_CHARACTERS) + "..." : after)
        + "\n"
        + " ".repeat(DisplayText.width(lead))
        + "^\n";
  }
}
