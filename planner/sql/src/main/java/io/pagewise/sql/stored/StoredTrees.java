package io.pagewise.sql.stored;

import io.pagewise.engine.plan.Expr;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.Resolver;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.RuleEvent;
import io.pagewise.types.system.RuleRow;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Turns stored views, function bodies and expressions into the typed tree, for one statement.
public final class StoredTrees {
  private static final Set<String> TEXT_ONLY =
      Set.of(
          "CTESEARCHCLAUSE",
          "CTECYCLECLAUSE",
          "TABLESAMPLECLAUSE",
          "TABLEFUNC",
          "XMLEXPR",
          "JSONCONSTRUCTOREXPR",
          "JSONEXPR",
          "JSONISPREDICATE");

  private final Catalog catalog;
  private final Resolver resolver;

  public StoredTrees(Catalog catalog, Resolver resolver) {
    this.catalog = catalog;
    this.resolver = resolver;
  }

  /// The stored query of a view or materialized view.
  public static Optional<Node> definition(SystemTables system, int view) {
    return RuleRow.ofRelation(system, view).stream()
        .filter(rule -> rule.event() == RuleEvent.SELECT)
        .findFirst()
        .map(rule -> Node.parse(rule.actionsTree()));
  }

  /// A view's query. Its outputs match the view's attributes by position; a column that was renamed
  /// has its old name here.
  public Query query(Node tree) {
    return new QueryReader(top(List.of()).enter(tree, 1)).read();
  }

  /// Whether a tree has syntax that can only be read by way of its text.
  public static boolean needsText(Node tree) {
    return TEXT_ONLY.contains(tree.tag())
        || tree.children().stream().anyMatch(StoredTrees::needsText);
  }

  /// A `prosqlbody`, with `arguments` in place of its parameters. `RETURN x` has no FROM.
  public Query functionBody(String tree, List<Expr> arguments) {
    List<Node> statements = Node.parseAll(tree);
    if (statements.size() != 1) {
      throw PagewiseException.unsupported("a SQL function of " + statements.size() + " statements");
    }
    return new QueryReader(top(arguments).enter(statements.getFirst(), 1)).read();
  }

  /// A list of expressions without columns, such as `proargdefaults`.
  public List<Expr> expressions(String tree) {
    return expressions(tree, RangeTable.NO_COLUMNS);
  }

  /// A list of expressions over one table, such as `indexprs` or `partexprs`.
  ///
  /// @param column gives the expression for an attribute number
  public List<Expr> expressions(String tree, IntFunction<Expr> column) {
    return new ExprReader(RangeTable.top(catalog, resolver, List.of(), column))
        .readAll(Node.parseAll(tree));
  }

  /// A default, generation expression, index predicate or check.
  ///
  /// @param domainValue what VALUE stands for in a domain's check
  public Expr expression(String tree, IntFunction<Expr> column, @Nullable Expr domainValue) {
    return new ExprReader(RangeTable.top(catalog, resolver, List.of(), column))
        .withSubject(domainValue)
        .read(Node.parse(tree));
  }

  private RangeTable top(List<Expr> arguments) {
    return RangeTable.top(catalog, resolver, arguments, RangeTable.NO_COLUMNS);
  }
}
