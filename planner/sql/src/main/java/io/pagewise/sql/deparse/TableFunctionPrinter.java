package io.pagewise.sql.deparse;

import io.pagewise.sql.stored.Node;
import io.pagewise.sql.stored.NodeTypes;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes XMLTABLE and JSON_TABLE.
final class TableFunctionPrinter {
  private final Node table;
  private final SqlText out;
  private final Naming naming;
  private final ExprPrinter expressions;
  private final JsonPrinter json;
  private final List<TypeRef> types;

  TableFunctionPrinter(Level level, Node table) {
    this.table = table;
    out = level.out;
    naming = level.naming;
    expressions = new ExprPrinter(level);
    json = new JsonPrinter(level);
    types = NodeTypes.listed(table, "coltypes", "coltypmods", "colcollations");
  }

  void print() {
    if (table.has("plan")) {
      jsonTable();
    } else {
      xmlTable();
    }
  }

  private void xmlTable() {
    Iterator<String> prefixes = table.texts("ns_names").iterator();
    out.add("XMLTABLE(")
        .addIf(prefixes.hasNext(), "XMLNAMESPACES (")
        .each(
            table.nodes("ns_uris"),
            ", ",
            uri -> {
              expressions.shown(uri);
              out.add(" AS " + naming.quote(prefixes.next()));
            });
    out.addIf(table.has("ns_uris"), "), ");
    enclosed("", table.optional("rowexpr"));
    enclosed(" PASSING ", table.optional("docexpr"));
    for (int i = 0; i < types.size(); i++) {
      out.add(i == 0 ? " COLUMNS " : ", ");
      if (heading(i, i == table.integer("ordinalitycol"))) {
        enclosed(" DEFAULT ", table.places("coldefexprs").get(i));
        enclosed(" PATH ", table.places("colexprs").get(i));
        out.addIf(table.integers("notnulls").contains(i), " NOT NULL");
      }
    }
    out.add(")");
  }

  private void enclosed(String keyword, Optional<Node> expression) {
    expression.ifPresent(
        node -> out.add(keyword).parenthesize(true, () -> expressions.shown(node)));
  }

  /// Writes a column's name and type, and tells whether more follows.
  private boolean heading(int column, boolean ordinality) {
    out.add(naming.quote(table.texts("colnames").get(column)))
        .add(ordinality ? " FOR ORDINALITY" : " " + naming.type(types.get(column)));
    return !ordinality;
  }

  private void jsonTable() {
    Node document = table.node("docexpr");
    out.add("JSON_TABLE(");
    indented(
        () -> {
          newLine("");
          expressions.shown(document.node("formatted_expr"));
          out.add(", " + path(table.node("plan")));
          passing(document);
          columns(table.node("plan"));
          json.behavior(document.node("on_error"), " EMPTY ARRAY", " ON ERROR");
        });
    newLine(")");
  }

  private void passing(Node document) {
    Iterator<String> names = document.texts("passing_names").iterator();
    if (names.hasNext()) {
      out.add(" ");
      newLine("PASSING ");
      indented(
          () ->
              out.each(
                  document.nodes("passing_values"),
                  ", ",
                  value -> {
                    newLine("");
                    expressions.plain(value);
                    out.add(" AS " + naming.quote(names.next()));
                  }));
    }
  }

  private String path(Node scan) {
    Node path = scan.node("path");
    return naming.bare(expressions.constant(path.node("value")))
        + " AS "
        + naming.quote(path.text("name"));
  }

  private void columns(Node scan) {
    List<Runnable> items = new ArrayList<>();
    IntStream.rangeClosed(Math.max(scan.integer("colMin"), 0), scan.integer("colMax"))
        .forEach(column -> items.add(() -> column(column)));
    scan.optional("child").stream()
        .flatMap(TableFunctionPrinter::siblings)
        .forEach(nested -> items.add(() -> nested(nested)));
    out.add(" ");
    newLine("COLUMNS (");
    indented(() -> out.addIf(scan.integer("colMin") < 0, " ").each(items, ", ", Runnable::run));
    newLine(")");
  }

  private static Stream<Node> siblings(Node plan) {
    return plan.has("path")
        ? Stream.of(plan)
        : Stream.concat(siblings(plan.node("lplan")), siblings(plan.node("rplan")));
  }

  private void nested(Node scan) {
    newLine("NESTED PATH ");
    out.add(path(scan));
    columns(scan);
  }

  private void column(int column) {
    Optional<Node> value = table.places("colvalexprs").get(column);
    newLine("");
    if (heading(column, value.isEmpty())) {
      json.column(
          value.orElseThrow(),
          naming.catalog().types().get(types.get(column).oid()).category() == 'S');
    }
  }

  private void newLine(String keyword) {
    out.line(keyword);
  }

  private void indented(Runnable content) {
    out.indent += SqlText.HALF_STEP;
    content.run();
    out.indent -= SqlText.HALF_STEP;
  }
}
