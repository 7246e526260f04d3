package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The parts of the grammar, which call each other, over one text.
final class Grammar {
  final Tokens tokens;
  final OperatorParser operators;
  final PrimaryParser primaries;
  final CallParser calls;
  final SpecialFormParser specialForms;
  final TypeParser types;
  final QueryParser queries;
  final FromParser from;

  /// The name of a write that was met inside the current query, such as `SELECT FOR UPDATE`.
  @Nullable String write;

  /// The table of SELECT INTO, and whether it is to be temporary.
  List<String> into = List.of();

  boolean intoTemporary;

  /// Whether DEFAULT may stand for a value.
  boolean takesDefault;

  Grammar(Tokens tokens) {
    this.tokens = tokens;
    this.types = new TypeParser(tokens);
    this.operators = new OperatorParser(this, tokens);
    this.primaries = new PrimaryParser(this, tokens);
    this.calls = new CallParser(this, tokens);
    this.specialForms = new SpecialFormParser(this, tokens);
    this.queries = new QueryParser(this, tokens);
    this.from = new FromParser(this, tokens);
  }

  Expression expression() {
    return takesDefault && tokens.at("default")
        ? new Expression.ValueFunction("default", -1, tokens.next().position())
        : operators.expression();
  }

  List<Expression> expressions() {
    return tokens.list(this::expression);
  }
}
