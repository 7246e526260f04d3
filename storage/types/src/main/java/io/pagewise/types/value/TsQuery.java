package io.pagewise.types.value;

import java.util.ArrayList;
import java.util.List;

/// A `tsquery`. Only a whole query can be [Empty].
public sealed interface TsQuery {
  int MAX_DISTANCE = 16_384;

  /// In the order of their stored codes, from 1.
  enum Operator {
    NOT(4),
    AND(2),
    OR(1),
    PHRASE(3);

    private final int precedence;

    Operator(int precedence) {
      this.precedence = precedence;
    }
  }

  record Empty() implements TsQuery {}

  /// @param weights a bit for each of [TsVector#WEIGHTS] that it asks for, or 0 for any
  record Word(String text, int weights, boolean prefix) implements TsQuery {
    public boolean matches(String lexeme) {
      return prefix ? lexeme.startsWith(text) : lexeme.equals(text);
    }

    public boolean allows(int weight) {
      return weights == 0 || (weights >> weight & 1) != 0;
    }
  }

  record Not(TsQuery operand) implements TsQuery {}

  /// @param distance that of a phrase, or else 0
  record Pair(Operator operator, int distance, TsQuery left, TsQuery right) implements TsQuery {}

  /// Its words and operators in their stored order: an operator, its right side, then its left.
  default List<TsQuery> parts() {
    List<TsQuery> parts = new ArrayList<>();
    collect(parts, 0);
    return parts;
  }

  private void collect(List<TsQuery> parts, int depth) {
    if (this instanceof Empty) {
      return;
    }
    parts.add(this);
    if (this instanceof Not not) {
      not.operand.collect(parts, Depth.below(depth));
    } else if (this instanceof Pair pair) {
      pair.right.collect(parts, Depth.below(depth));
      pair.left.collect(parts, depth + 1);
    }
  }

  default List<Word> words() {
    return parts().stream().filter(Word.class::isInstance).map(Word.class::cast).toList();
  }

  /// A query without `!` that all its matches match too, or [Empty] if there is none.
  default TsQuery withoutNegations() {
    if (!(this instanceof Pair pair)) {
      return this instanceof Not ? new Empty() : this;
    }
    TsQuery left = pair.left.withoutNegations();
    TsQuery right = pair.right.withoutNegations();
    if (left instanceof Empty || right instanceof Empty) {
      return pair.operator == Operator.OR ? new Empty() : left instanceof Empty ? right : left;
    }
    return new Pair(pair.operator, pair.distance, left, right);
  }

  default String format() {
    return format(0, 0);
  }

  /// @param least the precedence below which it needs parentheses
  private String format(int least, int depth) {
    return switch (this) {
      case Empty _ -> "";
      case Word word -> {
        var marks = new StringBuilder(word.prefix ? "*" : "");
        for (int weight = 3; weight >= 0 && word.weights != 0; weight--) {
          marks.append(word.allows(weight) ? TsVector.WEIGHTS.charAt(weight) : "");
        }
        yield TsVector.quote(word.text) + (marks.isEmpty() ? "" : ":" + marks);
      }
      case Not not -> "!" + not.operand.format(Operator.NOT.precedence, Depth.below(depth));
      case Pair(Operator operator, int distance, TsQuery left, TsQuery right) -> {
        boolean phrase = operator == Operator.PHRASE;
        String sign =
            phrase
                ? "<" + (distance == 1 ? "-" : distance) + ">"
                : operator == Operator.AND ? "&" : "|";
        String text =
            left.format(operator.precedence, Depth.below(depth))
                + (" " + sign + " ")
                + right.format(operator.precedence + (phrase ? 1 : 0), depth + 1);
        yield operator.precedence < least ? "( " + text + " )" : text;
      }
    };
  }
}
