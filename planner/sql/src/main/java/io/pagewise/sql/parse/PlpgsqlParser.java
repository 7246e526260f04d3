package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Reads the blocks, branches and loops of PL/pgSQL.
public final class PlpgsqlParser {
  private static final Set<String> LIST_ENDS =
      Keywords.words("end else elsif elseif when exception");

  private final BodyTokens body;
  private final Tokens tokens;
  private final DeclarationParser declarations;
  private final CommandParser commands;

  private PlpgsqlParser(BodyTokens body) {
    this.body = body;
    tokens = body.tokens;
    declarations = new DeclarationParser(body);
    commands = new CommandParser(body, declarations);
  }

  /// @param parameters the names of all, with empty ones for those that have none
  public static Instruction.Body parse(String text, String function, List<String> parameters) {
    return new PlpgsqlParser(new BodyTokens(text, function, parameters)).whole();
  }

  private Instruction.Body whole() {
    var precedence = Instruction.Precedence.ERROR;
    while (acceptOperator("#")) {
      boolean conflicts = body.name().equals("variable_conflict");
      String value = body.name().toUpperCase(Locale.ROOT);
      precedence = conflicts ? Instruction.Precedence.valueOf(value) : precedence;
    }
    Instruction.Block block = block(label());
    tokens.accept(";");
    tokens.expect(Token.Kind.END);
    return new Instruction.Body(block, body.slots, precedence);
  }

  private boolean acceptOperator(String operator) {
    boolean found = tokens.at(Token.Kind.OPERATOR) && tokens.peek().text().equals(operator);
    if (found) {
      tokens.next();
    }
    return found;
  }

  private String label() {
    if (!acceptOperator("<<")) {
      return "";
    }
    String label = body.name();
    tokens.expect(Token.Kind.OPERATOR);
    return label;
  }

  private Instruction.Block block(String label) {
    return body.inBlock(
        label,
        () -> {
          List<Instruction.Declaration> variables =
              tokens.at("declare") ? declarations.section() : List.of();
          tokens.expect("begin");
          List<Instruction> instructions = instructions();
          List<Instruction.Handler> handlers = new ArrayList<>();
          for (boolean any = tokens.accept("exception"); any && tokens.accept("when"); ) {
            handlers.add(handler());
          }
          end();
          return new Instruction.Block(label, variables, instructions, handlers);
        });
  }

  private Instruction.Handler handler() {
    List<String> conditions = new ArrayList<>();
    do {
      conditions.add(commands.condition());
    } while (tokens.accept("or"));
    tokens.expect("then");
    int slot = body.declare("sqlstate");
    body.declare("sqlerrm");
    return new Instruction.Handler(conditions, slot, instructions());
  }

  /// END, the word that it closes, and any label.
  private void end(String... closed) {
    tokens.expect("end");
    tokens.expect(closed);
    if (!tokens.atStatementEnd()) {
      body.name();
    }
  }

  private List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>();
    while (!tokens.peek().isAny(LIST_ENDS) || commands.atAssignment()) {
      if (!tokens.accept("null", ";")) {
        instructions.add(commands.atAssignment() ? commands.command() : instruction(label()));
        tokens.expect(";");
      }
    }
    return instructions;
  }

  private Instruction instruction(String label) {
    return switch (tokens.at(Token.Kind.WORD) ? tokens.peek().text() : "") {
      case "declare", "begin" -> block(label);
      case "if", "case" -> body.inBlock("", this::choice);
      case "loop", "while", "for", "foreach" -> body.inBlock(label, () -> loop(label));
      default -> commands.command();
    };
  }

  private Instruction choice() {
    String kind = tokens.peek().text();
    Instruction.Assign subject = null;
    String test = "SELECT %s";
    if (tokens.accept("case") && !tokens.at("when")) {
      Instruction.Sql value = body.expression("when");
      String name = "case " + body.slots;
      subject =
          new Instruction.Assign(new Instruction.Target(body.declare(name), List.of()), value);
      test = "SELECT \"" + name + "\" IN (%s)";
    }
    List<Instruction.Branch> branches = new ArrayList<>();
    while (tokens.accept("if")
        || tokens.accept("elsif")
        || tokens.accept("elseif")
        || tokens.accept("when")) {
      Instruction.Sql condition = body.sql(test.formatted(body.textUntil("then")));
      tokens.expect("then");
      branches.add(new Instruction.Branch(condition, instructions()));
    }
    List<Instruction> otherwise =
        tokens.accept("else") ? instructions() : kind.equals("if") ? List.of() : null;
    end(kind);
    return new Instruction.Choice(subject, branches, otherwise);
  }

  private Instruction loop(String label) {
    Instruction.Iteration iteration;
    if (tokens.accept("for")) {
      iteration = forLoop();
    } else if (tokens.accept("foreach")) {
      List<Instruction.Target> targets = body.targets();
      int slice = tokens.accept("slice") ? tokens.integer() : 0;
      tokens.expect("in", "array");
      iteration = new Instruction.EachElement(targets, slice, body.expression("loop"));
    } else {
      iteration = new Instruction.While(tokens.accept("while") ? body.expression("loop") : null);
    }
    tokens.expect("loop");
    List<Instruction> instructions = instructions();
    end("loop");
    return new Instruction.Loop(label, iteration, instructions);
  }

  /// A loop over integers or a cursor declares its own variable.
  private Instruction.Iteration forLoop() {
    String name = tokens.peek().text();
    List<Instruction.Target> targets = body.atVariable() ? body.targets() : List.of();
    if (targets.isEmpty()) {
      tokens.next();
    }
    tokens.expect("in");
    if (declarations.atBoundCursor()) {
      Instruction.Rows rows = declarations.boundRows(body.variable());
      return new Instruction.EachRow(
          List.of(new Instruction.Target(body.declare(name), List.of())), rows);
    }
    if (tokens.at("execute")) {
      return new Instruction.EachRow(targets, body.rows("loop"));
    }
    boolean reverse = tokens.accept("reverse");
    String first = body.textUntil("..", "loop");
    if (!tokens.accept("..")) {
      return new Instruction.EachRow(targets, new Instruction.Written(body.sql(first)));
    }
    Instruction.Sql from = body.sql("SELECT " + first);
    Instruction.Sql to = body.expression("by", "loop");
    Instruction.Sql step = tokens.accept("by") ? body.expression("loop") : null;
    return new Instruction.Counting(body.declare(name), from, to, step, reverse);
  }
}
