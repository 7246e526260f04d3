package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Change;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads the statements that may be about temporary tables.
public final class ChangeParser {
  private static final Map<String, String> SERIALS =
      Map.of(
          "smallserial",
          "int2",
          "serial2",
          "int2",
          "serial",
          "int4",
          "serial4",
          "int4",
          "bigserial",
          "int8",
          "serial8",
          "int8");

  private final Grammar grammar;
  private final Tokens tokens;
  private final List<List<String>> uniqueKeys = new ArrayList<>();
  private final List<Expression> checks = new ArrayList<>();
  private final Set<String> primaryKey = new HashSet<>();

  private ChangeParser(String text) {
    tokens = new Tokens(text);
    grammar = new Grammar(tokens);
    grammar.takesDefault = true;
  }

  public static Change parse(Statement.Write write) {
    var parser = new ChangeParser(write.text());
    Change change = parser.change(write.commandName());
    Token rest = parser.tokens.peek();
    if (rest.kind() == Token.Kind.WORD) {
      throw PagewiseException.unsupported(
          "\""
              + rest.text().toUpperCase(Locale.ROOT)
              + "\" in a statement about a temporary table");
    }
    parser.tokens.expect(Token.Kind.END);
    if (parser.grammar.write != null && !parser.grammar.write.equals("SELECT INTO")) {
      throw new Statement.Write(parser.grammar.write).refusal();
    }
    return change;
  }

  private Change change(String command) {
    return switch (command) {
      case "CREATE TABLE" -> createTable();
      case "CREATE VIEW" -> createView();
      case "SELECT INTO" ->
          new Change.CreateAs(
              false, List.of(), grammar.queries.query(), Change.OnCommit.PRESERVE, null);
      case "INSERT" -> insert();
      case "UPDATE", "DELETE" -> alter(command.equals("UPDATE"));
      case "COPY FROM" -> copy();
      case "DROP TABLE", "DROP VIEW" -> drop(command.equals("DROP VIEW"));
      case "TRUNCATE TABLE" -> {
        tokens.expect("truncate");
        tokens.accept("table");
        yield new Change.Truncate(tokens.list(() -> grammar.from.table().name()));
      }
      default -> {
        if (tokens.at("create", "unique") || command.equals("ALTER TABLE")) {
          throw PagewiseException.unsupported("altering a temporary table")
              .withHint("Declare its columns and keys when you create it.");
        }
        skipTo(null);
        yield new Change.Upkeep();
      }
    };
  }

  private void skipTo(@Nullable String word) {
    while (!tokens.atStatementEnd() && (word == null || !tokens.accept(word))) {
      tokens.next();
    }
  }

  private Change createTable() {
    skipTo("table");
    boolean ifAbsent = tokens.accept("if", "not") && tokens.accept("exists");
    tokens.qualifiedName();
    if (tokens.accept("(", "like")) {
      QueryExpression model =
          QueryExpression.select(List.of(QueryParser.star(0)), List.of(grammar.from.table()));
      if (!tokens.accept(")")) {
        throw PagewiseException.unsupported("LIKE with options or further columns");
      }
      return new Change.CreateAs(ifAbsent, List.of(), model, onCommit(), "CREATE TABLE");
    }
    if (tokens.at("(") && !tokens.peek(2).is(",") && !tokens.peek(2).is(")")) {
      List<Change.Column> columns = new ArrayList<>();
      tokens.expect("(");
      while (!tokens.accept(")")) {
        element().ifPresent(columns::add);
        if (!tokens.at(")")) {
          tokens.expect(",");
        }
      }
      columns.replaceAll(
          one ->
              new Change.Column(
                  one.name(),
                  one.type(),
                  one.notNull() || primaryKey.contains(one.name()),
                  one.initial(),
                  one.serial()));
      return new Change.CreateTable(ifAbsent, columns, uniqueKeys, checks, onCommit());
    }
    List<String> names = grammar.from.columnNames();
    Change.OnCommit onCommit = onCommit();
    tokens.expect("as");
    QueryExpression query = grammar.queries.query();
    boolean empty = tokens.accept("with") && tokens.accept("no");
    tokens.accept("data");
    return new Change.CreateAs(ifAbsent, names, query, onCommit, empty ? "CREATE TABLE AS" : null);
  }

