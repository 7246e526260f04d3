package io.pagewise.functions.search;

import io.pagewise.types.codec.Types;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.InputText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// The default parser of text search. Where several kinds of token could start, the first that is
/// tried here counts, not the longest.
final class Tokenizer {
  private static final String LETTER = "A-Za-z" + Outline.LETTER;
  private static final String REST = "[" + LETTER + Outline.MARK + "\\d]*+";
  private static final Pattern RUN = Pattern.compile(REST);
  private static final Pattern PART =
      Pattern.compile("(?:[" + LETTER + "]|\\d++[" + LETTER + Outline.MARK + "])" + REST);
  private static final Pattern HYPHEN = Pattern.compile("-(?=[" + LETTER + Outline.MARK + "\\d])");
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d++");
  private static final Pattern FRACTION = Pattern.compile("\\.\\d++");
  private static final Pattern PROTOCOL = Pattern.compile("[A-Za-z]++://");
  private static final Pattern URL_PATH = Pattern.compile("/[!-~&&[^\"<>\\\\^`{|}]]++");
  private static final Pattern BLANK = Pattern.compile("(?s).[^" + LETTER + "\\d<+&/-]*+");
  private static final Pattern SCRIPT = Pattern.compile("(?s).[^<]*+");
  private static final String XML_NAME = "[" + LETTER + "\\d:_.-]*+";
  private static final Pattern ENTITY =
      Pattern.compile("&(?:[A-Za-z:_]" + XML_NAME + "|#\\d++|#[xX]\\p{XDigit}++);");
  private static final String ATTRIBUTES =
      "(?:[\\w\\s=#/:.&?%~-]++|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")*+>";
  private static final Pattern TAG =
      Pattern.compile(
          "(?s)<(?:(?:/[A-Za-z]|[A-Za-z:_])%s(?:/?>|\\s%s)|(?:\\?x|![Dd])%2$s|!--.*?-->)"
              .formatted(XML_NAME, ATTRIBUTES));
  private static final Pattern SCRIPT_TAG = Pattern.compile("(?i)</?(?:script|style)[\\s>]");

  private final String text;
  private final Outline outline;
  private final Addresses addresses;
  private final List<TextToken> tokens = new ArrayList<>();
  private int at;
  private boolean inScript;

  private Tokenizer(String text, Types types) {
    this.text = text;
    outline = new Outline(text, types);
    addresses = new Addresses(outline);
  }

  static List<TextToken> tokens(String text, Types types) {
    var tokenizer = new Tokenizer(text, types);
    while (tokenizer.at < text.length()) {
      Stoppable.checkAfter(tokenizer.tokens.size());
      if (!tokenizer.next()) {
        tokenizer.take(TokenKind.BLANK, tokenizer.inScript ? SCRIPT : BLANK);
      }
    }
    return tokenizer.tokens;
  }

  private boolean next() {
    char first = outline.at(at);
    if (first == '<') {
      inScript = outline.end(SCRIPT_TAG, at) >= 0 ? outline.at(at + 1) != '/' : inScript;
      return take(TokenKind.TAG, TAG);
    }
    return !inScript
        && switch (first) {
          case '&' -> take(TokenKind.ENTITY, ENTITY);
          case '/', '.', '~' -> take(TokenKind.FILE, addresses.file(at, false));
          case '-', '+' -> signed();
          default ->
              InputText.isDigit(first)
                  ? unsigned()
                  : (InputText.isLetter(first) || first == Outline.LETTER.charAt(0)) && word();
        };
  }

  /// The sign of a version number is a blank.
  private boolean signed() {
    int whole = outline.end(INTEGER, at);
    int fraction = outline.end(FRACTION, whole);
    return outline.end(FRACTION, fraction) >= 0
        ? take(TokenKind.BLANK, at + 1)
        : take(TokenKind.SFLOAT, Addresses.SCIENTIFIC)
            || take(TokenKind.FLOAT, fraction)
            || take(TokenKind.INT, whole);
  }

  private boolean unsigned() {
    int whole = outline.end(INTEGER, at);
    int fraction = outline.end(FRACTION, whole);
    int version = -1;
    for (int end = outline.end(FRACTION, fraction); end >= 0; end = outline.end(FRACTION, end)) {
      version = end;
    }
    return (fraction < 0 && take(TokenKind.SFLOAT, Addresses.SCIENTIFIC))
        || address()
        || take(TokenKind.VERSION, version)
        || take(TokenKind.SFLOAT, Addresses.SCIENTIFIC)
        || take(TokenKind.FLOAT, fraction)
        || (outline.end(RUN, at) > whole && word())
        || (outline.at(whole) == '/' && take(TokenKind.FILE, addresses.file(whole, true)))
        || take(TokenKind.UINT, whole);
  }

  private boolean word() {
    int end = outline.end(RUN, at);
    TokenKind kind =
        outline.kindOf(at, end, TokenKind.ASCIIWORD, TokenKind.WORD, TokenKind.NUMWORD);
    if (".-_@:/".indexOf(outline.at(end)) < 0) {
      return take(kind, end);
    }
    return address()
        || take(TokenKind.PROTOCOL, PROTOCOL)
        || (kind != TokenKind.WORD
            && (take(TokenKind.EMAIL, addresses.domain(end))
                || take(TokenKind.FILE, addresses.file(end, true))))
        || hyphenated(end)
        || take(kind, end);
  }

  private boolean address() {
    if (take(TokenKind.EMAIL, addresses.mail(at))) {
      return true;
    }
    int host = addresses.host(at);
    int path = outline.end(URL_PATH, host);
    if (path >= 0) {
      tokens.add(new TextToken(TokenKind.URL, text.substring(at, path)));
    }
    return take(TokenKind.HOST, host) && (path < 0 || take(TokenKind.URL_PATH, path));
  }

  private boolean hyphenated(int firstEnd) {
    int end = firstEnd;
    while (outline.at(end) == '-' && outline.end(PART, end + 1) >= 0) {
      end = outline.end(PART, end + 1);
    }
    if (end == firstEnd) {
      return false;
    }
    TokenKind kind =
        outline.kindOf(at, end, TokenKind.ASCIIHWORD, TokenKind.HWORD, TokenKind.NUMHWORD);
    tokens.add(new TextToken(kind, text.substring(at, end)));
    do {
      int part = outline.end(PART, at);
      take(
          outline.kindOf(
              at, part, TokenKind.HWORD_ASCIIPART, TokenKind.HWORD_PART, TokenKind.HWORD_NUMPART),
          part);
    } while (take(TokenKind.BLANK, HYPHEN));
    return true;
  }

  private boolean take(TokenKind kind, Pattern pattern) {
    return take(kind, outline.end(pattern, at));
  }

  /// Makes a token of the text up to `end`, unless that is -1.
  private boolean take(TokenKind kind, int end) {
    if (end >= 0) {
      tokens.add(new TextToken(kind, text.substring(at, end)));
      at = end;
    }
    return end >= 0;
  }
}
