package io.pagewise.sql.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Limits;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.math.BigInteger;
import java.util.Set;

/// Cuts SQL text into tokens. Strings always conform to the standard: only `E'...'` has escapes.
final class Lexer {
  private static final int NAME_BYTES = 63;
  private static final String OPERATOR_CHARACTERS = "~!@#^&|`?+-*/%<>=";
  private static final Set<String> SYMBOLS = Keywords.words("+ - * / % ^ < > = <= >= <> =>");

  private final String sql;
  private int at;
  private int start;
  private int countedTo;
  private int counted;

  Lexer(String sql) {
    this.sql = sql;
  }

  Token next() {
    skipBlanks();
    start = at;
    if (at >= sql.length()) {
      return token(Kind.END, "");
    }
    char first = sql.charAt(at);
    if (isWordStart(first)) {
      return wordOrPrefixedString(first);
    }
    if (sql.startsWith("..", at)) {
      return symbol(2);
    }
    if (isDigit(first, 10) || (first == '.' && isDigit(peek(1), 10))) {
      return number();
    }
    if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
      return operator();
    }
    return switch (first) {
      case '\'' -> token(Kind.STRING, string(false, "quoted string"));
      case '"' -> token(Kind.QUOTED_WORD, truncate(quotedWord()));
      case '$' -> dollar();
      case ':' -> symbol(peek(1) == ':' || peek(1) == '=' ? 2 : 1);
      default -> symbol(1);
    };
  }

  private Token symbol(int length) {
    at += length;
    return token(Kind.SYMBOL, sql.substring(start, at));
  }

  private void skipBlanks() {
    while (at < sql.length()) {
      if (isBlank(peek(0))) {
        at++;
      } else if (sql.startsWith("--", at)) {
        at = lineEnd(at);
      } else if (sql.startsWith("/*", at)) {
        skipComment();
      } else {
        return;
      }
    }
  }

  private int lineEnd(int from) {
    int end = from;
    while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  private void skipComment() {
    start = at;
    int depth = 0;
    do {
      if (at >= sql.length()) {
        throw error("unterminated /* comment");
      }
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private Token wordOrPrefixedString(char first) {
    char prefix = lower(first);
    if (peek(1) == '\'' && "ebx".indexOf(prefix) >= 0) {
      at++;
      return switch (prefix) {
        case 'b' -> token(Kind.BITS, "b" + string(false, "bit string literal"));
        case 'x' -> token(Kind.BITS, "x" + string(false, "hexadecimal string literal"));
        default -> token(Kind.STRING, Escapes.backslashes(string(true, "quoted string"), place()));
      };
    }
    if (prefix == 'n' && peek(1) == '\'') {
      at++;
      return token(Kind.WORD, "nchar");
    }
    if (prefix == 'u' && peek(1) == '&' && (peek(2) == '\'' || peek(2) == '"')) {
      at += 2;
      boolean word = peek(0) == '"';
      String raw = word ? quotedWord() : string(false, "quoted string");
      String text = Escapes.unicode(raw, escapeCharacter(), place());
      return word ? token(Kind.QUOTED_WORD, truncate(text)) : token(Kind.STRING, text);
    }
    skipWord();
    char[] letters = new char[at - start];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = lower(sql.charAt(start + i));
    }
    return token(Kind.WORD, truncate(new String(letters)));
  }

  /// Reads the `UESCAPE 'c'` that may follow a Unicode string or name.
  private char escapeCharacter() {
    int tokenStart = start;
    int tokenEnd = at;
    skipBlanks();
    char escape = '\\';
    if (sql.regionMatches(true, at, "uescape", 0, 7) && !isWordPart(peek(7))) {
      at += 7;
      skipBlanks();
      start = at;
      String text = peek(0) == '\'' ? string(false, "quoted string") : "";
      escape = text.length() == 1 ? text.charAt(0) : '+';
      if (isDigit(escape, 16) || isBlank(escape) || "+'\"".indexOf(escape) >= 0) {
        throw error("invalid Unicode escape character");
      }
      tokenEnd = at;
    }
    start = tokenStart;
    at = tokenEnd;
    return escape;
  }

  /// Reads a string, with the pieces that continue it on later lines. Backslashes are kept.
  private String string(boolean backslashes, String what) {
    var text = new StringBuilder();
    at++;
    while (at < sql.length()) {
      char next = sql.charAt(at++);
      if (next == '\\' && backslashes && at < sql.length()) {
        text.append(next).append(sql.charAt(at++));
      } else if (next != '\'') {
        text.append(next);
      } else if (peek(0) == '\'') {
        text.append(sql.charAt(at++));
      } else if (!continues()) {
        return text.toString();
      }
    }
    throw error("unterminated " + what);
  }

  private boolean continues() {
    boolean newLine = false;
    int next = at;
    while (next < sql.length() && (isBlank(sql.charAt(next)) || sql.startsWith("--", next))) {
      newLine |= sql.charAt(next) == '\n' || sql.charAt(next) == '\r';
      next = sql.charAt(next) == '-' ? lineEnd(next) : next + 1;
    }
    if (newLine && sql.startsWith("'", next)) {
      at = next + 1;
      return true;
    }
    return false;
  }

  private String quotedWord() {
    int from = at + 1;
    do {
      at = sql.indexOf('"', at + 1) + 1;
      if (at == 0) {
        at = sql.length();
        throw error("unterminated quoted identifier");
      }
    } while (peek(0) == '"');
    if (at == from + 1) {
      throw error("zero-length delimited identifier");
    }
    return sql.substring(from, at - 1).replace("\"\"", "\"");
  }

  private Token dollar() {
    at++;
    if (isDigit(peek(0), 10)) {
      while (isDigit(peek(0), 10)) {
        at++;
      }
      refuseJunk("parameter");
      return token(Kind.PARAMETER, sql.substring(start + 1, at));
    }
    while (isWordStart(peek(0)) || isDigit(peek(0), 10)) {
      at++;
    }
    if (peek(0) != '$') {
      at = start;
      return symbol(1);
    }
    String tag = sql.substring(start, ++at);
    int end = sql.indexOf(tag, at);
    if (end < 0) {
      at = sql.length();
      throw error("unterminated dollar-quoted string");
    }
    String text = sql.substring(at, end);
    at = end + tag.length();
    return token(Kind.STRING, text);
  }

  private Token number() {
    int radix =
        switch (peek(0) == '0' ? lower(peek(1)) : ' ') {
          case 'x' -> 16;
          case 'o' -> 8;
          case 'b' -> 2;
          default -> 10;
        };
    if (radix != 10 && isDigit(peek(peek(2) == '_' ? 3 : 2), radix)) {
      at += peek(2) == '_' ? 3 : 2;
      skipDigits(radix);
      refuseJunk("numeric literal");
      String digits = sql.substring(start + 2, at).replace("_", "");
      if (digits.length() > 100_000) {
        throw Limits.tooLong(100_000, "digits in one number");
      }
      return token(Kind.NUMBER, new BigInteger(digits, radix).toString());
    }
    skipDigits(10);
    if (peek(0) == '.' && peek(1) != '.') {
      at++;
      skipDigits(10);
    }
    if (lower(peek(0)) == 'e') {
      int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
      if (isDigit(peek(1 + sign), 10)) {
        at += 1 + sign;
        skipDigits(10);
      }
    }
    refuseJunk("numeric literal");
    return token(Kind.NUMBER, sql.substring(start, at).replace("_", ""));
  }

  private void skipDigits(int radix) {
    while (isDigit(peek(0), radix)) {
      at += peek(1) == '_' && isDigit(peek(2), radix) ? 2 : 1;
    }
  }

  private void refuseJunk(String what) {
    if (isWordStart(peek(0))) {
      skipWord();
      throw error("trailing junk after " + what);
    }
  }

  private void skipWord() {
    while (isWordPart(peek(0))) {
      at++;
    }
  }

  /// A name ends with a sign only if it has a character that no standard operator has, so that
  /// `a*-b` needs no space.
  private Token operator() {
    boolean unusual = false;
    do {
      unusual |= "~!@#^&|`?%".indexOf(sql.charAt(at++)) >= 0;
    } while (OPERATOR_CHARACTERS.indexOf(peek(0)) >= 0
        && !sql.startsWith("--", at)
        && !sql.startsWith("/*", at)
        && at - start <= NAME_BYTES);
    while (!unusual && at > start + 1 && (peek(-1) == '+' || peek(-1) == '-')) {
      at--;
    }
    if (at - start > NAME_BYTES) {
      throw error("operator too long");
    }
    String text = sql.substring(start, at);
    text = text.equals("!=") ? "<>" : text;
    return token(SYMBOLS.contains(text) ? Kind.SYMBOL : Kind.OPERATOR, text);
  }

  private static String truncate(String name) {
    if (name.length() * 3 <= NAME_BYTES) {
      return name;
    }
    byte[] bytes = name.getBytes(UTF_8);
    int length = Math.min(bytes.length, NAME_BYTES);
    while (length < bytes.length && (bytes[length] & 0xC0) == 0x80) {
      length--;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  private Token token(Kind kind, String text) {
    return new Token(kind, text, start, at, place());
  }

  private int place() {
    counted += sql.codePointCount(countedTo, start);
    countedTo = start;
    return counted + 1;
  }

  private PagewiseException error(String cause) {
    return new PagewiseException(
            SqlState.SYNTAX_ERROR, cause + " at or near \"" + sql.substring(start, at) + "\"")
        .at(place());
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char) (letter + 'a' - 'A') : letter;
  }

  private static boolean isBlank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }

  static boolean isDigit(char character, int radix) {
    return character < 0x80 && Character.digit(character, radix) >= 0;
  }

  private static boolean isWordStart(char character) {
    char letter = lower(character);
    return (letter >= 'a' && letter <= 'z') || letter == '_' || letter >= 0x80;
  }

  private static boolean isWordPart(char character) {
    return isWordStart(character) || isDigit(character, 10) || character == '$';
  }
}
