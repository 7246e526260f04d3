package io.pagewise.sql.parse;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.query.From.SetOperator;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.Expression.Literal;
import io.pagewise.sql.syntax.Expression.LiteralKind;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.QueryExpression.GroupItem;
import io.pagewise.sql.syntax.QueryExpression.GroupKeys;
import io.pagewise.sql.syntax.QueryExpression.Target;
import io.pagewise.sql.syntax.QueryExpression.With;
import io.pagewise.sql.syntax.SortItem;
import io.pagewise.sql.syntax.WindowDefinition;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// SELECT, VALUES and TABLE, with their set operations and WITH clauses.
final class QueryParser {
  private static final Set<String> STARTS = Keywords.words("select table with");
  private static final Set<String> CONTINUATIONS =
      Keywords.words(") union intersect except order limit offset fetch for");
  private static final Set<String> AFTER_TARGETS =
      Keywords.words("; into from where group having window");
  private static final Set<String> WRITES = Keywords.words("insert update delete merge");

  private final Grammar grammar;
  private final Tokens tokens;

  QueryParser(Grammar grammar, Tokens tokens) {
    this.grammar = grammar;
    this.tokens = tokens;
  }

  /// Tells `((SELECT 1) UNION SELECT 2)` from `((SELECT 1) + 2)` by what follows each parenthesis.
  boolean atParenthesizedQuery() {
    int ahead = 0;
    while (tokens.peek(ahead).is("(")) {
      ahead++;
    }
    if (ahead == 0 || !startsQuery(ahead)) {
      return false;
    }
    return IntStream.range(1, ahead).allMatch(i -> tokens.afterParentheses(i).isAny(CONTINUATIONS));
  }

  boolean startsQuery(int ahead) {
    Token token = tokens.peek(ahead);
    return token.isAny(STARTS) || (token.is("values") && tokens.peek(ahead + 1).is("("));
  }

  QueryExpression parenthesized() {
    return tokens.parenthesized(this::query);
  }

  QueryExpression query() {
    tokens.enter();
    int position = tokens.position();
    With with = tokens.accept("with") ? with() : null;
    QueryExpression query =
        with != null && tokens.peek().isAny(WRITES) ? skipWrite(false) : unions();
    if (with != null && query.with() != null) {
      throw Tokens.error("multiple WITH clauses not allowed", position);
    }
    List<SortItem> order = grammar.calls.orderBy();
    if (!order.isEmpty() && !query.orderBy().isEmpty()) {
      throw Tokens.error("multiple ORDER BY clauses not allowed", order.getFirst().value().start());
    }
    query =
        limits(
            new QueryExpression(
                with == null ? query.with() : with,
                query.body(),
                order.isEmpty() ? query.orderBy() : order,
                query.offset(),
                query.limit(),
                query.withTies()));
    tokens.leave();
    return query;
  }

  /// Steps over an INSERT or the like that stands where a query could, and notes it.
  private QueryExpression skipWrite(boolean nested) {
    grammar.write = nested ? "SELECT" : tokens.peek().text().toUpperCase(Locale.ROOT);
    for (int depth = 0; !tokens.atStatementEnd() && (depth > 0 || !tokens.at(")")); tokens.next()) {
      depth += tokens.at("(") ? 1 : tokens.at(")") ? -1 : 0;
    }
    return QueryExpression.select(List.of(), List.of());
  }

  private QueryExpression limits(QueryExpression query) {
    Expression offset = query.offset();
    Expression limit = query.limit();
    boolean ties = query.withTies();
    while (true) {
      int position = tokens.position();
      if (limit == null && tokens.accept("limit")) {
        limit =
            tokens.accept("all")
                ? new Literal(LiteralKind.NULL, "", position)
                : grammar.expression();
        if (tokens.at(",")) {
          throw Tokens.error("LIMIT #,# syntax is not supported", position)
              .withHint("Use separate LIMIT and OFFSET clauses.");
        }
      } else if (limit == null && tokens.accept("fetch")) {
        tokens.oneOf("first", "next");
        boolean one = tokens.at("row") || tokens.at("rows");
        limit =
            one ? new Literal(LiteralKind.NUMBER, "1", position) : grammar.operators.restricted();
        tokens.oneOf("row", "rows");
        int tiesAt = tokens.position();
        ties = tokens.accept("with");
        tokens.expect(ties ? "ties" : "only");
        if (ties && query.orderBy().isEmpty()) {
          throw Tokens.error("WITH TIES cannot be specified without ORDER BY clause", tiesAt);
        }
      } else if (offset == null && tokens.accept("offset")) {
        offset = grammar.expression();
        if (!tokens.accept("row")) {
          tokens.accept("rows");
        }
      } else if (tokens.accept("for")) {
        locking();
      } else {
        return new QueryExpression(
            query.with(), query.body(), query.orderBy(), offset, limit, ties);
      }
    }
  }

