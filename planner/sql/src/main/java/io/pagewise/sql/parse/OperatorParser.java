package io.pagewise.sql.parse;

import io.pagewise.engine.plan.Expr.SubqueryKind;
import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.Expression.Call;
import io.pagewise.sql.syntax.Expression.Literal;
import io.pagewise.sql.syntax.Expression.LiteralKind;
import io.pagewise.sql.syntax.QueryExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Operators, by precedence climbing.
final class OperatorParser {
  /// From the loosest to the tightest.
  private enum Level {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    PATTERN,
    OTHER,
    SUM,
    PRODUCT,
    POWER,
    ZONE,
    COLLATE,
    SIGN,
    CAST
  }

  private static final Set<String> PATTERN_WORDS = Keywords.words("between in like ilike similar");
  private static final Set<String> QUANTIFIERS = Keywords.words("any some all");
  private static final Set<String> SYMBOLS = Keywords.words("+ - * / % ^ < > = <= >= <>");
  private static final Set<String> AFTER_LABEL = Keywords.words(", from ;");
  static final Set<String> NORMAL_FORMS = Keywords.words("nfc nfd nfkc nfkd");

  private final Grammar grammar;
  private final Tokens tokens;

  OperatorParser(Grammar grammar, Tokens tokens) {
    this.grammar = grammar;
    this.tokens = tokens;
  }

  Expression expression() {
    return above(Level.NONE, false);
  }

  /// An expression without the operators that are words, for places where AND or IN comes next.
  Expression restricted() {
    return above(Level.NONE, true);
  }

  private Expression above(Level floor, boolean restricted) {
    tokens.enter();
    Expression left = prefixed(restricted);
    for (Level level = levelAhead(restricted);
        level.compareTo(floor) > 0;
        level = levelAhead(restricted)) {
      left = extend(left, level, restricted);
    }
    tokens.leave();
    return left;
  }

  private Expression prefixed(boolean restricted) {
    int position = tokens.position();
    if (!restricted && tokens.accept("not")) {
      return new Expression.Not(above(Level.NOT, false), position);
    }
    if (tokens.at("-") || tokens.at("+")) {
      String sign = tokens.next().text();
      Expression operand = above(Level.SIGN, restricted);
      // Folding the sign in lets the least integer be written.
      if (sign.equals("-")
          && operand instanceof Literal(var kind, var text, _)
          && kind == LiteralKind.NUMBER) {
        return new Literal(kind, text.startsWith("-") ? text.substring(1) : "-" + text, position);
      }
      return new Expression.Operation(List.of(sign), null, operand, position);
    }
    if (tokens.at(Kind.OPERATOR) || tokens.at("operator", "(")) {
      return new Expression.Operation(operator(), null, above(Level.OTHER, restricted), position);
    }
    return grammar.primaries.primary();
  }

  private Level levelAhead(boolean restricted) {
    Token token = tokens.peek();
    return switch (token.kind()) {
      case OPERATOR -> Level.OTHER;
      case SYMBOL ->
          switch (token.text()) {
            case "<", ">", "=", "<=", ">=", "<>" -> Level.COMPARISON;
            case "+", "-" -> Level.SUM;
            case "*", "/", "%" -> Level.PRODUCT;
            case "^" -> Level.POWER;
            case "::" -> Level.CAST;
            default -> Level.NONE;
          };
      case WORD -> {
        if (tokens.at("operator", "(")) {
          yield Level.OTHER;
        }
        yield restricted ? Level.NONE : wordLevel(token.text(), tokens.peek(1));
      }
      default -> Level.NONE;
    };
  }

  private static Level wordLevel(String word, Token next) {
    if (word.equals("isnull") || word.equals("notnull")) {
      return Level.IS;
    }
    if (next.isAny(AFTER_LABEL) || next.kind() == Token.Kind.END) {
      return Level.NONE;
    }
    return switch (word) {
      case "or" -> Level.OR;
      case "and" -> Level.AND;
      case "is" -> Level.IS;
      case "between", "in", "like", "ilike" -> Level.PATTERN;
      case "similar" -> next.is("to") ? Level.PATTERN : Level.NONE;
      case "not" -> next.isAny(PATTERN_WORDS) ? Level.PATTERN : Level.NONE;
      case "at" -> next.is("time") || next.is("local") ? Level.ZONE : Level.NONE;
      case "collate" -> Level.COLLATE;
      default -> Level.NONE;
    };
  }

  private Expression extend(Expression left, Level level, boolean restricted) {
    int position = tokens.position();
    return switch (level) {
      case OR, AND -> {
        var terms = new ArrayList<>(List.of(left));
        while (levelAhead(false) == level) {
          tokens.next();
          terms.add(above(level, false));
        }
        yield new Expression.Logical(level == Level.AND, terms, position);
      }
      case IS -> test(left, position);
      case PATTERN -> pattern(left, position);
      case ZONE -> {
        tokens.next();
        if (tokens.accept("local")) {
          yield Call.builtin("timezone", position, left);
        }
        tokens.expect("time", "zone");
        yield Call.builtin("timezone", position, above(level, false), left);
      }
      case COLLATE -> {
        tokens.next();
        yield new Expression.Collate(left, tokens.qualifiedName(), position);
      }
      case CAST -> {
        tokens.next();
        yield new Expression.Cast(left, grammar.types.type(), position);
      }
      default -> {
        List<String> operator = operator();
        yield tokens.peek().isAny(QUANTIFIERS)
            ? quantified(operator, left, position)
            : new Expression.Operation(operator, left, operand(level, restricted), position);
      }
    };
  }

