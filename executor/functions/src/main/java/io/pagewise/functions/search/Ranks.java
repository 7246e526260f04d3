package io.pagewise.functions.search;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.TextEncoding;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsVector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// How well a vector matches a query. The mix of single and double precision is PostgreSQL's, and
/// shows in the last digit.
public final class Ranks {
  private static final float[] DEFAULT_WEIGHTS = {0.1f, 0.2f, 0.4f, 1.0f};

  /// The sum of 1 / n² over all n.
  private static final double SERIES_LIMIT = 1.64493406685;

  private static final int FAR = 100;

  // The bits of the last argument, which say what the rank is divided by.
  private static final int LOG_LENGTH = 1;
  private static final int LENGTH = 2;
  private static final int COVER_DISTANCE = 4;
  private static final int WORDS = 8;
  private static final int LOG_WORDS = 16;
  private static final int ITSELF_PLUS_ONE = 32;

  private final float[] weights = DEFAULT_WEIGHTS.clone();
  private final TsVector vector;
  private final TsQuery query;
  private final int scaling;

  /// Takes `([weights,] vector, query [, scaling])`.
  private Ranks(Object[] arguments) {
    int first = arguments[0] instanceof TsVector ? 0 : 1;
    vector = (TsVector) arguments[first];
    query = (TsQuery) arguments[first + 1];
    scaling = arguments[arguments.length - 1] instanceof Long bits ? bits.intValue() : 0;
    if (arguments[0] instanceof ArrayValue given) {
      if (given.dimensions().length != 1 || given.size() < weights.length) {
        throw new PagewiseException(
            SqlState.ARRAY_SUBSCRIPT_ERROR, "array of weight must have one dimension of four");
      }
      double[] values = Arguments.withoutNulls(given).mapToDouble(Double.class::cast).toArray();
      for (int i = 0; i < weights.length; i++) {
        if (values[i] > 1) {
          throw Arguments.invalid("weight out of range");
        }
        weights[i] = values[i] >= 0 ? (float) values[i] : weights[i];
      }
    }
  }

  @Builtin(
      value = {"ts_rank_tt", "ts_rank_ttf", "ts_rank_wtt", "ts_rank_wttf"},
      cost = 100)
  public static float byFrequency(CallContext call, Object[] arguments) {
    return new Ranks(arguments).frequency(call.types().encoding());
  }

  @Builtin(
      value = {"ts_rankcd_tt", "ts_rankcd_ttf", "ts_rankcd_wtt", "ts_rankcd_wttf"},
      cost = 100)
  public static float byCovers(Object[] arguments) {
    return (float) new Ranks(arguments).density();
  }

  private float frequency(TextEncoding encoding) {
    Map<String, List<TsVector.Lexeme>> found = new TreeMap<>(encoding::compareBytes);
    for (TsQuery.Word word : query.words()) {
      found.putIfAbsent(
          word.text(), vector.lexemes().stream().filter(one -> word.matches(one.word())).toList());
    }
    if (found.isEmpty() || vector.lexemes().isEmpty()) {
      return 0;
    }
    boolean together =
        found.size() > 1
            && query instanceof TsQuery.Pair pair
            && pair.operator() != TsQuery.Operator.OR;
    float rank = together ? closeness(found.values()) : presence(found.values());
    for (double divisor : divisors(log2(length() + 1), 1)) {
      rank = (float) (rank / divisor);
    }
    return has(ITSELF_PLUS_ONE) ? rank / (rank + 1) : rank;
  }

  /// The n-th place of a word counts 1 / n², but for its weightiest, which counts in full.
  private float presence(Collection<List<TsVector.Lexeme>> found) {
    float rank = 0;
    for (TsVector.Lexeme lexeme : found.stream().flatMap(List::stream).toList()) {
      float sum = 0;
      float best = -1;
      float bestShare = 0;
      int n = 0;
      for (TsVector.Position position : positions(lexeme)) {
        n++;
        float weight = weights[position.weight()];
        sum += weight / (n * n);
        bestShare = weight > best ? weight / (n * n) : bestShare;
        best = Math.max(best, weight);
      }
      rank = (float) (rank + (best + sum - bestShare) / SERIES_LIMIT);
    }
    return rank / found.size();
  }

