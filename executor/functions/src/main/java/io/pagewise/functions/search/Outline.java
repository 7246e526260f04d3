package io.pagewise.functions.search;

import io.pagewise.types.codec.Types;
import io.pagewise.types.collation.CharacterClass;
import io.pagewise.types.collation.Collation;
import io.pagewise.types.value.InputText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A text with each character beyond ASCII replaced by one that stands for its class, so that plain
/// patterns can find its tokens.
final class Outline {
  static final String LETTER = "\u00e4";
  static final String MARK = "\u00b4";
  private static final char OTHER = '\u00a7';

  private final String shape;
  private final Map<Pattern, Matcher> matchers = new HashMap<>();

  Outline(String text, Types types) {
    Collation rules = types.collations().characterTypes();
    boolean allAreLetters = rules.asciiCase() && types.encoding().isUtf8();
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; ) {
      int c = text.codePointAt(i);
      int end = i + Character.charCount(c);
      if (c > Byte.MAX_VALUE) {
        Arrays.fill(chars, i, end, allAreLetters ? LETTER.charAt(0) : classOf(c, rules));
      }
      i = end;
    }
    shape = new String(chars);
  }

  private static char classOf(int c, Collation rules) {
    if (rules.is(CharacterClass.ALPHA, c)) {
      return LETTER.charAt(0);
    }
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.FORMAT ->
          c == '\u00ad' ? OTHER : MARK.charAt(0);
      default -> rules.is(CharacterClass.SPACE, c) ? ' ' : OTHER;
    };
  }

  int length() {
    return shape.length();
  }

  /// 0 past the end.
  char at(int index) {
    return InputText.charAt(shape, index);
  }

  /// Where a pattern that starts at `start` ends, or -1.
  int end(Pattern pattern, int start) {
    if (start < 0 || start > shape.length()) {
      return -1;
    }
    Matcher matcher = matchers.computeIfAbsent(pattern, _ -> pattern.matcher(shape));
    return matcher.region(start, shape.length()).lookingAt() ? matcher.end() : -1;
  }

  /// Picks by what a range holds: any digit, or else anything beyond ASCII.
  TokenKind kindOf(int start, int end, TokenKind ascii, TokenKind letters, TokenKind withDigits) {
    TokenKind kind = ascii;
    for (int i = start; i < end; i++) {
      if (InputText.isDigit(at(i))) {
        return withDigits;
      }
      kind = at(i) > Byte.MAX_VALUE ? letters : kind;
    }
    return kind;
  }
}
