package io.pagewise.sql.catalog;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.sql.deparse.Naming;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.TypeRow;
import io.pagewise.types.value.TextEncoding;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The names of types and encodings, and whether the search path finds an object.
public final class NameFunctions {
  private NameFunctions() {}

  @Builtin("format_type")
  public static @Nullable String formatType(
      CallContext context, @Nullable Long type, @Nullable Long modifier) {
    if (type == null) {
      return null;
    }
    if (type != 0 && TypeRow.find(context.catalog().system(), type.intValue()).isEmpty()) {
      return "???";
    }
    Naming naming = NamedObjects.naming(context);
    return modifier == null
        ? naming.type(type.intValue())
        : naming.type(new TypeRef(type.intValue(), modifier.intValue(), 0));
  }

  @Builtin("pg_basetype")
  public static @Nullable Long baseType(CallContext context, long type) {
    return TypeRow.find(context.catalog().system(), (int) type)
        .map(_ -> Integer.toUnsignedLong(context.types().get((int) type).base().oid()))
        .orElse(null);
  }

  @Builtin("pg_table_is_visible")
  public static @Nullable Boolean table(CallContext context, long oid) {
    return isVisible(context, ObjectKind.RELATION, oid);
  }

  @Builtin("pg_type_is_visible")
  public static @Nullable Boolean type(CallContext context, long oid) {
    return isVisible(context, ObjectKind.TYPE, oid);
  }

  @Builtin("pg_function_is_visible")
  public static @Nullable Boolean function(CallContext context, long oid) {
    return isVisible(context, ObjectKind.FUNCTION, oid);
  }

  @Builtin("pg_operator_is_visible")
  public static @Nullable Boolean operator(CallContext context, long oid) {
    return isVisible(context, ObjectKind.OPERATOR, oid);
  }

  @Builtin("pg_collation_is_visible")
  public static @Nullable Boolean collation(CallContext context, long oid) {
    return isVisible(context, ObjectKind.COLLATION, oid);
  }

  @Builtin("pg_ts_config_is_visible")
  public static @Nullable Boolean configuration(CallContext context, long oid) {
    return isVisible(context, ObjectKind.TEXT_SEARCH_CONFIGURATION, oid);
  }

  @Builtin("pg_ts_dict_is_visible")
  public static @Nullable Boolean dictionary(CallContext context, long oid) {
    return isVisible(context, ObjectKind.TEXT_SEARCH_DICTIONARY, oid);
  }

  @Builtin("pg_opclass_is_visible")
  public static @Nullable Boolean operatorClass(CallContext context, long oid) {
    return isVisible(context, ObjectKind.OPERATOR_CLASS, oid);
  }

  @Builtin("pg_opfamily_is_visible")
  public static @Nullable Boolean operatorFamily(CallContext context, long oid) {
    return isVisible(context, ObjectKind.OPERATOR_FAMILY, oid);
  }

  @Builtin("pg_conversion_is_visible")
  public static @Nullable Boolean conversion(CallContext context, long oid) {
    return isVisible(context, ObjectKind.CONVERSION, oid);
  }

  @Builtin("pg_statistics_obj_is_visible")
  public static @Nullable Boolean statistics(CallContext context, long oid) {
    return isVisible(context, ObjectKind.STATISTICS, oid);
  }

  @Builtin("pg_ts_parser_is_visible")
  public static @Nullable Boolean parser(CallContext context, long oid) {
    return isVisible(context, ObjectKind.TEXT_SEARCH_PARSER, oid);
  }

  @Builtin("pg_ts_template_is_visible")
  public static @Nullable Boolean template(CallContext context, long oid) {
    return isVisible(context, ObjectKind.TEXT_SEARCH_TEMPLATE, oid);
  }

  /// A session's temporary tables are in no catalog, so it has no schema for them.
  @Builtin("pg_my_temp_schema")
  public static long temporarySchema() {
    return 0;
  }

  @Builtin("pg_is_other_temp_schema")
  public static boolean isOtherTemporarySchema(CallContext context, long schema) {
    return ObjectKind.SCHEMA
        .find(context.catalog().system(), (int) schema)
        .filter(row -> row.name().startsWith("pg_temp_") || row.name().startsWith("pg_toast_temp_"))
        .isPresent();
  }

  @Builtin("PG_encoding_to_char")
  public static String encodingName(int encoding) {
    return encoding >= 0 && encoding < TextEncoding.NAMES.size()
        ? TextEncoding.NAMES.get(encoding)
        : "";
  }

  @Builtin("PG_char_to_encoding")
  public static int encodingNumber(String name) {
    return TextEncoding.NAMES.stream().map(NameFunctions::letters).toList().indexOf(letters(name));
  }

  /// The most bytes that one character takes.
  @Builtin("pg_encoding_max_length_sql")
  public static @Nullable Long characterLength(int encoding) {
    return switch (encodingName(encoding)) {
      case "" -> null;
      case "UTF8", "MULE_INTERNAL", "EUC_TW", "GB18030" -> 4L;
      case "EUC_JP", "EUC_CN", "EUC_KR", "EUC_JIS_2004", "JOHAB" -> 3L;
      case "SJIS", "BIG5", "GBK", "UHC", "SHIFT_JIS_2004" -> 2L;
      default -> 1L;
    };
  }

  private static String letters(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
  }

  private static @Nullable Boolean isVisible(CallContext context, ObjectKind kind, long oid) {
    var names = new ObjectNames(context.catalog().system(), context.session().searchPath());
    return kind.find(names.system(), (int) oid).map(names::isVisible).orElse(null);
  }
}
