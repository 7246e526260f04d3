package io.pagewise.extensions.hstore;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.InputText;
import java.util.ArrayList;
import java.util.List;

/// Reads `key=>value` pairs.
final class HstoreParser {
  private final String text;
  private int at;

  HstoreParser(String text) {
    this.text = text;
  }

  List<Pairs.Pair> pairs() {
    List<Pairs.Pair> pairs = new ArrayList<>();
    while (peek() != 0) {
      Stoppable.checkAfter(pairs.size());
      if (peek() == '=') {
        throw syntaxError();
      }
      String key = word('=');
      peek();
      expect('=');
      expect('>');
      boolean quoted = peek() == '"';
      String value = word(',');
      pairs.add(new Pairs.Pair(key, !quoted && value.equalsIgnoreCase("null") ? null : value));
      if (peek() != 0) {
        expect(',');
      }
    }
    return pairs;
  }

  /// @param end what ends it beside white space, unless it is quoted
  private String word(char end) {
    boolean quoted = peek() == '"';
    var word = new StringBuilder();
    at += quoted ? 1 : 0;
    while (true) {
      char c = InputText.charAt(text, at);
      if (quoted ? c == '"' : !word.isEmpty() && (c == 0 || c == end || InputText.isSpace(c))) {
        at += quoted ? 1 : 0;
        return word.toString();
      }
      at += c == '\\' ? 1 : 0;
      if (at == text.length()) {
        throw syntaxError();
      }
      word.append(text.charAt(at++));
    }
  }

  private char peek() {
    at = InputText.skipSpaces(text, at);
    return InputText.charAt(text, at);
  }

  private void expect(char wanted) {
    if (InputText.charAt(text, at) != wanted) {
      throw syntaxError();
    }
    at++;
  }

  private PagewiseException syntaxError() {
    return new PagewiseException(
        SqlState.SYNTAX_ERROR,
        at >= text.length()
            ? "syntax error in hstore: unexpected end of string"
            : "syntax error in hstore, near \"%c\" at position %d"
                .formatted(text.codePointAt(at), at));
  }
}
