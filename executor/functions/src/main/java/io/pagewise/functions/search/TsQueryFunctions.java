package io.pagewise.functions.search;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.value.QueryPiece;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsQueryParser;
import io.pagewise.types.value.TsVector;
import java.util.Set;
import java.util.stream.Collectors;

/// Matches queries, and makes one from others.
public final class TsQueryFunctions {
  private TsQueryFunctions() {}

  @Builtin(
      value = "ts_match_vq",
      traits = {Trait.TOTAL, Trait.HOLDS_WORDS},
      cost = 50)
  public static boolean matches(TsVector vector, TsQuery query) {
    return Occurrences.in(vector).satisfy(query);
  }

  @Builtin(
      value = "ts_match_qv",
      traits = {Trait.TOTAL, Trait.HOLDS_WORDS},
      cost = 50)
  public static boolean isMatched(TsQuery query, TsVector vector) {
    return matches(vector, query);
  }

  @Builtin("tsquery_and")
  public static TsQuery and(TsQuery left, TsQuery right) {
    return join(TsQuery.Operator.AND, 0, left, right);
  }

  @Builtin("tsquery_or")
  public static TsQuery or(TsQuery left, TsQuery right) {
    return join(TsQuery.Operator.OR, 0, left, right);
  }

  @Builtin("tsquery_phrase")
  public static TsQuery phrase(TsQuery left, TsQuery right) {
    return phraseOver(left, right, 1);
  }

  @Builtin("tsquery_phrase_distance")
  public static TsQuery phraseOver(TsQuery left, TsQuery right, int distance) {
    return join(TsQuery.Operator.PHRASE, TsQueryParser.checkedDistance(distance), left, right);
  }

  private static TsQuery join(
      TsQuery.Operator operator, int distance, TsQuery left, TsQuery right) {
    return QueryPiece.of(left).join(operator, distance, QueryPiece.of(right)).query();
  }

  @Builtin("tsquery_not")
  public static TsQuery not(TsQuery query) {
    return QueryPiece.of(query).negated().query();
  }

  @Builtin("tsquery_numnode")
  public static int size(TsQuery query) {
    return query.parts().size();
  }

  @Builtin("tsq_mcontains")
  public static boolean contains(TsQuery whole, TsQuery part) {
    return texts(whole).containsAll(texts(part));
  }

  @Builtin("tsq_mcontained")
  public static boolean isContained(TsQuery part, TsQuery whole) {
    return contains(whole, part);
  }

  private static Set<String> texts(TsQuery query) {
    return query.words().stream().map(TsQuery.Word::text).collect(Collectors.toSet());
  }

  @Builtin("tsquerytree")
  public static String searchablePart(TsQuery query) {
    TsQuery kept = query.withoutNegations();
    return kept instanceof TsQuery.Empty && !(query instanceof TsQuery.Empty) ? "T" : kept.format();
  }
}
