package io.pagewise.sql.deparse;

import io.pagewise.engine.plan.JoinKind;
import io.pagewise.sql.stored.Node;
import io.pagewise.sql.stored.NodeCodes;
import io.pagewise.sql.stored.NodeTypes;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Writes FROM clauses.
final class FromPrinter {
  private static final int UNNEST_ARRAY = 2331;

  private final Level level;
  private final SqlText out;
  private final Naming naming;
  private final ExprPrinter expressions;

  FromPrinter(Level level) {
    this.level = level;
    this.out = level.out;
    this.naming = level.naming;
    this.expressions = new ExprPrinter(level);
  }

  void print(String keyword) {
    boolean first = true;
    for (Node item : level.query.node("jointree").nodes("fromlist")) {
      if (!level.entry(item.integer("rtindex")).bool("inFromCl")) {
        continue;
      }
      if (first) {
        out.clause(keyword, 2);
        item(item);
      } else {
        out.add(", ").item(out.capture(() -> item(item)), true, false);
      }
      first = false;
    }
  }

  void values(Node entry) {
    out.add("VALUES ")
        .each(
            entry.rows("values_lists"),
            ", ",
            row ->
                out.parenthesize(
                    true, () -> out.each(row, ",", value -> expressions.item(value, false))));
  }

  /// An entry's alias with a space before it, unless its own name will do.
  String alias(int index) {
    Node entry = level.entry(index);
    String own =
        switch (entry.integer("rtekind")) {
          case NodeCodes.RELATION -> naming.catalog().relation(entry.integer("relid")).name();
          case NodeCodes.COMMON_TABLE -> entry.text("ctename");
          case NodeCodes.SUBQUERY, NodeCodes.JOIN, NodeCodes.FUNCTION, NodeCodes.VALUES -> "";
          default -> level.name(index);
        };
    boolean needed =
        entry.has("alias")
            || !level.columns.aliases(index).isEmpty()
            || !level.name(index).equals(own);
    return needed ? " " + naming.quote(level.name(index)) : "";
  }

  private void item(Node item) {
    int index = item.integer("rtindex");
    Node entry = level.entry(index);
    out.addIf(entry.bool("lateral"), "LATERAL ");
    switch (entry.integer("rtekind")) {
      case NodeCodes.RELATION -> out.addIf(!entry.bool("inh"), "ONLY ").add(level.relation(entry));
      case NodeCodes.SUBQUERY ->
          out.parenthesize(
              true,
              () -> new QueryPrinter(level.enter(entry.node("subquery")), List.of(), true).print());
      case NodeCodes.JOIN ->
          out.parenthesize(!out.style.fewParentheses() || item.has("alias"), () -> join(item));
      case NodeCodes.FUNCTION -> functions(entry);
      case NodeCodes.VALUES -> out.parenthesize(true, () -> values(entry));
      case NodeCodes.COMMON_TABLE -> out.add(naming.quote(entry.text("ctename")));
      default -> new TableFunctionPrinter(level, entry.node("tablefunc")).print();
    }
    out.add(alias(index));
    List<String> aliases = level.columns.aliases(index);
    if (isOneCall(entry) && entry.nodes("functions").getFirst().has("funccolnames")) {
      out.add(definitions(entry.nodes("functions").getFirst(), aliases));
    } else {
      out.addIf(!aliases.isEmpty(), "(" + naming.quoteAll(aliases) + ")");
    }
    entry.optional("tablesample").ifPresent(this::sample);
  }

  private void join(Node join) {
    JoinKind kind = NodeCodes.JOINS.get(join.integer("jointype"));
    Node right = join.node("rarg");
    item(join.node("larg"));
    out.clause(
        kind != JoinKind.INNER
            ? " " + kind + " JOIN "
            : join.has("quals") ? " JOIN " : " CROSS JOIN ",
        SqlText.HALF_STEP);
    out.parenthesize(
        out.style.fewParentheses() && right.is("JOINEXPR") && !right.has("alias"),
        () -> item(right));
    if (join.has("usingClause")) {
      out.add(" USING (" + naming.quoteAll(level.columns.using(join.integer("rtindex"))) + ")");
      join.optional("join_using_alias")
          .ifPresent(alias -> out.add(" AS " + naming.quote(alias.text("aliasname"))));
    } else if (join.has("quals")) {
      out.add(" ON ");
      expressions.grouped(() -> expressions.plain(join.node("quals")));
    } else {
      out.addIf(kind != JoinKind.INNER, " ON TRUE");
    }
  }

  private static boolean isOneCall(Node entry) {
    List<Node> functions = entry.nodes("functions");
    return functions.size() == 1
        && !(functions.getFirst().has("funccolnames") && entry.bool("funcordinality"));
  }

  private void functions(Node entry) {
    List<Node> functions = entry.nodes("functions");
    if (isOneCall(entry)) {
      call(functions.getFirst().node("funcexpr"));
    } else if (functions.stream()
        .allMatch(
            each ->
                each.node("funcexpr").integer("funcid") == UNNEST_ARRAY
                    && !each.has("funccolnames"))) {
      expressions.list(
          "UNNEST(",
          functions.stream().flatMap(each -> each.node("funcexpr").nodes("args").stream()).toList(),
          ")");
    } else {
      out.add("ROWS FROM(")
          .each(
              functions,
              ", ",
              each -> {
                call(each.node("funcexpr"));
                out.addIf(
                    each.has("funccolnames"),
                    " AS " + definitions(each, each.texts("funccolnames")));
              });
      out.add(")");
    }
    out.addIf(entry.bool("funcordinality"), " WITH ORDINALITY");
  }

  private void call(Node call) {
    if (new CallPrinter(level).isWrittenAsCall(call)) {
      expressions.shown(call);
    } else {
      out.add("CAST(");
      expressions.plain(call);
      out.add(" AS " + naming.type(level.typeOf(call)) + ")");
    }
  }

  private String definitions(Node function, List<String> names) {
    List<TypeRef> types =
        NodeTypes.listed(function, "funccoltypes", "funccoltypmods", "funccolcollations");
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                naming.quote(names.get(i))
                    + " "
                    + naming.type(types.get(i))
                    + naming.collate(types.get(i)))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private void sample(Node sample) {
    out.add(" TABLESAMPLE " + naming.function(sample.integer("tsmhandler")) + " (")
        .each(sample.nodes("args"), ", ", expressions::plain);
    sample
        .optional("repeatable")
        .ifPresent(
            seed -> {
              out.add(") REPEATABLE (");
              expressions.plain(seed);
            });
    out.add(")");
  }
}
