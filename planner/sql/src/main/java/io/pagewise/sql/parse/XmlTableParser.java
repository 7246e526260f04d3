package io.pagewise.sql.parse;

import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Reads XMLTABLE as the query that it stands for: a function in FROM gives the text of each row's
/// columns, and the select list converts them.
final class XmlTableParser {
  private final Grammar grammar;
  private final Tokens tokens;

  /// The name of its rows in the query, which no written name can equal.
  private final String alias;

  private final List<Expression> arguments = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private int paths;

  XmlTableParser(Grammar grammar) {
    this.grammar = grammar;
    tokens = grammar.tokens;
    alias = "\0" + tokens.position();
  }

  QueryExpression table() {
    int position = tokens.position();
    tokens.expect("xmltable", "(");
    List<Expression> namespaces = new ArrayList<>();
    if (tokens.accept("xmlnamespaces")) {
      tokens.parenthesizedList(this::namespace).forEach(namespaces::addAll);
      tokens.expect(",");
    }
    arguments.add(grammar.primaries.primary());
    arguments.add(new XmlSyntaxParser(grammar).passing());
    arguments.add(
        new Expression.Cast(
            new Expression.ArrayConstructor(namespaces, position),
            new TypeName(List.of("pg_catalog", "text"), List.of(), true, position),
            position));
    tokens.expect("columns");
    List<QueryExpression.Target> columns = tokens.list(this::column);
    tokens.expect(")");
    var rows =
        new FromItem.Functions(
            List.of(
                new FromItem.TableFunction(
                    new Expression.Xml("xmltable", arguments, null, position), List.of())),
            true,
            new FromItem.Alias(alias, List.of(alias + "cells", alias + "number")));
    return QueryExpression.select(columns, List.of(rows));
  }

  private List<Expression> namespace() {
    if (tokens.at("default")) {
      throw PagewiseException.unsupported("DEFAULT namespace").at(tokens.position());
    }
    Expression uri = grammar.operators.restricted();
    tokens.expect("as");
    return List.of(JsonSyntaxParser.text(tokens.label()), uri);
  }

  private QueryExpression.Target column() {
    int position = tokens.position();
    String name = tokens.name();
    if (!names.add(name)) {
      throw Tokens.error("column name \"" + name + "\" is not unique", position);
    }
    if (tokens.accept("for", "ordinality")) {
      return new QueryExpression.Target(
          new Expression.Cast(part("number"), TypeName.builtin("int4", position), position), name);
    }
    TypeName type = grammar.types.type();
    Expression path = JsonSyntaxParser.text(name);
    Expression otherwise = XmlSyntaxParser.nothing();
    boolean required = false;
    while (!tokens.at(",") && !tokens.at(")")) {
      switch (tokens.oneOf("path", "default", "not", "null")) {
        case "path" -> path = grammar.operators.restricted();
        case "default" -> otherwise = grammar.operators.restricted();
        case "not" -> {
          tokens.expect("null");
          required = true;
        }
        default -> {}
      }
    }
    arguments.add(path);
    arguments.add(new Expression.Cast(XmlSyntaxParser.nothing(), type, position));
    var index = new Expression.Index(null, XmlSyntaxParser.number(++paths), false);
    Expression text = new Expression.Subscripts(part("cells"), List.of(index), position);
    Expression value = new Expression.Xml("xml_cell", List.of(text, otherwise), type, position);
    return new QueryExpression.Target(
        required
            ? new Expression.Xml(
                "xml_required", List.of(value, JsonSyntaxParser.text(name)), null, position)
            : value,
        name);
  }

  private Expression part(String column) {
    return new Expression.Name(List.of(alias, alias + column), false, 0);
  }
}
