package io.pagewise.sql.parse;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.sql.syntax.Statement.Direction;
import io.pagewise.sql.syntax.Statement.Option;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One statement, chosen by its first word.
final class StatementParser {
  private final Grammar grammar;
  private final Tokens tokens;
  private final SessionParser session;

  StatementParser(Grammar grammar) {
    this.grammar = grammar;
    this.tokens = grammar.tokens;
    this.session = new SessionParser(grammar);
  }

  Statement statement() {
    if (tokens.at("(") || grammar.queries.startsQuery(0) || WriteParser.startsWrite(tokens)) {
      return queryOrWrite();
    }
    Token first = tokens.peek();
    return switch (tokens.expect(Kind.WORD)) {
      case "explain" -> explain();
      case "copy" -> copy(first);
      case "do" -> block();
      case "set" -> session.set();
      case "reset" -> new Statement.Reset(session.settingOrAll());
      case "show" -> new Statement.Show(session.settingOrAll());
      case "begin" -> session.begin();
      case "start" -> {
        tokens.expect("transaction");
        yield new Statement.Begin("START TRANSACTION", session.modes());
      }
      case "commit", "end" -> session.commit();
      case "rollback", "abort" -> session.rollback();
      case "savepoint" -> new Statement.Savepoint(tokens.name());
      case "release" -> new Statement.Release(session.savepoint());
      case "discard" -> {
        String target = tokens.oneOf("all", "plans", "sequences", "temp", "temporary");
        yield new Statement.Discard(
            target.startsWith("temp") ? "TEMP" : target.toUpperCase(Locale.ROOT));
      }
      case "declare" -> declare();
      case "fetch", "move" -> fetch(first.is("move"));
      case "close" -> new Statement.Close(nameOrAll());
      case "prepare" -> prepare(first);
      case "execute" -> execute();
      case "deallocate" -> {
        if (tokens.at("prepare") && Keywords.isLabel(tokens.peek(1))) {
          tokens.next();
        }
        yield new Statement.Deallocate(nameOrAll());
      }
      case "listen", "unlisten" -> {
        if (first.is("listen") || !tokens.accept("*")) {
          tokens.name();
        }
        yield new Statement.NoOperation(first.text().toUpperCase(Locale.ROOT));
      }
      case "lock" -> lock();
      default -> throw tokens.unexpected(first);
    };
  }

  private Statement queryOrWrite() {
    if (WriteParser.startsWrite(tokens)) {
      return WriteParser.write(tokens);
    }
    Token first = tokens.peek();
    grammar.write = null;
    QueryExpression query = grammar.queries.query();
    String write = grammar.write;
    return write == null
        ? new Statement.Select(query, tokens.textSince(first))
        : write.equals("SELECT INTO")
                && (grammar.intoTemporary || WriteParser.isTemporary(grammar.into))
            ? new Statement.Write(write, true, grammar.into, tokens.textSince(first))
            : new Statement.Write(write);
  }

  private @Nullable String nameOrAll() {
    return tokens.accept("all") ? null : tokens.name();
  }

  private Statement explain() {
    var options = new ArrayList<Option>();
    if (tokens.at("(") && !tokens.peek(1).is("(") && !grammar.queries.startsQuery(1)) {
      options.addAll(tokens.parenthesizedList(this::option));
    } else {
      if (tokens.at("analyze") || tokens.at("analyse")) {
        options.add(new Option("analyze", List.of(), tokens.next().position()));
      }
      if (tokens.at("verbose")) {
        options.add(new Option("verbose", List.of(), tokens.next().position()));
      }
    }
    boolean indirect = tokens.at("execute") || tokens.at("declare");
    return new Statement.Explain(indirect ? statement() : queryOrWrite(), options);
  }

  private Option option() {
    int position = tokens.position();
    String name = tokens.label();
    List<String> values;
    if (tokens.at(",") || tokens.at(")")) {
      values = List.of();
    } else if (tokens.at("(")) {
      values = tokens.parenthesizedList(session::value);
    } else {
      values = List.of(tokens.accept("*") ? "*" : session.value());
    }
    return new Option(name.equals("analyse") ? "analyze" : name, values, position);
  }

  private Statement block() {
    String body = tokens.at(Kind.STRING) ? tokens.next().text() : null;
    String language = tokens.accept("language") ? session.value() : "plpgsql";
    if (!language.equals("plpgsql")) {
      throw PagewiseException.unsupported("DO in language " + language);
    }
    return new Statement.Do(body != null ? body : tokens.expect(Kind.STRING));
  }

