package io.pagewise.sql.catalog;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.sql.deparse.Naming;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `pg_describe_object`: an object in words, as messages about dependencies name it.
public final class ObjectDescriptions {
  /// For the catalogs whose objects are a noun and a plain name: the noun and the name's column.
  private static final Map<String, List<String>> UNQUALIFIED =
      Map.of(
          "pg_namespace", List.of("schema", "nspname"),
          "pg_authid", List.of("role", "rolname"),
          "pg_database", List.of("database", "datname"),
          "pg_tablespace", List.of("tablespace", "spcname"),
          "pg_extension", List.of("extension", "extname"),
          "pg_am", List.of("access method", "amname"),
          "pg_publication", List.of("publication", "pubname"),
          "pg_event_trigger", List.of("event trigger", "evtname"),
          "pg_foreign_server", List.of("server", "srvname"),
          "pg_foreign_data_wrapper", List.of("foreign-data wrapper", "fdwname"));

  private final CallContext context;
  private final SystemTables system;
  private final Naming naming;

  private ObjectDescriptions(CallContext context) {
    this.context = context;
    system = context.catalog().system();
    naming = NamedObjects.naming(context);
  }

  @Builtin("pg_describe_object")
  public static @Nullable String describe(CallContext context, long catalog, long oid, int column) {
    if (catalog == 0 && oid == 0) {
      return null;
    }
    String name = context.catalog().relation((int) catalog).name();
    return NamedObjects.row(
            context, name.equals("pg_largeobject") ? "pg_largeobject_metadata" : name, oid)
        .map(row -> new ObjectDescriptions(context).describe(name, row, column))
        .orElse(null);
  }

  private @Nullable String describe(String catalog, SystemRow row, int column) {
    int oid = row.oid("oid");
    List<String> plain = UNQUALIFIED.get(catalog);
    if (plain != null) {
      return plain.getFirst() + " " + row.text(plain.getLast());
    }
    return switch (catalog) {
      case "pg_class" -> column == 0 ? relation(oid) : column(oid, column);
      case "pg_type" -> "type " + naming.type(oid);
      case "pg_proc" -> "function " + reference(Oids.REGPROCEDURE, oid);
      case "pg_operator" -> "operator " + reference(Oids.REGOPERATOR, oid);
      case "pg_language" -> "language " + naming.quote(row.text("lanname"));
      case "pg_largeobject" -> "large object " + Integer.toUnsignedString(oid);
      case "pg_cast" ->
          "cast from "
              + naming.type(row.oid("castsource"))
              + " to "
              + naming.type(row.oid("casttarget"));
      case "pg_attrdef" -> "default value for " + column(row.oid("adrelid"), row.integer("adnum"));
      case "pg_constraint" ->
          "constraint "
              + row.text("conname")
              + (row.oid("conrelid") == 0 ? "" : " on " + relation(row.oid("conrelid")));
      case "pg_rewrite" -> "rule " + row.text("rulename") + " on " + relation(row.oid("ev_class"));
      case "pg_trigger" -> "trigger " + row.text("tgname") + " on " + relation(row.oid("tgrelid"));
      case "pg_policy" -> "policy " + row.text("polname") + " on " + relation(row.oid("polrelid"));
      case "pg_publication_rel" ->
          "publication of "
              + relation(row.oid("prrelid"))
              + " in publication "
              + text("pg_publication", row.oid("prpubid"), "pubname");
      case "pg_collation" -> "collation " + name(ObjectKind.COLLATION, oid);
      case "pg_conversion" -> "conversion " + name(ObjectKind.CONVERSION, oid);
      case "pg_statistic_ext" -> "statistics object " + name(ObjectKind.STATISTICS, oid);
      case "pg_ts_config" ->
          "text search configuration " + name(ObjectKind.TEXT_SEARCH_CONFIGURATION, oid);
      case "pg_ts_dict" -> "text search dictionary " + name(ObjectKind.TEXT_SEARCH_DICTIONARY, oid);
      case "pg_ts_parser" -> "text search parser " + name(ObjectKind.TEXT_SEARCH_PARSER, oid);
      case "pg_ts_template" -> "text search template " + name(ObjectKind.TEXT_SEARCH_TEMPLATE, oid);
      case "pg_opclass" ->
          "operator class " + name(ObjectKind.OPERATOR_CLASS, oid) + method(row.oid("opcmethod"));
      case "pg_opfamily" -> family(oid);
      case "pg_amop" ->
          member("operator " + row.integer("amopstrategy"), row, "amop")
              + reference(Oids.REGOPERATOR, row.oid("amopopr"));
      case "pg_amproc" ->
          member("function " + row.integer("amprocnum"), row, "amproc")
              + reference(Oids.REGPROCEDURE, row.oid("amproc"));
      default -> throw PagewiseException.unsupported("describing an object of " + catalog);
    };
  }

  private String relation(int oid) {
    String noun =
        switch (context.catalog().relation(oid).kind()) {
          case INDEX, PARTITIONED_INDEX -> "index";
          case SEQUENCE -> "sequence";
          case TOAST_TABLE -> "toast table";
          case VIEW -> "view";
          case MATERIALIZED_VIEW -> "materialized view";
          case COMPOSITE_TYPE -> "composite type";
          case FOREIGN_TABLE -> "foreign table";
          default -> "table";
        };
    return noun + " " + naming.relation(oid, false);
  }

  private @Nullable String column(int relation, int number) {
    return AttributeRow.ofRelation(system, relation).stream()
        .filter(row -> row.number() == number)
        .findAny()
        .map(row -> "column " + row.name() + " of " + relation(relation))
        .orElse(null);
  }

  private String member(String what, SystemRow row, String prefix) {
    return "%s (%s, %s) of %s: "
        .formatted(
            what,
            naming.type(row.oid(prefix + "lefttype")),
            naming.type(row.oid(prefix + "righttype")),
            family(row.oid(prefix + "family")));
  }

  private String family(int oid) {
    return "operator family "
        + name(ObjectKind.OPERATOR_FAMILY, oid)
        + method(ObjectKind.OPERATOR_FAMILY.get(system, oid).signature().getFirst());
  }

  private String method(int oid) {
    return " for access method " + text("pg_am", oid, "amname");
  }

  private String text(String catalog, int oid, String column) {
    return system.byOid(catalog, oid).orElseThrow().text(column);
  }

  private String name(ObjectKind kind, int oid) {
    return ObjectNames.of(system, context.settings()).format(kind.get(system, oid));
  }

  private String reference(int type, int oid) {
    return context.codec(type).toText(Integer.toUnsignedLong(oid), context.settings());
  }
}
