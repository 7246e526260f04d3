package io.pagewise.functions.search;

import io.pagewise.types.value.Depth;
import io.pagewise.types.value.QueryPiece;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsQueryParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads what people type into a search box: words, quoted phrases, `or` and `-`. It never fails.
final class WebQuery {
  private static final String SIGNS = Pattern.quote(TsQueryParser.OPERATOR_SIGNS);
  private static final Pattern FILLER = Pattern.compile("[\\s" + SIGNS + "]*+");
  private static final Pattern OPERAND =
      Pattern.compile("(?s)\"([^\"]*+)\"?|(.[^\\s\":" + SIGNS + "]*+)");
  private static final Pattern OR = Pattern.compile("(?is)or(?=[^\\p{L}\\d_-]\\s*+\\S)");

  private final String text;
  private final SearchConfiguration configuration;
  private int at;

  WebQuery(String text, SearchConfiguration configuration) {
    this.text = text;
    this.configuration = configuration;
  }

  TsQuery read() {
    QueryPiece earlier = QueryPiece.STOP_WORD;
    QueryPiece required = operand();
    while (hasMore()) {
      if (take(OR) != null) {
        earlier = earlier.join(TsQuery.Operator.OR, 0, required);
        required = operand();
      } else {
        required = required.join(TsQuery.Operator.AND, 0, operand());
      }
    }
    return earlier.join(TsQuery.Operator.OR, 0, required).query();
  }

  private QueryPiece operand() {
    int negations = 0;
    for (; hasMore() && text.charAt(at) == '-'; at++) {
      negations = Depth.below(negations);
    }
    Matcher found = take(OPERAND);
    if (found == null) {
      return QueryPiece.STOP_WORD;
    }
    var written = new TsQuery.Word(found.group(found.group(1) != null ? 1 : 2), 0, false);
    QueryPiece piece = configuration.query(written, TsQuery.Operator.PHRASE);
    for (int i = 0; i < negations; i++) {
      piece = piece.negated();
    }
    return piece;
  }

  private boolean hasMore() {
    take(FILLER);
    return at < text.length();
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }
}