  private void locking() {
    if (tokens.accept("read", "only")) {
      return;
    }
    String strength = tokens.oneOf("update", "share", "no", "key");
    if (strength.equals("no")) {
      tokens.expect("key", "update");
      strength = "no key update";
    } else if (strength.equals("key")) {
      tokens.expect("share");
      strength = "key share";
    }
    if (tokens.accept("of")) {
      tokens.list(tokens::qualifiedName);
    }
    if (!tokens.accept("nowait")) {
      tokens.accept("skip", "locked");
    }
    grammar.write = "SELECT FOR " + strength.toUpperCase(Locale.ROOT);
  }

  private QueryExpression unions() {
    QueryExpression query = intersections();
    while (tokens.at("union") || tokens.at("except")) {
      query = combine(query, this::intersections);
    }
    return query;
  }

  private QueryExpression intersections() {
    QueryExpression query = primary();
    while (tokens.at("intersect")) {
      query = combine(query, this::primary);
    }
    return query;
  }

  private QueryExpression combine(QueryExpression left, Supplier<QueryExpression> right) {
    var operator = SetOperator.valueOf(tokens.next().text().toUpperCase(Locale.ROOT));
    boolean all = !tokens.accept("distinct") && tokens.accept("all");
    return QueryExpression.of(new QueryExpression.SetOperation(operator, all, left, right.get()));
  }

  private QueryExpression primary() {
    if (tokens.at("(")) {
      return parenthesized();
    }
    int position = tokens.position();
    return switch (tokens.oneOf("select", "values", "table")) {
      case "select" -> QueryExpression.of(select());
      case "values" ->
          QueryExpression.of(
              new QueryExpression.Values(
                  tokens.list(() -> tokens.parenthesized(grammar::expressions))));
      default -> QueryExpression.select(List.of(star(position)), List.of(grammar.from.table()));
    };
  }

  static Target star(int position) {
    return new Target(new Expression.Name(List.of(), true, position), null);
  }

  private QueryExpression.Select select() {
    boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
    List<Expression> distinctOn =
        distinct && tokens.accept("on") ? tokens.parenthesized(grammar::expressions) : List.of();
    Token next = tokens.peek();
    boolean empty =
        next.kind() == Kind.END || next.isAny(AFTER_TARGETS) || next.isAny(CONTINUATIONS);
    List<Target> targets = empty && !distinct ? List.of() : tokens.list(this::target);
    if (tokens.accept("into")) {
      var _ = tokens.accept("local") || tokens.accept("global");
      grammar.intoTemporary = tokens.accept("temp") || tokens.accept("temporary");
      var _ = tokens.accept("unlogged");
      tokens.accept("table");
      grammar.into = tokens.qualifiedName();
      grammar.write = "SELECT INTO";
    }
    List<FromItem> from = tokens.accept("from") ? tokens.list(grammar.from::item) : List.of();
    Expression where = tokens.accept("where") ? grammar.expression() : null;
    List<GroupItem> groupBy = List.of();
    boolean groupDistinct = false;
    if (tokens.accept("group")) {
      tokens.expect("by");
      groupDistinct = !tokens.accept("all") && tokens.accept("distinct");
      groupBy = tokens.list(this::groupItem);
    }
    Expression having = tokens.accept("having") ? grammar.expression() : null;
    return new QueryExpression.Select(
        distinct && distinctOn.isEmpty(),
        distinctOn,
        targets,
        from,
        where,
        groupBy,
        groupDistinct,
        having,
        tokens.accept("window") ? windows() : Map.of());
  }