  private Statement copy(Token first) {
    var options = new ArrayList<Option>();
    if (tokens.at("binary")) {
      options.add(new Option("format", List.of("binary"), tokens.next().position()));
    }
    List<String> table = null;
    Statement source;
    if (tokens.at("(")) {
      if (tokens.peek(1).is("(") || grammar.queries.startsQuery(1)) {
        source = tokens.parenthesized(this::queryOrWrite);
      } else {
        tokens.next();
        return WriteParser.startsWrite(tokens) ? WriteParser.write(tokens) : queryOrWrite();
      }
    } else {
      int position = tokens.position();
      table = tokens.qualifiedName();
      source = wholeTable(table, grammar.from.columnNames(), position);
      if (tokens.at("from")) {
        WriteParser.skipRest(tokens, "COPY FROM");
        return new Statement.Write("COPY FROM", false, table, tokens.textSince(first));
      }
    }
    tokens.expect("to");
    if (tokens.at(Kind.STRING) || tokens.at("program")) {
      throw new PagewiseException(
              SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to COPY to a file or program")
          .withHint(
              "Anyone can COPY to stdout. psql's \\copy command writes a file on the client.");
    }
    tokens.oneOf("stdout", "stdin");
    options.addAll(copyOptions());
    return source instanceof Statement.Select select
        ? new Statement.CopyOut(select, options, table)
        : source;
  }

  List<Option> copyOptions() {
    tokens.accept("with");
    var options =
        new ArrayList<Option>(tokens.at("(") ? tokens.parenthesizedList(this::option) : List.of());
    while (!tokens.atStatementEnd()) {
      options.add(oldCopyOption());
    }
    return options;
  }

  private static Statement wholeTable(List<String> name, List<String> columns, int position) {
    List<QueryExpression.Target> targets =
        columns.isEmpty()
            ? List.of(QueryParser.star(position))
            : columns.stream()
                .map(column -> new Expression.Name(List.of(column), false, position))
                .map(column -> new QueryExpression.Target(column, null))
                .toList();
    return new Statement.Select(
        QueryExpression.select(targets, List.of(new FromItem.Table(name, true, position))),
        "SELECT %s FROM ONLY %s"
            .formatted(columns.isEmpty() ? "*" : quoted(columns, ", "), quoted(name, ".")));
  }

  private static String quoted(List<String> names, String separator) {
    return names.stream()
        .map(name -> '"' + name.replace("\"", "\"\"") + '"')
        .collect(Collectors.joining(separator));
  }

  private Option oldCopyOption() {
    int position = tokens.position();
    String word =
        tokens.oneOf(
            "binary", "csv", "header", "delimiter", "null", "quote", "escape", "encoding", "force");
    return switch (word) {
      case "binary", "csv" -> new Option("format", List.of(word), position);
      case "header" -> new Option(word, List.of(), position);
      case "force" -> {
        tokens.expect("quote");
        yield new Option(
            "force_quote", tokens.accept("*") ? List.of("*") : tokens.list(tokens::name), position);
      }
      default -> {
        tokens.accept("as");
        yield new Option(word, List.of(tokens.expect(Kind.STRING)), position);
      }
    };
  }

  private Statement declare() {
    String name = tokens.name();
    boolean binary = false;
    Boolean scroll = null;
    while (!tokens.accept("cursor")) {
      if (tokens.accept("no", "scroll")) {
        scroll = false;
      } else if (tokens.accept("scroll")) {
        scroll = true;
      } else {
        binary |= tokens.oneOf("binary", "insensitive", "asensitive").equals("binary");
      }
    }
    boolean hold = !tokens.accept("without", "hold") && tokens.accept("with", "hold");
    tokens.expect("for");
    Statement query = queryOrWrite();
    return query instanceof Statement.Select select
        ? new Statement.Declare(name, binary, scroll, hold, select)
        : query;
  }

  private Statement fetch(boolean move) {
    Direction direction = Direction.FORWARD;
    long count = 1;
    boolean onlyName = tokens.peek(1).kind() == Kind.END || tokens.peek(1).is(";");
    switch (tokens.at(Kind.WORD) && !onlyName ? tokens.peek().text() : "") {
      case "next", "prior" ->
          direction = tokens.next().is("next") ? Direction.FORWARD : Direction.BACKWARD;
      case "first", "last" -> {
        direction = Direction.ABSOLUTE;
        count = tokens.next().is("first") ? 1 : -1;
      }
      case "absolute", "relative", "forward", "backward" -> {
        direction = Direction.valueOf(tokens.next().text().toUpperCase(Locale.ROOT));
        count = fetchCount();
      }
      default -> count = fetchCount();
    }
    if (!tokens.accept("from")) {
      tokens.accept("in");
    }
    return new Statement.Fetch(tokens.name(), direction, count, move);
  }

  private long fetchCount() {
    if (tokens.accept("all")) {
      return Long.MAX_VALUE;
    }
    if (tokens.accept("-")) {
      return -tokens.integer();
    }
    return tokens.accept("+") || tokens.at(Kind.NUMBER) ? tokens.integer() : 1;
  }

  private Statement prepare(Token first) {
    String name = tokens.name();
    List<TypeName> types =
        tokens.at("(") ? tokens.parenthesizedList(grammar.types::type) : List.of();
    tokens.expect("as");
    return new Statement.Prepare(name, types, queryOrWrite(), tokens.textSince(first));
  }

  private Statement execute() {
    return new Statement.Execute(
        tokens.name(), tokens.at("(") ? tokens.parenthesized(grammar::expressions) : List.of());
  }

  private Statement lock() {
    tokens.accept("table");
    List<FromItem.Table> tables = tokens.list(grammar.from::table);
    if (!tokens.accept("in")
        || !(tokens.accept("access", "share") || tokens.accept("row", "share"))) {
      return WriteParser.skipRest(tokens, "LOCK TABLE");
    }
    tokens.expect("mode");
    tokens.accept("nowait");
    return new Statement.Lock(tables);
  }
}
