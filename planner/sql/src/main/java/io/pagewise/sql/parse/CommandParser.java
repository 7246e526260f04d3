package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Instruction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Reads the statements of PL/pgSQL that hold no others.
final class CommandParser {
  private static final Set<String> LEVELS =
      Keywords.words("debug log info notice warning exception");
  private static final Set<String> AFTER_VARIABLE = Keywords.words(":= = . [");
  private static final Set<String> VERBS =
      Keywords.words("exit continue return raise assert perform execute get open fetch move close");
  private static final Set<String> OWN_INTO = Keywords.words("insert merge import");

  private final BodyTokens body;
  private final Tokens tokens;
  private final DeclarationParser declarations;

  CommandParser(BodyTokens body, DeclarationParser declarations) {
    this.body = body;
    this.declarations = declarations;
    tokens = body.tokens;
  }

  boolean atAssignment() {
    return tokens.peek(1).isAny(AFTER_VARIABLE) && body.atVariable();
  }

  Instruction command() {
    if (atAssignment()) {
      Instruction.Target target = body.target();
      body.expectAssignment();
      return new Instruction.Assign(target, body.expression());
    }
    if (!tokens.peek().isAny(VERBS)) {
      return statement();
    }
    String verb = tokens.next().text();
    return switch (verb) {
      case "exit", "continue" ->
          new Instruction.Leave(
              verb.equals("continue"),
              tokens.at("when") || tokens.atStatementEnd() ? "" : body.name(),
              tokens.accept("when") ? body.expression() : null);
      case "return" -> result();
      case "raise" -> raise();
      case "assert" ->
          new Instruction.Assert(
              body.expression(","), tokens.accept(",") ? body.expression() : null);
      case "perform" ->
          new Instruction.Run(new Instruction.Written(body.expression()), List.of(), false, true);
      case "execute" -> execute();
      case "get" -> diagnostics();
      case "open" -> open();
      case "close" -> new Instruction.Close(body.variable());
      default -> fetch();
    };
  }

  /// INTO may stand anywhere in it.
  private Instruction statement() {
    if (tokens.atStatementEnd()) {
      throw tokens.unexpected();
    }
    String text = tokens.peek().isAny(OWN_INTO) ? body.textUntil() : body.textUntil("into");
    boolean into = tokens.accept("into");
    boolean strict = into && tokens.accept("strict");
    List<Instruction.Target> targets = into && body.atVariable() ? body.targets() : List.of();
    String rest = (into && targets.isEmpty() ? " INTO " : " ") + body.textUntil();
    return new Instruction.Run(
        new Instruction.Written(body.sql(text + rest)), targets, strict, false);
  }

  private Instruction execute() {
    Instruction.Sql text = body.expression("into", "using");
    List<Instruction.Target> targets = List.of();
    List<Instruction.Sql> arguments = List.of();
    boolean strict = false;
    while (!tokens.atStatementEnd()) {
      if (tokens.oneOf("into", "using").equals("into")) {
        strict = tokens.accept("strict");
        targets = body.targets();
      } else {
        arguments = tokens.list(() -> body.expression(",", "into"));
      }
    }
    return new Instruction.Run(new Instruction.Computed(text, arguments), targets, strict, true);
  }

  private Instruction result() {
    if (!body.atVariable() && tokens.accept("next")) {
      return new Instruction.ReturnNext(body.optionalExpression());
    }
    return !(body.atVariable() && tokens.peek(1).is(";")) && tokens.accept("query")
        ? new Instruction.ReturnQuery(body.rows(";"))
        : new Instruction.Return(body.optionalExpression());
  }

  String condition() {
    return tokens.accept("sqlstate") ? tokens.expect(Token.Kind.STRING) : body.name();
  }

  private Instruction raise() {
    String level =
        tokens.atStatementEnd() ? "" : tokens.peek().isAny(LEVELS) ? body.name() : "exception";
    String format = tokens.at(Token.Kind.STRING) ? tokens.next().text() : null;
    String condition =
        format != null || tokens.at("using") || tokens.atStatementEnd() ? "" : condition();
    List<Instruction.Sql> arguments =
        tokens.accept(",") ? tokens.list(() -> body.expression(",", "using")) : List.of();
    Map<String, Instruction.Sql> options = new LinkedHashMap<>();
    while (tokens.accept("using") || tokens.accept(",")) {
      String option = body.name();
      body.expectAssignment();
      options.put(option, body.expression(","));
    }
    return new Instruction.Raise(level, condition, format, arguments, options);
  }

  private Instruction diagnostics() {
    body.textUntil("diagnostics");
    tokens.expect("diagnostics");
    Map<Instruction.Target, String> items = new LinkedHashMap<>();
    do {
      Instruction.Target target = body.target();
      body.expectAssignment();
      items.put(target, body.name());
    } while (tokens.accept(","));
    return new Instruction.Diagnose(items);
  }

  private Instruction open() {
    int cursor = body.variable();
    if (tokens.at("(") || tokens.atStatementEnd()) {
      return new Instruction.Open(cursor, declarations.boundRows(cursor));
    }
    body.textUntil("for");
    tokens.expect("for");
    return new Instruction.Open(cursor, body.rows(";"));
  }

  private Instruction fetch() {
    String direction = "next";
    if (!body.atVariable()
        && tokens.at(Token.Kind.WORD)
        && !tokens.at("from")
        && !tokens.at("in")) {
      direction = body.name();
    }
    boolean named = body.atVariable() && (tokens.peek(1).is("into") || tokens.peek(1).is(";"));
    String written = named ? "" : body.textUntil("from", "in");
    boolean all = direction.equals("all") || written.equalsIgnoreCase("all");
    String count = all ? String.valueOf(Integer.MAX_VALUE) : written.isEmpty() ? "1" : written;
    boolean backward = Set.of("prior", "last", "backward").contains(direction);
    if (!named) {
      tokens.oneOf("from", "in");
    }
    return new Instruction.Fetch(
        body.variable(),
        Set.of("first", "last", "absolute").contains(direction),
        body.sql("SELECT " + (backward ? "-" : "") + "(" + count + ")"),
        tokens.accept("into") ? body.targets() : List.of());
  }
}
