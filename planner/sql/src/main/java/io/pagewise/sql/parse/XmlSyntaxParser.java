package io.pagewise.sql.parse;

import io.pagewise.functions.xml.XmlValues;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// The XML functions that have a syntax of their own.
final class XmlSyntaxParser {
  static final Set<String> NAMES =
      Keywords.words(
          "xmlconcat xmlelement xmlexists xmlforest xmlparse xmlpi xmlroot xmlserialize");

  private final Grammar grammar;
  private final Tokens tokens;

  XmlSyntaxParser(Grammar grammar) {
    this.grammar = grammar;
    this.tokens = grammar.tokens;
  }

  /// Reads from one of [#NAMES].
  Expression construct() {
    int position = tokens.position();
    String name = tokens.next().text();
    tokens.expect("(");
    if (name.equals("xmlexists")) {
      Expression exists =
          Expression.Call.builtin(name, position, grammar.primaries.primary(), passing());
      tokens.expect(")");
      return exists;
    }
    TypeName type = null;
    List<Expression> arguments = new ArrayList<>();
    switch (name) {
      case "xmlconcat" -> arguments.addAll(grammar.expressions());
      case "xmlelement" -> arguments.addAll(element());
      case "xmlforest" -> arguments.addAll(named());
      case "xmlpi" -> arguments.addAll(instruction());
      case "xmlroot" -> arguments.addAll(root());
      default -> {
        boolean document = tokens.oneOf("document", "content").equals("document");
        arguments.add(grammar.expression());
        arguments.add(
            new Expression.Literal(Expression.LiteralKind.BOOLEAN, String.valueOf(document), 0));
        type = name.equals("xmlserialize") ? serializedType() : null;
        if (!tokens.accept("preserve", "whitespace")) {
          tokens.accept("strip", "whitespace");
        }
      }
    }
    tokens.expect(")");
    return new Expression.Xml(name, arguments, type, position);
  }

  private Expression name() {
    tokens.expect("name");
    return JsonSyntaxParser.text(XmlValues.name(tokens.label(), false));
  }

  private List<Expression> element() {
    List<Expression> arguments = new ArrayList<>(List.of(name()));
    List<Expression> attributes =
        tokens.accept(",", "xmlattributes") ? tokens.parenthesized(this::named) : List.of();
    if (IntStream.range(0, attributes.size() / 2)
            .mapToObj(i -> attributes.get(2 * i))
            .distinct()
            .count()
        < attributes.size() / 2) {
      throw Tokens.error("an XML attribute name appears more than once", tokens.position());
    }
    arguments.add(number(attributes.size() / 2));
    arguments.addAll(attributes);
    if (tokens.accept(",")) {
      arguments.addAll(grammar.expressions());
    }
    return arguments;
  }

  /// Values, each after its name.
  private List<Expression> named() {
    List<Expression> pairs = new ArrayList<>();
    do {
      Expression value = grammar.expression();
      if (tokens.accept("as")) {
        pairs.add(JsonSyntaxParser.text(XmlValues.name(tokens.label(), false)));
      } else if (value instanceof Expression.Name column && !column.star()) {
        pairs.add(JsonSyntaxParser.text(XmlValues.name(column.parts().getLast(), true)));
      } else {
        throw Tokens.error("unnamed XML value must be a column reference", value.start());
      }
      pairs.add(value);
    } while (tokens.accept(","));
    return pairs;
  }

  private List<Expression> instruction() {
    if (tokens.peek(1).text().equalsIgnoreCase("xml")) {
      throw new PagewiseException(
              SqlState.INVALID_XML_PROCESSING_INSTRUCTION,
              "an XML processing instruction cannot be named \"xml\"")
          .at(tokens.position());
    }
    Expression target = name();
    return tokens.accept(",") ? List.of(target, grammar.expression()) : List.of(target);
  }

  private List<Expression> root() {
    Expression xml = grammar.expression();
    tokens.expect(",", "version");
    Expression version = tokens.accept("no", "value") ? nothing() : grammar.expression();
    Expression standalone =
        tokens.accept(",", "standalone")
            ? JsonSyntaxParser.text(tokens.accept("no", "value") ? "" : tokens.oneOf("yes", "no"))
            : nothing();
    return List.of(xml, version, standalone);
  }

  private TypeName serializedType() {
    tokens.expect("as");
    TypeName type = grammar.types.type();
    if (!tokens.accept("no", "indent") && tokens.at("indent")) {
      throw PagewiseException.unsupported("XMLSERIALIZE with INDENT").at(tokens.position());
    }
    return type;
  }

  Expression passing() {
    tokens.expect("passing");
    skipManner();
    Expression document = grammar.primaries.primary();
    skipManner();
    return document;
  }

  private void skipManner() {
    if (tokens.accept("by")) {
      tokens.oneOf("ref", "value");
    }
  }

  static Expression nothing() {
    return new Expression.Literal(Expression.LiteralKind.NULL, "", 0);
  }

  static Expression number(int value) {
    return new Expression.Literal(Expression.LiteralKind.NUMBER, String.valueOf(value), 0);
  }
}
