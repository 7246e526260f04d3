package io.pagewise.extensions;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Depth;
import io.pagewise.types.value.InputText;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads a [Formula].
public final class FormulaParser<T> {
  private final String text;
  private final Matcher term;
  private final Function<MatchResult, T> value;
  private int at;

  private FormulaParser(String text, Pattern term, Function<MatchResult, T> value) {
    this.text = text;
    this.term = term.matcher(text);
    this.value = value;
  }

  public static <T> Formula<T> parse(String text, Pattern term, Function<MatchResult, T> value) {
    var parser = new FormulaParser<>(text, term, value);
    Formula<T> formula = parser.junction('|', 0);
    parser.require(InputText.skipSpaces(text, parser.at) == text.length());
    return formula;
  }

  private Formula<T> junction(char operator, int outer) {
    Formula<T> formula = null;
    int depth = outer;
    do {
      depth = Depth.below(depth);
      Formula<T> next = operator == '|' ? junction('&', depth) : operand(depth);
      formula = formula == null ? next : new Formula.Junction<>(operator, formula, next);
    } while (accept(operator));
    return formula;
  }

  private Formula<T> operand(int depth) {
    if (accept('!')) {
      return new Formula.Negation<>(operand(Depth.below(depth)));
    }
    if (accept('(')) {
      Formula<T> inner = junction('|', depth);
      require(accept(')'));
      return inner;
    }
    require(term.region(at, text.length()).lookingAt());
    at = term.end();
    return new Formula.Term<>(value.apply(term));
  }

  private boolean accept(char wanted) {
    at = InputText.skipSpaces(text, at);
    boolean found = InputText.charAt(text, at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, "syntax error")
          .withDetail("At character %d of \"%s\".".formatted(at + 1, text));
    }
  }
}
