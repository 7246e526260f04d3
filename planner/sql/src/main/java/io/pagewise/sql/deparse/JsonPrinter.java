package io.pagewise.sql.deparse;

import io.pagewise.sql.stored.Node;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/// Writes the SQL/JSON forms of 16 and later.
final class JsonPrinter {
  private static final List<String> CONSTRUCTORS =
      List.of(
          "JSON_OBJECT",
          "JSON_ARRAY",
          "JSON_OBJECTAGG",
          "JSON_ARRAYAGG",
          "JSON",
          "JSON_SCALAR",
          "JSON_SERIALIZE");
  private static final List<String> QUERIES = List.of("JSON_EXISTS", "JSON_QUERY", "JSON_VALUE");
  private static final List<String> ITEM_TYPES = List.of("", " OBJECT", " ARRAY", " SCALAR");
  private static final List<String> BEHAVIORS =
      List.of(
          " NULL",
          " ERROR",
          " EMPTY",
          " TRUE",
          " FALSE",
          " UNKNOWN",
          " EMPTY ARRAY",
          " EMPTY OBJECT",
          " DEFAULT ");
  private static final List<String> WRAPPERS =
      List.of(
          " WITHOUT WRAPPER",
          " WITHOUT WRAPPER",
          " WITH CONDITIONAL WRAPPER",
          " WITH UNCONDITIONAL WRAPPER");
  private static final List<String> ENCODINGS =
      List.of("", " ENCODING UTF8", " ENCODING UTF16", " ENCODING UTF32");
  private static final int JSON_FORMAT = 1;
  private static final int JSONB_FORMAT = 2;

  private final Level level;
  private final SqlText out;
  private final ExprPrinter expressions;

  JsonPrinter(Level level) {
    this.level = level;
    this.out = level.out;
    this.expressions = new ExprPrinter(level);
  }

  void print(Node node, boolean showCasts) {
    switch (node.tag()) {
      case "JSONVALUEEXPR" -> {
        expressions.plain(node.node("raw_expr"));
        out.add(format(node.node("format")));
      }
      case "JSONISPREDICATE" ->
          expressions.grouped(
              () -> {
                expressions.operand(node.node("expr"), true);
                out.add(" IS JSON" + ITEM_TYPES.get(node.integer("item_type")))
                    .addIf(node.bool("unique_keys"), " WITH UNIQUE KEYS");
              });
      case "JSONEXPR" -> query(node, showCasts);
      default -> constructor(node);
    }
  }

  private void constructor(Node node) {
    String name = CONSTRUCTORS.get(node.integer("type") - 1);
    boolean object = name.contains("OBJECT");
    Optional<Node> aggregate = node.optional("func");
    List<Node> arguments =
        aggregate
            .map(CallPrinter::argumentsOf)
            .map(all -> all.subList(0, object ? 2 : 1))
            .orElse(node.nodes("args"));
    out.add(name + "(");
    for (int index = 0; index < arguments.size(); index++) {
      out.addIf(index > 0, object && index % 2 == 1 ? " : " : ", ");
      expressions.shown(arguments.get(index));
    }
    aggregate
        .filter(call -> call.has("aggorder"))
        .ifPresent(
            call -> {
              out.add(" ORDER BY ");
              new KeyPrinter(level, call.nodes("args")).order(call.nodes("aggorder"));
            });
    out.addIf(object && node.bool("absent_on_null"), " ABSENT ON NULL")
        .addIf(name.contains("ARRAY") && !node.bool("absent_on_null"), " NULL ON NULL")
        .addIf(node.bool("unique"), " WITH UNIQUE KEYS")
        .addIf(!name.equals("JSON") && !name.equals("JSON_SCALAR"), returning(node, true));
    aggregate.ifPresentOrElse(new CallPrinter(level)::close, () -> out.add(")"));
  }

  private void query(Node node, boolean showCasts) {
    String name = QUERIES.get(node.integer("op"));
    out.add(name + "(");
    expressions.print(node.node("formatted_expr"), showCasts);
    out.add(", ");
    path(node, showCasts);
    Iterator<String> names = node.texts("passing_names").iterator();
    out.addIf(names.hasNext(), " PASSING ")
        .each(
            node.nodes("passing_values"),
            ", ",
            value -> {
              expressions.print(value, showCasts);
              out.add(" AS " + level.naming.quote(names.next()));
            });
    out.addIf(!name.equals("JSON_EXISTS"), returning(node, name.equals("JSON_QUERY")));
    options(node);
    out.add(")");
  }

  /// What follows the type of a column of JSON_TABLE.
  void column(Node node, boolean ofString) {
    String name = QUERIES.get(node.integer("op"));
    out.addIf(name.equals("JSON_EXISTS"), " EXISTS")
        .addIf(name.equals("JSON_QUERY") && ofString, " FORMAT JSON")
        .add(" PATH ");
    path(node, true);
    options(node);
  }

  private void path(Node node, boolean showCasts) {
    Node path = node.node("path_spec");
    if (path.is("CONST")) {
      out.add(level.naming.bare(expressions.constant(path)));
    } else {
      expressions.print(path, showCasts);
    }
  }

  private void options(Node node) {
    String name = QUERIES.get(node.integer("op"));
    out.addIf(
        name.equals("JSON_QUERY"),
        WRAPPERS.get(node.integer("wrapper"))
            + (node.bool("omit_quotes") ? " OMIT QUOTES" : " KEEP QUOTES"));
    String assumed = name.equals("JSON_EXISTS") ? " FALSE" : " NULL";
    node.optional("on_empty").ifPresent(behavior -> behavior(behavior, " NULL", " ON EMPTY"));
    node.optional("on_error").ifPresent(behavior -> behavior(behavior, assumed, " ON ERROR"));
  }

  void behavior(Node behavior, String assumed, String occasion) {
    String action = BEHAVIORS.get(behavior.integer("btype"));
    if (!action.equals(assumed)) {
      out.add(action);
      if (action.equals(BEHAVIORS.getLast())) {
        expressions.plain(behavior.node("expr"));
      }
      out.add(occasion);
    }
  }

  private String returning(Node node, boolean formatAssumed) {
    TypeRef type = level.typeOf(node);
    Node format = node.node("returning").node("format");
    boolean usual =
        formatAssumed
            && format.integer("format_type")
                == (type.oid() == Oids.JSONB ? JSONB_FORMAT : JSON_FORMAT);
    return " RETURNING " + level.naming.type(type) + (usual ? "" : format(format));
  }

  private static String format(Node format) {
    int type = format.integer("format_type");
    return type == 0
        ? ""
        : (type == JSONB_FORMAT ? " FORMAT JSONB" : " FORMAT JSON")
            + ENCODINGS.get(format.integer("encoding"));
  }
}
