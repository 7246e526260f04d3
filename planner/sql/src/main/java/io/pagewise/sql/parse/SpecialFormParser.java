package io.pagewise.sql.parse;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.Expression.Call;
import io.pagewise.sql.syntax.Expression.Literal;
import io.pagewise.sql.syntax.Expression.LiteralKind;
import io.pagewise.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The functions that SQL gives a syntax of their own.
final class SpecialFormParser {
  private static final Set<String> CLOCKS =
      Keywords.words("current_time current_timestamp localtime localtimestamp");
  private static final Set<String> VALUES =
      Keywords.words(
          """
          current_date current_role current_user session_user system_user user current_catalog
          current_schema""");
  private static final Set<String> FORMS =
      Keywords.words(
          """
          cast coalesce extract greatest grouping least normalize nullif overlay position substring
          treat trim""");

  private final Grammar grammar;
  private final Tokens tokens;

  SpecialFormParser(Grammar grammar, Tokens tokens) {
    this.grammar = grammar;
    this.tokens = tokens;
  }

  /// The form that starts here, or null.
  @Nullable Expression parse() {
    Token word = tokens.peek();
    int position = word.position();
    if (word.isAny(CLOCKS)) {
      tokens.next();
      return new Expression.ValueFunction(word.text(), tokens.optionalPrecision(), position);
    }
    if (word.isAny(VALUES) && !tokens.at("current_schema", "(")) {
      return new Expression.ValueFunction(tokens.next().text(), -1, position);
    }
    if (tokens.accept("collation", "for")) {
      return Call.builtin("pg_collation_for", position, tokens.parenthesized(grammar::expression));
    }
    if (!tokens.peek(1).is("(")) {
      return null;
    }
    if (word.isAny(JsonSyntaxParser.NAMES)) {
      return new JsonSyntaxParser(grammar).construct();
    }
    if (word.isAny(XmlSyntaxParser.NAMES)) {
      return new XmlSyntaxParser(grammar).construct();
    }
    if (!word.isAny(FORMS)) {
      return null;
    }
    tokens.next();
    return tokens.parenthesized(() -> form(word.text(), position));
  }

  private Expression form(String name, int position) {
    return switch (name) {
      case "coalesce" -> new Expression.Coalesce(grammar.expressions(), position);
      case "greatest", "least" ->
          new Expression.Extreme(name.equals("greatest"), grammar.expressions(), position);
      case "grouping" -> new Expression.Grouping(grammar.expressions(), position);
      case "nullif" -> new Expression.NullIf(grammar.expression(), after(","), position);
      case "extract" -> Call.builtin(name, position, extractField(), after("from"));
      case "substring" -> substring(position);
      case "overlay" -> overlay(position);
      case "trim" -> trim(position);
      case "position" -> {
        Expression needle = grammar.operators.restricted();
        tokens.expect("in");
        yield Call.builtin(name, position, grammar.operators.restricted(), needle);
      }
      case "normalize" -> {
        Expression text = grammar.expression();
        yield tokens.accept(",")
            ? Call.builtin(name, position, text, grammar.operators.normalForm())
            : Call.builtin(name, position, text);
      }
      default -> {
        Expression input = grammar.expression();
        tokens.expect("as");
        yield new Expression.Cast(input, grammar.types.type(), position);
      }
    };
  }

  private Expression after(String word) {
    tokens.expect(word);
    return grammar.expression();
  }

  private Expression extractField() {
    int position = tokens.position();
    String field = tokens.at(Kind.STRING) ? tokens.next().text() : tokens.name();
    return new Literal(LiteralKind.STRING, field, position);
  }

  private Expression substring(int position) {
    Expression text = grammar.expression();
    if (tokens.accept("similar")) {
      return Call.builtin("substring", position, text, grammar.expression(), after("escape"));
    }
    if (tokens.accept("from")) {
      Expression from = grammar.expression();
      return tokens.at("for")
          ? Call.builtin("substring", position, text, from, after("for"))
          : Call.builtin("substring", position, text, from);
    }
    if (tokens.accept("for")) {
      Expression count = grammar.expression();
      return tokens.at("from")
          ? Call.builtin("substring", position, text, after("from"), count)
          : Call.builtin(
              "substring",
              position,
              text,
              new Literal(LiteralKind.NUMBER, "1", position),
              new Expression.Cast(count, TypeName.builtin("int4", position), position));
    }
    return plainCall("substring", text, position);
  }

  private Expression overlay(int position) {
    Expression text = grammar.expression();
    if (!tokens.at("placing")) {
      return plainCall("overlay", text, position);
    }
    var arguments = new ArrayList<>(List.of(text, after("placing"), after("from")));
    if (tokens.at("for")) {
      arguments.add(after("for"));
    }
    return Call.of(List.of("pg_catalog", "overlay"), arguments, position);
  }

  private Expression plainCall(String name, Expression first, int position) {
    var arguments = new ArrayList<>(List.of(first));
    while (tokens.accept(",")) {
      arguments.add(grammar.expression());
    }
    return Call.of(List.of(name), arguments, position);
  }

  private Expression trim(int position) {
    String name = "btrim";
    if (!tokens.accept("both")) {
      name = tokens.accept("leading") ? "ltrim" : tokens.accept("trailing") ? "rtrim" : name;
    }
    boolean fromFirst = tokens.accept("from");
    var arguments = new ArrayList<>(grammar.expressions());
    if (!fromFirst && arguments.size() == 1 && tokens.accept("from")) {
      arguments.addAll(0, grammar.expressions());
    }
    return Call.of(List.of("pg_catalog", name), arguments, position);
  }
}
