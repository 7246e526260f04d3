package io.pagewise.functions.search;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsVector;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Where the words of a query are in some text, from which follows whether the query matches it.
interface Occurrences {
  /// Null if the word is there, but its places are not known.
  @Nullable BitSet places(TsQuery.Word word);

  default boolean satisfy(TsQuery query) {
    return switch (query) {
      case TsQuery.Empty _ -> false;
      case TsQuery.Word word -> {
        BitSet places = places(word);
        yield places == null || !places.isEmpty();
      }
      case TsQuery.Not not -> !satisfy(not.operand());
      case TsQuery.Pair pair when pair.operator() == TsQuery.Operator.AND ->
          satisfy(pair.left()) && satisfy(pair.right());
      case TsQuery.Pair pair when pair.operator() == TsQuery.Operator.OR ->
          satisfy(pair.left()) || satisfy(pair.right());
      case TsQuery.Pair phrase -> Optional.ofNullable(hits(phrase)).filter(Hits::any).isPresent();
    };
  }

  /// Inside a phrase, every operator is about places. Null if they cannot be told.
  default @Nullable Hits hits(TsQuery query) {
    return switch (query) {
      case TsQuery.Empty _ -> Hits.NONE;
      case TsQuery.Word word -> Optional.ofNullable(places(word)).map(Hits::at).orElse(null);
      case TsQuery.Not not -> Optional.ofNullable(hits(not.operand())).map(Hits::not).orElse(null);
      case TsQuery.Pair pair -> combine(pair, hits(pair.left()), hits(pair.right()));
    };
  }

  private static @Nullable Hits combine(
      TsQuery.Pair pair, @Nullable Hits left, @Nullable Hits right) {
    Stoppable.check();
    boolean leftFails = left != null && !left.any();
    boolean rightFails = right != null && !right.any();
    boolean either = pair.operator() == TsQuery.Operator.OR;
    if (either ? leftFails && rightFails : leftFails || rightFails) {
      return Hits.NONE;
    }
    if (left == null || right == null) {
      return null;
    }
    if (leftFails || rightFails) {
      return leftFails ? right : left;
    }
    if (pair.operator() == TsQuery.Operator.PHRASE) {
      return left.extended(pair.distance() + right.width()).and(right);
    }
    int width = Math.max(left.width(), right.width());
    Hits one = left.extended(width - left.width());
    Hits other = right.extended(width - right.width());
    return either ? one.or(other) : one.and(other);
  }

  static Occurrences in(TsVector vector) {
    return word -> {
      var places = new BitSet();
      for (TsVector.Lexeme lexeme : vector.lexemes()) {
        if (word.matches(lexeme.word())) {
          if (lexeme.positions().isEmpty()) {
            return null;
          }
          for (TsVector.Position position : lexeme.positions()) {
            if (word.allows(position.weight())) {
              places.set(position.place());
            }
          }
        }
      }
      return places;
    };
  }
}
