package io.pagewise.sql.deparse;

import io.pagewise.engine.plan.Expr;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.context.SystemColumns;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Names and constants as SQL, with a schema wherever the session's search path needs one.
public final class Naming {
  private final Catalog catalog;
  private final SystemTables system;
  private final TypeSettings settings;
  private final ObjectNames names;

  public Naming(Catalog catalog, TypeSettings settings) {
    this.catalog = catalog;
    this.system = catalog.system();
    this.settings = settings;
    this.names = ObjectNames.of(system, settings);
  }

  public Catalog catalog() {
    return catalog;
  }

  public SystemTables system() {
    return system;
  }

  public String quote(String name) {
    return names.quote(name);
  }

  public String quoteAll(List<String> list) {
    return list.stream().map(this::quote).collect(Collectors.joining(", "));
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public String qualified(int namespace, String name) {
    return quote(ObjectKind.SCHEMA.get(system, namespace).name()) + "." + quote(name);
  }

  public String relation(int oid, boolean alwaysQualified) {
    ObjectRow row = ObjectKind.RELATION.get(system, oid);
    return alwaysQualified ? names.qualified(row) : names.format(row);
  }

  /// An attribute's name, not quoted.
  public String attribute(int relation, int number) {
    return number < 0
        ? SystemColumns.NAMES.get(-number - 1)
        : catalog.relation(relation).attributes().get(number - 1).name();
  }

  public String attributes(int relation, int[] numbers) {
    return quoteAll(IntStream.of(numbers).mapToObj(number -> attribute(relation, number)).toList());
  }

  public String type(TypeRef type) {
    return catalog
        .types()
        .names()
        .under(settings)
        .format(type.oid(), type.modifier(), settings.searchPath());
  }

  public String type(int oid) {
    return catalog.types().names().under(settings).format(oid, settings.searchPath());
  }

  public String function(int oid) {
    return names.format(ObjectKind.FUNCTION.get(system, oid));
  }

  public String operator(int oid) {
    ObjectRow row = ObjectKind.OPERATOR.get(system, oid);
    return names.isVisible(row) ? row.name() : "OPERATOR(" + names.qualified(row) + ")";
  }

  /// A COLLATE clause, unless the collation is none or the one that would be assumed.
  public String collate(int collation, int assumed) {
    return collation == 0 || collation == assumed
        ? ""
        : " COLLATE " + names.format(ObjectKind.COLLATION.get(system, collation));
  }

  /// A COLLATE clause, unless the collation is the type's own.
  String collate(TypeRef type) {
    return collate(type.collation(), catalog.types().get(type.oid()).collation());
  }

  public String operatorClass(int oid) {
    return names.format(ObjectKind.OPERATOR_CLASS.get(system, oid));
  }

  /// A constant's text form, or empty for NULL.
  public Optional<String> text(Expr.Constant constant) {
    return Optional.ofNullable(constant.value())
        .map(value -> catalog.types().codec(constant.type().oid()).toText(value, settings));
  }

  /// A constant without its type.
  public String bare(Expr.Constant constant) {
    return text(constant)
        .map(
            text ->
                switch (constant.type().oid()) {
                  case Oids.BOOL -> text.equals("t") ? "true" : "false";
                  case Oids.INT4 -> text.startsWith("-") ? literal(text) : text;
                  case Oids.NUMERIC ->
                      Character.isDigit(text.charAt(0)) && text.contains(".")
                          ? text
                          : literal(text);
                  default -> literal(text);
                })
        .orElse("NULL");
  }

  /// A constant, with a cast unless it reads back as the right type without one.
  public String constant(Expr.Constant constant, boolean alwaysCast) {
    String bare = bare(constant);
    TypeRef type = constant.type();
    boolean evident =
        constant.value() != null
            && (type.oid() == Oids.UNKNOWN || (!bare.startsWith("'") && type.modifier() < 0));
    return bare + (evident && !alwaysCast ? "" : "::" + type(type)) + collate(type);
  }
}
