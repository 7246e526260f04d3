package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The DECLARE section of a block, and the use of the cursors that it binds to a query.
final class DeclarationParser {
  private record Cursor(List<Instruction.Declaration> parameters, Instruction.Sql query) {}

  private final BodyTokens body;
  private final Tokens tokens;
  private final Map<Integer, Cursor> cursors = new HashMap<>();

  DeclarationParser(BodyTokens body) {
    this.body = body;
    tokens = body.tokens;
  }

  List<Instruction.Declaration> section() {
    List<Instruction.Declaration> declarations = new ArrayList<>();
    while (!tokens.at("begin")) {
      if (tokens.accept("declare")) {
        continue;
      }
      String name = body.name();
      if (tokens.accept("alias", "for")) {
        int slot = body.variable();
        body.names = body.names.with(name, slot);
      } else if (tokens.at("cursor") || tokens.at("scroll") || tokens.at("no", "scroll")) {
        declarations.addAll(cursor(name));
      } else {
        declarations.add(variable(name));
      }
      tokens.expect(";");
    }
    return declarations;
  }

  private Instruction.Declaration variable(String name) {
    boolean constant = tokens.accept("constant");
    Instruction.DeclaredType type = type();
    if (tokens.at("collate")) {
      throw PagewiseException.unsupported("a variable with COLLATE");
    }
    boolean notNull = tokens.accept("not", "null");
    Instruction.Sql initial =
        tokens.accept("default") || tokens.accept(":=") || tokens.accept("=")
            ? body.expression()
            : null;
    if (notNull && initial == null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED,
          "variable \"" + name + "\" is declared NOT NULL, and needs a default value");
    }
    int slot = body.declare(name);
    if (constant) {
      body.constants.put(slot, name);
    }
    return new Instruction.Declaration(slot, name, type, notNull, initial);
  }

  private Instruction.DeclaredType type() {
    int ahead = 1;
    while (tokens.peek(ahead).is(".")) {
      ahead += 2;
    }
    if (!tokens.peek(ahead).is("%")) {
      return new Instruction.DeclaredType(
          new TypeParser(tokens).type(), List.of(), false, false, body.names);
    }
    Token first = tokens.next();
    List<String> like =
        tokens.qualify((first.kind() == Token.Kind.PARAMETER ? "$" : "") + first.text());
    tokens.expect("%");
    boolean row = tokens.oneOf("type", "rowtype").equals("rowtype");
    boolean array = !body.textUntil("not", "default", ":=", "=", "collate", ",", ")").isEmpty();
    return new Instruction.DeclaredType(null, like, row, array, body.names);
  }

  private List<Instruction.Declaration> cursor(String name) {
    body.textUntil("cursor");
    tokens.expect("cursor");
    Cursor cursor =
        body.inBlock(
            name,
            () -> {
              List<Instruction.Declaration> parameters =
                  tokens.at("(")
                      ? tokens.parenthesizedList(() -> variable(body.name()))
                      : List.of();
              tokens.oneOf("for", "is");
              return new Cursor(parameters, body.sql(body.textUntil()));
            });
    var type =
        new Instruction.DeclaredType(
            TypeName.builtin("refcursor", 0), List.of(), false, false, body.names);
    var declarations = new ArrayList<>(cursor.parameters);
    declarations.add(new Instruction.Declaration(body.declare(name), name, type, false, null));
    cursors.put(declarations.getLast().slot(), cursor);
    return declarations;
  }

  boolean atBoundCursor() {
    return cursors.containsKey(body.names.find(null, tokens.peek().text()));
  }

  /// Reads the arguments, if any, after the name of a bound cursor.
  Instruction.Rows boundRows(int slot) {
    Cursor cursor = cursors.get(slot);
    if (cursor == null) {
      throw tokens.unexpected();
    }
    List<Instruction.Assign> arguments = new ArrayList<>();
    for (Instruction.Declaration inOrder : cursor.parameters) {
      tokens.expect(arguments.isEmpty() ? "(" : ",");
      int parameter = inOrder.slot();
      if (tokens.peek(1).is(":=") || tokens.peek(1).is("=>")) {
        parameter = cursor.query.names().find(null, body.name());
        tokens.next();
      }
      arguments.add(
          new Instruction.Assign(
              new Instruction.Target(parameter, List.of()), body.expression(",", ")")));
    }
    if (!arguments.isEmpty()) {
      tokens.expect(")");
    }
    return new Instruction.Bound(arguments, cursor.query);
  }
}
