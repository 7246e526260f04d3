package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.Namespace;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The tokens of a PL/pgSQL body, with the variables that are in sight.
final class BodyTokens {
  private static final Set<String> OPENERS = Keywords.words("( [ case");
  private static final Set<String> CLOSERS = Keywords.words(") ] end");

  final Tokens tokens;
  private final int parameterCount;
  final Map<Integer, String> constants = new HashMap<>();
  Namespace names;
  int slots;

  BodyTokens(String text, String function, List<String> parameters) {
    tokens = new Tokens(text);
    names = new Namespace(function, Namespace.LABEL, null);
    parameters.forEach(this::declare);
    declare("found");
    declare("$0");
    parameterCount = parameters.size();
  }

  int declare(String name) {
    names = names.with(name, slots);
    return slots++;
  }

  /// Reads something whose variables are not seen after it.
  <T> T inBlock(String label, Supplier<T> content) {
    Namespace outer = names;
    names = names.with(label, Namespace.LABEL);
    tokens.enter();
    T result = content.get();
    tokens.leave();
    names = outer;
    return result;
  }

  /// The text up to the first of some words that is outside all brackets, or up to a semicolon.
  String textUntil(String... ends) {
    Token first = tokens.peek();
    Set<String> stops = Set.of(ends);
    int depth = 0;
    boolean empty = true;
    while (!tokens.atStatementEnd() && (depth > 0 || !tokens.peek().isAny(stops))) {
      Token next = tokens.next();
      depth += next.isAny(OPENERS) ? 1 : next.isAny(CLOSERS) ? -1 : 0;
      empty = false;
    }
    return empty ? "" : tokens.textSince(first);
  }

  Instruction.Sql sql(String text) {
    return new Instruction.Sql(text, names);
  }

  Instruction.Sql expression(String... ends) {
    String text = textUntil(ends);
    if (text.isEmpty()) {
      throw tokens.unexpected();
    }
    return sql("SELECT " + text);
  }

  Instruction.@Nullable Sql optionalExpression() {
    return tokens.atStatementEnd() ? null : expression();
  }

  String name() {
    return tokens.label();
  }

  void expectAssignment() {
    if (!tokens.accept(":=")) {
      tokens.expect("=");
    }
  }

  boolean atVariable() {
    Token first = tokens.peek();
    return (first.kind() == Token.Kind.PARAMETER
            && Integer.parseInt(first.text()) <= parameterCount)
        || names.find(null, first.text()) >= 0
        || (tokens.peek(1).is(".") && names.find(first.text(), tokens.peek(2).text()) >= 0);
  }

  int variable() {
    if (!atVariable()) {
      throw Tokens.error(
          "\"" + tokens.peek().text() + "\" is not a known variable", tokens.position());
    }
    Token first = tokens.next();
    if (first.kind() == Token.Kind.PARAMETER) {
      int number = Integer.parseInt(first.text());
      return number == 0 ? names.find(null, "$0") : number - 1;
    }
    int labelled = tokens.at(".") ? names.find(first.text(), tokens.peek(1).text()) : -1;
    if (labelled < 0) {
      return names.find(null, first.text());
    }
    tokens.next();
    tokens.next();
    return labelled;
  }

  Instruction.Target target() {
    int slot = variable();
    if (constants.containsKey(slot)) {
      throw new PagewiseException(
          SqlState.ERROR_IN_ASSIGNMENT,
          "variable \"" + constants.get(slot) + "\" is declared CONSTANT");
    }
    List<Object> path = new ArrayList<>();
    while (tokens.at(".") || tokens.at("[")) {
      if (tokens.accept(".")) {
        path.add(name());
        continue;
      }
      List<Instruction.Sql> subscripts = new ArrayList<>();
      while (tokens.accept("[")) {
        if (tokens.at(":") || (subscripts.add(expression("]", ":")) && tokens.at(":"))) {
          throw PagewiseException.unsupported("assigning to a slice of an array");
        }
        tokens.expect("]");
      }
      path.add(subscripts);
    }
    return new Instruction.Target(slot, path);
  }

  List<Instruction.Target> targets() {
    return tokens.list(this::target);
  }

  /// A statement, or EXECUTE with its arguments.
  Instruction.Rows rows(String end) {
    if (!tokens.accept("execute")) {
      return new Instruction.Written(sql(textUntil(end)));
    }
    Instruction.Sql text = expression("using", end);
    return new Instruction.Computed(
        text, tokens.accept("using") ? tokens.list(() -> expression(",", end)) : List.of());
  }
}
