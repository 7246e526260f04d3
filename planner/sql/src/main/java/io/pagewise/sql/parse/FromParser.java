package io.pagewise.sql.parse;

import io.pagewise.engine.plan.JoinKind;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.FromItem.Alias;
import io.pagewise.sql.syntax.FromItem.ColumnDefinition;
import io.pagewise.sql.syntax.FromItem.TableFunction;
import io.pagewise.sql.syntax.QueryExpression;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The items of a FROM clause.
final class FromParser {
  private static final Set<String> JOIN_WORDS =
      Keywords.words("join cross natural inner left right full");

  private final Grammar grammar;
  private final Tokens tokens;

  FromParser(Grammar grammar, Tokens tokens) {
    this.grammar = grammar;
    this.tokens = tokens;
  }

  FromItem item() {
    tokens.enter();
    FromItem item = primary();
    while (tokens.peek().isAny(JOIN_WORDS)) {
      item = join(item);
    }
    tokens.leave();
    return item;
  }

  private FromItem join(FromItem left) {
    boolean cross = tokens.accept("cross");
    boolean natural = !cross && tokens.accept("natural");
    JoinKind kind = JoinKind.INNER;
    if (!cross && !tokens.at("join")) {
      String word = tokens.oneOf("inner", "left", "right", "full");
      kind = JoinKind.valueOf(word.toUpperCase(Locale.ROOT));
      if (kind != JoinKind.INNER) {
        tokens.accept("outer");
      }
    }
    tokens.expect("join");
    if (cross || natural) {
      return new FromItem.Join(kind, left, primary(), natural, List.of(), null, null, null);
    }
    // A join that still needs its ON takes the joins before that ON as its right side.
    FromItem right = item();
    if (tokens.accept("using")) {
      List<String> columns = tokens.parenthesizedList(tokens::name);
      String alias = tokens.accept("as") ? tokens.name() : null;
      return new FromItem.Join(kind, left, right, false, columns, alias, null, null);
    }
    tokens.expect("on");
    return new FromItem.Join(kind, left, right, false, List.of(), null, grammar.expression(), null);
  }

  private FromItem primary() {
    boolean lateral = tokens.accept("lateral");
    int position = tokens.position();
    if (grammar.queries.atParenthesizedQuery()) {
      return new FromItem.Subquery(grammar.queries.parenthesized(), lateral, alias(), position);
    }
    if (!lateral && tokens.accept("(")) {
      if (!(item() instanceof FromItem.Join join)) {
        throw tokens.unexpected();
      }
      tokens.expect(")");
      Alias alias = alias();
      return alias == null ? join : join.named(alias);
    }
    if (tokens.at("json_table", "(") || tokens.at("xmltable", "(")) {
      String name = tokens.peek().text();
      QueryExpression query =
          tokens.at("xmltable")
              ? new XmlTableParser(grammar).table()
              : new JsonTableParser(grammar).table();
      return new FromItem.Subquery(
          query, true, Objects.requireNonNullElse(alias(), new Alias(name, List.of())), position);
    }
    if (tokens.accept("rows", "from")) {
      return functions(tokens.parenthesizedList(this::listedFunction));
    }
    if (lateral || atFunction()) {
      return functions(List.of(new TableFunction(function(), List.of())));
    }
    FromItem.Table table = table();
    Expression asOf = systemTime();
    return new FromItem.Table(
        table.name(), table.only(), asOf, alias(), sample(), table.position());
  }

  private @Nullable Expression systemTime() {
    if (!tokens.accept("for", "system_time")) {
      return null;
    }
    tokens.expect("as");
    tokens.expect("of");
    return grammar.expression();
  }

  private FromItem.@Nullable Sample sample() {
    if (!tokens.accept("tablesample")) {
      return null;
    }
    int position = tokens.position();
    return new FromItem.Sample(
        tokens.qualifiedName(),
        tokens.parenthesized(grammar::expressions),
        tokens.accept("repeatable") ? tokens.parenthesized(grammar::expression) : null,
        position);
  }

  FromItem.Table table() {
    boolean only = tokens.accept("only");
    int position = tokens.position();
    List<String> name =
        only && tokens.at("(")
            ? tokens.parenthesized(tokens::qualifiedName)
            : tokens.qualifiedName();
    if (!only) {
      tokens.accept("*");
    }
    return new FromItem.Table(name, only, position);
  }

  private boolean atFunction() {
    int ahead = 1;
    while (tokens.peek(ahead).is(".")) {
      ahead += 2;
    }
    return !tokens.at("only")
        && (tokens.peek(ahead).is("(") || !Keywords.namesColumn(tokens.peek()));
  }

  private Expression function() {
    Expression special = grammar.specialForms.parse();
    if (special != null) {
      return special;
    }
    int position = tokens.position();
    if (!Keywords.isUnreserved(tokens.peek())) {
      throw tokens.unexpected();
    }
    return grammar.calls.call(tokens.qualify(tokens.next().text()), position);
  }

  private TableFunction listedFunction() {
    Expression call = function();
    return new TableFunction(call, tokens.accept("as") ? columnDefinitions() : List.of());
  }

  private FromItem functions(List<TableFunction> functions) {
    boolean ordinality = tokens.accept("with", "ordinality");
    int ahead = tokens.at("as") ? 1 : 0;
    boolean named = Keywords.namesColumn(tokens.peek(ahead));
    ahead += named ? 1 : 0;
    if (ahead == 0 || !tokens.peek(ahead).is("(") || !Keywords.isLabel(tokens.peek(ahead + 2))) {
      return new FromItem.Functions(functions, ordinality, alias());
    }
    tokens.accept("as");
    Alias alias = named ? new Alias(tokens.name(), List.of()) : null;
    int position = tokens.peek(1).position();
    List<ColumnDefinition> columns = columnDefinitions();
    if (functions.size() > 1 || !functions.getFirst().columns().isEmpty()) {
      throw Tokens.error(
          "ROWS FROM() with multiple functions cannot have a column definition list", position);
    }
    if (ordinality) {
      throw Tokens.error("WITH ORDINALITY cannot be used with a column definition list", position);
    }
    return new FromItem.Functions(
        List.of(new TableFunction(functions.getFirst().call(), columns)), false, alias);
  }

  private List<ColumnDefinition> columnDefinitions() {
    return tokens.parenthesizedList(
        () ->
            new ColumnDefinition(
                tokens.name(),
                grammar.types.type(),
                tokens.accept("collate") ? tokens.qualifiedName() : List.of()));
  }

  private @Nullable Alias alias() {
    if (!tokens.accept("as") && !Keywords.namesColumn(tokens.peek())) {
      return null;
    }
    return new Alias(tokens.name(), columnNames());
  }

  List<String> columnNames() {
    return tokens.at("(") ? tokens.parenthesizedList(tokens::name) : List.of();
  }
}