  /// The right side of an operator. Comparisons and their kin do not chain.
  private Expression operand(Level level, boolean restricted) {
    Expression right = above(level, restricted);
    if (level.compareTo(Level.PATTERN) <= 0 && levelAhead(restricted) == level) {
      throw tokens.unexpected();
    }
    return right;
  }

  /// An operator's name, or `OPERATOR(schema.name)`.
  List<String> operator() {
    var name = new ArrayList<String>();
    boolean wrapped = tokens.accept("operator", "(");
    while (wrapped && Keywords.namesColumn(tokens.peek())) {
      name.add(tokens.name());
      tokens.expect(".");
    }
    if (!tokens.at(Kind.OPERATOR) && !tokens.peek().isAny(SYMBOLS)) {
      throw tokens.unexpected();
    }
    name.add(tokens.next().text());
    if (wrapped) {
      tokens.expect(")");
    }
    return name;
  }

  private Expression quantified(List<String> operator, Expression left, int position) {
    boolean all = tokens.next().is("all");
    if (grammar.queries.atParenthesizedQuery()) {
      SubqueryKind kind = all ? SubqueryKind.ALL : SubqueryKind.ANY;
      return new Expression.Subquery(
          kind, left, operator, grammar.queries.parenthesized(), position);
    }
    return new Expression.Quantified(
        operator, left, tokens.parenthesized(this::expression), all, position);
  }

  private Expression test(Expression input, int position) {
    Token word = tokens.next();
    if (!word.is("is")) {
      return new Expression.NullTest(input, word.is("notnull"), position);
    }
    boolean negated = tokens.accept("not");
    if (tokens.peek().isAny(NORMAL_FORMS) || tokens.at("normalized")) {
      Expression form = tokens.at("normalized") ? null : normalForm();
      tokens.expect("normalized");
      return negate(
          form == null
              ? Call.builtin("is_normalized", position, input)
              : Call.builtin("is_normalized", position, input, form),
          negated);
    }
    String test = tokens.oneOf("null", "true", "false", "unknown", "distinct", "document", "json");
    return switch (test) {
      case "null" -> new Expression.NullTest(input, negated, position);
      case "true", "false" ->
          new Expression.BooleanTest(input, test.equals("true"), negated, position);
      case "unknown" -> new Expression.BooleanTest(input, null, negated, position);
      case "distinct" -> {
        tokens.expect("from");
        yield new Expression.Distinct(input, operand(Level.IS, false), negated, position);
      }
      case "json" -> negate(new JsonSyntaxParser(grammar).predicate(input, position), negated);
      default -> negate(new Expression.Xml("is_document", List.of(input), null, position), negated);
    };
  }

  Expression normalForm() {
    if (!tokens.peek().isAny(NORMAL_FORMS)) {
      throw tokens.unexpected();
    }
    Token form = tokens.next();
    return new Literal(LiteralKind.STRING, form.text().toUpperCase(Locale.ROOT), form.position());
  }

  private Expression pattern(Expression input, int position) {
    boolean negated = tokens.accept("not");
    String word = tokens.next().text();
    return switch (word) {
      case "between" -> {
        boolean symmetric = !tokens.accept("asymmetric") && tokens.accept("symmetric");
        Expression low = restricted();
        tokens.expect("and");
        Expression high = operand(Level.PATTERN, false);
        yield new Expression.Between(input, low, high, negated, symmetric, position);
      }
      case "in" -> {
        if (grammar.queries.atParenthesizedQuery()) {
          QueryExpression query = grammar.queries.parenthesized();
          yield negate(
              new Expression.Subquery(SubqueryKind.ANY, input, List.of("="), query, position),
              negated);
        }
        yield new Expression.InList(
            input, tokens.parenthesizedList(this::expression), negated, position);
      }
      case "similar" -> {
        tokens.expect("to");
        Expression pattern = escaped("similar_to_escape", true, position);
        yield new Expression.Operation(List.of(negated ? "!~" : "~"), input, pattern, position);
      }
      default -> {
        var operator = List.of((negated ? "!~~" : "~~") + (word.equals("ilike") ? "*" : ""));
        yield tokens.peek().isAny(QUANTIFIERS)
            ? quantified(operator, input, position)
            : new Expression.Operation(
                operator, input, escaped("like_escape", false, position), position);
      }
    };
  }

  private Expression escaped(String translator, boolean always, int position) {
    Expression pattern = operand(Level.PATTERN, false);
    if (tokens.accept("escape")) {
      return Call.builtin(translator, position, pattern, operand(Level.PATTERN, false));
    }
    return always ? Call.builtin(translator, position, pattern) : pattern;
  }

  private static Expression negate(Expression condition, boolean negated) {
    return negated ? new Expression.Not(condition, condition.position()) : condition;
  }
}