  private Optional<Change.Column> element() {
    if (constraint(null)) {
      return Optional.empty();
    }
    String name = tokens.name();
    TypeName type = grammar.types.type();
    String counted = type.name().size() == 1 ? SERIALS.get(type.name().getFirst()) : null;
    boolean serial = counted != null;
    boolean notNull = false;
    Expression initial = null;
    while (!tokens.at(",") && !tokens.at(")")) {
      if (tokens.accept("not", "null")) {
        notNull = true;
      } else if (tokens.accept("default")) {
        initial = grammar.operators.restricted();
      } else if (tokens.accept("generated", "by")) {
        tokens.expect("default", "as", "identity");
        serial = true;
      } else if (!tokens.accept("null") && !constraint(name)) {
        throw tokens.at(Token.Kind.WORD)
            ? PagewiseException.unsupported(
                tokens.peek().text().toUpperCase(Locale.ROOT) + " on a column of a temporary table")
            : tokens.unexpected();
      }
    }
    return Optional.of(
        new Change.Column(
            name,
            counted == null ? type : TypeName.builtin(counted, 0),
            notNull || serial,
            initial,
            serial));
  }

  /// @param column the one that it stands after, if any
  private boolean constraint(@Nullable String column) {
    boolean named = tokens.accept("constraint");
    if (named) {
      tokens.name();
    }
    boolean primary = tokens.accept("primary", "key");
    if (primary || tokens.accept("unique")) {
      uniqueKeys.add(column != null ? List.of(column) : tokens.parenthesizedList(tokens::name));
      primaryKey.addAll(primary ? uniqueKeys.getLast() : List.of());
    } else if (tokens.accept("check")) {
      checks.add(tokens.parenthesized(grammar::expression));
    } else if (tokens.at("foreign") || tokens.at("like")) {
      throw PagewiseException.unsupported(
          "FOREIGN KEY or LIKE among the columns of a temporary table");
    } else {
      return named;
    }
    return true;
  }

  private Change.OnCommit onCommit() {
    if (!tokens.accept("on", "commit")) {
      return Change.OnCommit.PRESERVE;
    }
    String action = tokens.oneOf("preserve", "delete", "drop");
    tokens.accept("rows");
    return Change.OnCommit.valueOf(action.toUpperCase(Locale.ROOT));
  }

  private Change createView() {
    boolean replace = tokens.peek(1).is("or");
    skipTo("view");
    tokens.qualifiedName();
    List<String> names = grammar.from.columnNames();
    tokens.expect("as");
    return new Change.CreateView(replace, names, grammar.queries.query());
  }

  private Change insert() {
    tokens.expect("insert", "into");
    tokens.qualifiedName();
    if (tokens.accept("as")) {
      tokens.name();
    }
    boolean listed = tokens.at("(") && !tokens.peek(1).is("(") && !grammar.queries.startsQuery(1);
    return new Change.Insert(
        listed ? grammar.from.columnNames() : List.of(),
        tokens.accept("default", "values") ? null : grammar.queries.query());
  }

  private Change alter(boolean update) {
    tokens.next();
    tokens.accept("from");
    FromItem.Table table = grammar.from.table();
    boolean aliased =
        tokens.accept("as") || (Keywords.namesColumn(tokens.peek()) && !tokens.at("set"));
    var alias = new FromItem.Alias(aliased ? tokens.name() : table.name().getLast(), List.of());
    List<FromItem> from = new ArrayList<>();
    from.add(
        new FromItem.Table(
            List.of("pg_temp", table.name().getLast()), false, null, alias, null, 0));
    Map<String, Expression> values = new LinkedHashMap<>();
    for (String before = "set"; update && tokens.accept(before); before = ",") {
      if (tokens.at("(") || !tokens.peek(1).is("=")) {
        throw PagewiseException.unsupported("SET of anything but one whole column at a time");
      }
      String column = tokens.name();
      tokens.expect("=");
      if (values.put(column, grammar.expression()) != null) {
        throw Tokens.error("multiple assignments to same column \"" + column + "\"", 0);
      }
    }
    if (update && values.isEmpty()) {
      throw tokens.unexpected();
    }
    if (tokens.accept(update ? "from" : "using")) {
      from.addAll(tokens.list(grammar.from::item));
    }
    return new Change.Alter(values, from, tokens.accept("where") ? grammar.expression() : null);
  }

  private Change copy() {
    tokens.expect("copy");
    tokens.qualifiedName();
    List<String> columns = grammar.from.columnNames();
    tokens.expect("from");
    if (!tokens.accept("stdin")) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to COPY from a file or program")
          .withHint("psql's \\copy command reads a file on the client.");
    }
    return new Change.CopyIn(columns, new StatementParser(grammar).copyOptions());
  }

  private Change drop(boolean views) {
    skipTo(views ? "view" : "table");
    boolean ifPresent = tokens.accept("if", "exists");
    List<List<String>> names = tokens.list(tokens::qualifiedName);
    return new Change.Drop(
        names, views, ifPresent, !tokens.accept("restrict") && tokens.accept("cascade"));
  }
}
