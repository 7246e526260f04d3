package io.pagewise.sql.bind.expression;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Routine;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.system.FunctionKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// The XML constructs, as calls of the functions that only syntax can name.
public final class XmlBinder {
  private static final TypeRef XML = TypeRef.of(Oids.XML);

  private final ExpressionGrammar expressions;
  private final Names names;
  private final Coercion coercion;

  public XmlBinder(ExpressionGrammar expressions, Names names, Coercion coercion) {
    this.expressions = expressions;
    this.names = names;
    this.coercion = coercion;
  }

  Expr bind(Expression.Xml xml) {
    String form = xml.form();
    List<Expr> given = expressions.bindAll(xml.arguments());
    if (form.equals("xml_cell")) {
      TypeRef type = names.type(requireNonNull(xml.type()));
      Expr read =
          coercion.assign(coercion.throughText(given.getFirst(), TypeRef.of(Oids.CSTRING)), type);
      return new Expr.Coalesce(
          List.of(
              read, coercion.cast(given.getLast(), type, CastContext.ASSIGNMENT, xml.position())),
          type);
    }
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : given) {
      int wanted = parameterType(form, arguments.size());
      arguments.add(
          wanted == Oids.ANY
              ? coercion.typed(argument)
              : coercion.require(argument, wanted, form.toUpperCase(Locale.ROOT)));
    }
    String symbol = "sql_" + form;
    return switch (form) {
      case "is_document" -> Calls.syntax(symbol, true, TypeRef.BOOL, arguments);
      case "xml_required" -> Calls.syntax(symbol, false, given.getFirst().type(), arguments);
      case "xmlparse", "xmlpi" -> Calls.syntax(symbol, true, XML, arguments);
      case "xmlserialize" ->
          coercion.cast(
              Calls.syntax(symbol, true, TypeRef.TEXT, arguments),
              names.type(requireNonNull(xml.type())),
              CastContext.IMPLICIT,
              xml.position());
      case "xmltable" ->
          new Expr.Call(
              Routine.unlisted(FunctionKind.FUNCTION, symbol, false).returningSet(),
              0,
              arguments,
              0,
              false,
              new TypeRef(Oids.TEXT_ARRAY, -1, Oids.DEFAULT_COLLATION));
      default -> Calls.syntax(symbol, false, XML, arguments);
    };
  }

  private static int parameterType(String form, int index) {
    return switch (form) {
      case "xmlconcat", "is_document" -> Oids.XML;
      case "xmlpi" -> Oids.TEXT;
      case "xmlroot" -> index == 0 ? Oids.XML : Oids.TEXT;
      case "xmlparse" -> index == 0 ? Oids.TEXT : Oids.ANY;
      case "xmlserialize" -> index == 0 ? Oids.XML : Oids.ANY;
      case "xmltable" ->
          index == 1 ? Oids.XML : index == 0 || index % 2 == 1 ? Oids.TEXT : Oids.ANY;
      default -> Oids.ANY;
    };
  }
}
