package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A `tsvector`: distinct words in the order of their bytes.
public record TsVector(List<Lexeme> lexemes) {
  /// The weights by their two bits.
  public static final String WEIGHTS = "DCBA";

  public static final int MAX_PLACE = 16_383;

  private static final int MAX_POSITIONS = 256;
  private static final Pattern POSITION = Pattern.compile("(\\d+)[dD]*([a-cA-C*]?)");

  /// A word, and where in the document it is, if that is known.
  public record Lexeme(String word, List<Position> positions) {}

  public record Position(int place, int weight) {}

  /// Sorts and merges words and their positions. A repeated position keeps its highest weight.
  public static TsVector of(List<Lexeme> lexemes, TextEncoding encoding) {
    Map<String, Map<Integer, Integer>> words = new TreeMap<>(encoding::compareBytes);
    for (Lexeme lexeme : lexemes) {
      Map<Integer, Integer> weights = words.computeIfAbsent(lexeme.word, _ -> new TreeMap<>());
      lexeme.positions.forEach(
          position ->
              weights.merge(Math.min(position.place, MAX_PLACE), position.weight, Math::max));
    }
    List<Lexeme> merged = new ArrayList<>();
    words.forEach(
        (word, weights) ->
            merged.add(
                new Lexeme(
                    word,
                    weights.entrySet().stream()
                        .limit(MAX_POSITIONS)
                        .map(entry -> new Position(entry.getKey(), entry.getValue()))
                        .toList())));
    return new TsVector(merged);
  }

  public static TsVector parse(String text, TextEncoding encoding) {
    List<Lexeme> lexemes = new ArrayList<>();
    int at = InputText.skipSpaces(text, 0);
    while (at < text.length()) {
      Stoppable.checkAfter(lexemes.size());
      StringBuilder word = new StringBuilder();
      at = readWord(text, at, "", word);
      List<Position> positions = new ArrayList<>();
      Matcher position = POSITION.matcher(text);
      while (text.startsWith(positions.isEmpty() ? ":" : ",", at)) {
        if (!position.region(at + 1, text.length()).lookingAt()
            || position.group(1).matches("0+")) {
          throw syntaxError(text);
        }
        Stoppable.checkAfter(positions.size());
        String weight = position.group(2).toUpperCase(Locale.ROOT).replace('*', 'A');
        positions.add(
            new Position((int) Double.parseDouble(position.group(1)), WEIGHTS.indexOf(weight)));
        at = position.end();
      }
      if (word.isEmpty()
          || (!positions.isEmpty() && at < text.length() && !InputText.isSpace(text.charAt(at)))) {
        throw syntaxError(text);
      }
      lexemes.add(new Lexeme(word.toString(), positions));
      at = InputText.skipSpaces(text, at);
    }
    return of(lexemes, encoding);
  }

  /// Reads a word, quoted or not, and returns where it ends.
  ///
  /// @param ends what ends an unquoted one, beside white space and a colon
  static int readWord(String text, int start, String ends, StringBuilder word) {
    boolean quoted = text.charAt(start) == '\'';
    for (int at = quoted ? start + 1 : start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\\' || (quoted && text.startsWith("''", at))) {
        if (++at == text.length()) {
          throw syntaxError(text);
        }
      } else if (quoted
          ? c == '\''
          : InputText.isSpace(c) || ends.indexOf(c) >= 0 || (c == ':' && at > start)) {
        return quoted ? at + 1 : at;
      }
      word.append(text.charAt(at));
    }
    if (quoted) {
      throw syntaxError(text);
    }
    return text.length();
  }

  private static PagewiseException syntaxError(String text) {
    return new PagewiseException(
        SqlState.SYNTAX_ERROR, "syntax error in tsvector: \"%s\"".formatted(text));
  }

  @Override
  public String toString() {
    StringJoiner out = new StringJoiner(" ");
    for (Lexeme lexeme : lexemes) {
      StringJoiner positions = new StringJoiner(",", ":", "").setEmptyValue("");
      lexeme.positions.forEach(
          position ->
              positions.add(
                  position.place
                      + (position.weight == 0
                          ? ""
                          : String.valueOf(WEIGHTS.charAt(position.weight)))));
      out.add(quote(lexeme.word) + positions);
    }
    return out.toString();
  }

  static String quote(String word) {
    return "'" + word.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