  /// Each pair of places of two words is a chance, which falls with their distance.
  private float closeness(Collection<List<TsVector.Lexeme>> found) {
    float rank = -1;
    List<TsVector.Lexeme> earlier = new ArrayList<>();
    for (List<TsVector.Lexeme> lexemes : found) {
      for (TsVector.Lexeme lexeme : lexemes) {
        for (TsVector.Lexeme other : earlier) {
          rank = withPairs(rank, lexeme, other);
        }
      }
      earlier.addAll(lexemes.subList(Math.max(lexemes.size() - 1, 0), lexemes.size()));
    }
    return rank < 0 ? 1e-20f : rank;
  }

  private float withPairs(float before, TsVector.Lexeme lexeme, TsVector.Lexeme other) {
    Stoppable.check();
    boolean placeless = lexeme.positions().isEmpty() || other.positions().isEmpty();
    float rank = before;
    for (TsVector.Position one : positions(lexeme)) {
      for (TsVector.Position two : positions(other)) {
        int distance = Math.abs(one.place() - two.place());
        if (distance > 0 || placeless) {
          float nearness =
              distance == 0 || distance > FAR
                  ? 1e-30f
                  : (float) (1 / (1.005 + 0.05 * Math.exp(distance / 1.5 - 2)));
          float chance =
              (float) Math.sqrt(weights[one.weight()] * weights[two.weight()] * nearness);
          rank = rank < 0 ? chance : (float) (1 - (1.0 - rank) * (1.0 - chance));
        }
      }
    }
    return rank;
  }

  private static List<TsVector.Position> positions(TsVector.Lexeme lexeme) {
    return lexeme.positions().isEmpty()
        ? List.of(new TsVector.Position(TsVector.MAX_PLACE, 0))
        : lexeme.positions();
  }

  private double density() {
    double rank = 0;
    double nearness = 0;
    double lastMiddle = Double.NaN;
    List<List<TsVector.Position>> covers = new Covers(vector, query).all();
    for (List<TsVector.Position> cover : covers) {
      double inverses = 0;
      for (TsVector.Position position : cover) {
        inverses += 1.0 / weights[position.weight()];
      }
      int first = cover.getFirst().place();
      int last = cover.getLast().place();
      int others = last - first - (cover.size() - 1);
      rank += cover.size() / inverses / (1 + (others < 0 ? (cover.size() - 1) / 2 : others));
      double middle = (first + last) / 2.0;
      nearness += middle > lastMiddle ? 1 / (middle - lastMiddle) : 0;
      lastMiddle = middle;
    }
    if (covers.isEmpty()) {
      return 0;
    }
    for (double divisor :
        divisors(Math.log(length() + 1), nearness > 0 ? covers.size() / nearness : 1)) {
      rank /= divisor;
    }
    return has(ITSELF_PLUS_ONE) ? rank / (rank + 1) : rank;
  }

  private double[] divisors(double logLength, double coverDistance) {
    int words = vector.lexemes().size();
    return new double[] {
      has(LOG_LENGTH) ? logLength : 1,
      has(LENGTH) ? length() : 1,
      has(COVER_DISTANCE) ? coverDistance : 1,
      has(WORDS) ? words : 1,
      has(LOG_WORDS) ? log2(words + 1) : 1
    };
  }

  private int length() {
    return vector.lexemes().stream().mapToInt(lexeme -> positions(lexeme).size()).sum();
  }

  private boolean has(int bit) {
    return (scaling & bit) != 0;
  }

  private static double log2(int number) {
    return Math.log(number) / Math.log(2);
  }
}
