package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the syntax of `tsquery`.
public final class TsQueryParser {
  public static final String OPERATOR_SIGNS = "!&|()<";
  private static final Pattern MARKS = Pattern.compile(":([a-dA-D*]*)");
  private static final Pattern PHRASE = Pattern.compile("<(?:-|(\\d+))>");

  private final String text;
  private final Function<TsQuery.Word, QueryPiece> meaning;
  private int at;

  private TsQueryParser(String text, Function<TsQuery.Word, QueryPiece> meaning) {
    this.text = text;
    this.meaning = meaning;
  }

  /// @param meaning what stands in for each word
  public static TsQuery parse(
      String text, Function<TsQuery.Word, QueryPiece> meaning, Consumer<PagewiseException> client) {
    var parser = new TsQueryParser(text, meaning);
    if (parser.peek() == 0) {
      return noteIfEmpty(new TsQuery.Empty(), client);
    }
    TsQuery query = parser.alternatives(0).query();
    parser.require(parser.peek() == 0);
    return noteIfEmpty(query, client);
  }

  public static TsQuery noteIfEmpty(TsQuery query, Consumer<PagewiseException> client) {
    if (query instanceof TsQuery.Empty) {
      client.accept(
          new PagewiseException(
              SqlState.SUCCESSFUL_COMPLETION,
              "text-search query contains only stop words or doesn't contain lexemes, ignored"));
    }
    return query;
  }

  public static int checkedDistance(double distance) {
    if (distance < 0 || distance > TsQuery.MAX_DISTANCE) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE,
          "distance in phrase operator must be an integer value between zero and "
              + TsQuery.MAX_DISTANCE
              + " inclusive");
    }
    return (int) distance;
  }

  private QueryPiece alternatives(int depth) {
    QueryPiece piece = requirements(depth);
    while (accept('|')) {
      piece = piece.join(TsQuery.Operator.OR, 0, requirements(depth));
    }
    return piece;
  }

  private QueryPiece requirements(int depth) {
    QueryPiece piece = phrase(depth);
    while (accept('&')) {
      piece = piece.join(TsQuery.Operator.AND, 0, phrase(depth));
    }
    return piece;
  }

  private QueryPiece phrase(int depth) {
    QueryPiece piece = operand(depth);
    while (peek() == '<') {
      Matcher sign = PHRASE.matcher(text).region(at, text.length());
      require(sign.lookingAt());
      at = sign.end();
      int distance = sign.group(1) == null ? 1 : checkedDistance(Double.parseDouble(sign.group(1)));
      piece = piece.join(TsQuery.Operator.PHRASE, distance, operand(depth));
    }
    return piece;
  }

  private QueryPiece operand(int depth) {
    Stoppable.check();
    if (accept('!')) {
      return operand(Depth.below(depth)).negated();
    }
    if (accept('(')) {
      QueryPiece inner = alternatives(Depth.below(depth));
      require(accept(')'));
      return inner;
    }
    require(peek() != 0 && peek() != ':');
    var word = new StringBuilder();
    at = TsVector.readWord(text, at, OPERATOR_SIGNS, word);
    require(!word.isEmpty());
    Matcher found = MARKS.matcher(text).region(at, text.length());
    String marks = found.lookingAt() ? found.group().toUpperCase(Locale.ROOT) : "";
    at += marks.length();
    int weights = 0;
    for (int weight = 0; weight < TsVector.WEIGHTS.length(); weight++) {
      weights |= marks.indexOf(TsVector.WEIGHTS.charAt(weight)) < 0 ? 0 : 1 << weight;
    }
    return meaning.apply(new TsQuery.Word(word.toString(), weights, marks.contains("*")));
  }

  private char peek() {
    at = InputText.skipSpaces(text, at);
    return InputText.charAt(text, at);
  }

  private boolean accept(char sign) {
    boolean found = peek() == sign;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "syntax error in tsquery: \"" + text + "\"");
    }
  }
}