  private Target target() {
    int position = tokens.position();
    if (tokens.accept("*")) {
      return star(position);
    }
    Expression value = grammar.expression();
    boolean labelled = tokens.accept("as") || Keywords.isBareLabel(tokens.peek());
    return new Target(value, labelled ? tokens.label() : null);
  }

  private Map<String, WindowDefinition> windows() {
    var windows = new LinkedHashMap<String, WindowDefinition>();
    do {
      String name = tokens.name();
      tokens.expect("as");
      WindowDefinition window = grammar.calls.window();
      if (windows.put(name, window) != null) {
        throw new PagewiseException(
                SqlState.WINDOWING_ERROR, "window \"" + name + "\" is already defined")
            .at(window.position());
      }
    } while (tokens.accept(","));
    return windows;
  }

  private GroupItem groupItem() {
    int position = tokens.position();
    if (tokens.at("rollup", "(") || tokens.at("cube", "(")) {
      boolean cube = tokens.next().is("cube");
      List<GroupKeys> items = tokens.parenthesizedList(this::groupKeys);
      return cube ? new QueryExpression.Cube(items, position) : new QueryExpression.Rollup(items);
    }
    if (tokens.accept("grouping", "sets")) {
      tokens.enter();
      List<GroupItem> items = tokens.parenthesizedList(this::groupItem);
      tokens.leave();
      return new QueryExpression.GroupingSets(items);
    }
    return tokens.accept("(", ")") ? new GroupKeys(List.of()) : groupKeys();
  }

  private GroupKeys groupKeys() {
    var keys = new ArrayList<Expression>();
    flatten(grammar.expression(), keys);
    return new GroupKeys(keys);
  }

  private static void flatten(Expression key, List<Expression> keys) {
    if (key instanceof Expression.Row row && !row.keyword()) {
      row.fields().forEach(field -> flatten(field, keys));
    } else {
      keys.add(key);
    }
  }

  private With with() {
    boolean recursive = !tokens.at("recursive", "as") && tokens.accept("recursive");
    return new With(recursive, tokens.list(this::withQuery));
  }

  private QueryExpression.WithQuery withQuery() {
    int position = tokens.position();
    String name = tokens.name();
    List<String> columns = grammar.from.columnNames();
    tokens.expect("as");
    Query.Materialize materialize = Query.Materialize.DEFAULT;
    if (tokens.accept("materialized")) {
      materialize = Query.Materialize.ALWAYS;
    } else if (tokens.accept("not", "materialized")) {
      materialize = Query.Materialize.NEVER;
    }
    QueryExpression query =
        tokens.parenthesized(() -> tokens.peek().isAny(WRITES) ? skipWrite(true) : query());
    return new QueryExpression.WithQuery(
        name, columns, materialize, query, search(), cycle(), position);
  }

  private QueryExpression.@Nullable Search search() {
    int position = tokens.position();
    if (!tokens.accept("search")) {
      return null;
    }
    boolean breadthFirst = tokens.oneOf("breadth", "depth").equals("breadth");
    tokens.expect("first", "by");
    List<String> columns = tokens.list(tokens::name);
    tokens.expect("set");
    return new QueryExpression.Search(breadthFirst, columns, tokens.name(), position);
  }

  private QueryExpression.@Nullable Cycle cycle() {
    int position = tokens.position();
    if (!tokens.accept("cycle")) {
      return null;
    }
    List<String> columns = tokens.list(tokens::name);
    tokens.expect("set");
    String mark = tokens.name();
    Expression marked = new Literal(LiteralKind.BOOLEAN, "true", position);
    Expression unmarked = new Literal(LiteralKind.BOOLEAN, "false", position);
    if (tokens.accept("to")) {
      marked = grammar.primaries.primary();
      tokens.expect("default");
      unmarked = grammar.primaries.primary();
    }
    tokens.expect("using");
    return new QueryExpression.Cycle(columns, mark, marked, unmarked, tokens.name(), position);
  }
}
