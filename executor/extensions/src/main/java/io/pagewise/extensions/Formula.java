package io.pagewise.extensions;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.function.Predicate;

/// Terms joined by `!`, `&` and `|`, as in `ltxtquery` and `query_int`.
public sealed interface Formula<T> {
  record Term<T>(T value) implements Formula<T> {}

  record Negation<T>(Formula<T> operand) implements Formula<T> {}

  /// @param operator `&` or `|`
  record Junction<T>(char operator, Formula<T> left, Formula<T> right) implements Formula<T> {}

  /// A stored operator has 16 bits for how many items away its left operand is.
  static void checkDistance(String type, int items, int most) {
    if (items > most) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a right operand in a %s must have fewer than %d terms and operators"
              .formatted(type, most));
    }
  }

  default boolean holds(Predicate<T> test) {
    return switch (this) {
      case Term<T> term -> test.test(term.value);
      case Negation<T> not -> !not.operand.holds(test);
      case Junction<T> both when both.operator == '&' ->
          both.left.holds(test) && both.right.holds(test);
      case Junction<T> either -> either.left.holds(test) || either.right.holds(test);
    };
  }

  default String format() {
    return switch (this) {
      case Term<T> term -> String.valueOf(term.value);
      case Negation<T> not -> "!" + not.operand.format(!(not.operand instanceof Term));
      case Junction<T> both ->
          both.left.format(both.left.isEither())
              + (" " + both.operator + " ")
              + both.right.format(both.right.isEither());
    };
  }

  private boolean isEither() {
    return this instanceof Junction<T> junction && junction.operator == '|';
  }

  private String format(boolean grouped) {
    return grouped ? "( " + format() + " )" : format();
  }
}
