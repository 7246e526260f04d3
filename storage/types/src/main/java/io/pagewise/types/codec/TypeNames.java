package io.pagewise.types.codec;

import io.pagewise.types.system.ObjectKind;
import java.util.List;

/// Writes types as SQL does, like `format_type`.
public final class TypeNames {
  private final Types types;

  private final boolean quotesAll;

  public TypeNames(Types types) {
    this(types, false);
  }

  private TypeNames(Types types, boolean quotesAll) {
    this.types = types;
    this.quotesAll = quotesAll;
  }

  /// With the quotes that a session asks for.
  public TypeNames under(TypeSettings settings) {
    return new TypeNames(types, settings.quotesAll());
  }

  /// Reads a name such as `timestamp(3) with time zone[]`. Raises 42704 if there is no such type.
  public TypeRef parse(String text, List<Integer> searchPath) {
    return TypeNameParser.parse(types, text, searchPath);
  }

  /// The name for messages, without a modifier: `character`, `integer[]`.
  public String format(int oid, List<Integer> searchPath) {
    return format(oid, -1, false, searchPath);
  }

  /// The name that reads back as this type and modifier: `character(3)`, but `bpchar` for -1.
  public String format(int oid, int modifier, List<Integer> searchPath) {
    return format(oid, modifier, true, searchPath);
  }

  private String format(int oid, int modifier, boolean modifierGiven, List<Integer> searchPath) {
    if (oid == 0) {
      return "-";
    }
    PgType type = types.get(oid);
    if (type.isArray() && oid != Oids.INT2VECTOR && oid != Oids.OIDVECTOR) {
      return format(type.elementType(), modifier, modifierGiven, searchPath) + "[]";
    }
    String plain =
        switch (oid) {
          case Oids.BOOL -> "boolean";
          case Oids.INT2 -> "smallint";
          case Oids.INT4 -> "integer";
          case Oids.INT8 -> "bigint";
          case Oids.FLOAT4 -> "real";
          case Oids.FLOAT8 -> "double precision";
          case Oids.JSON -> types.majorVersion() >= 17 ? "json" : null;
          default -> null;
        };
    if (plain != null) {
      return plain;
    }
    String suffix = TypeModifiers.format(types, type, modifier);
    boolean unlimited = modifierGiven && modifier < 0;
    return switch (oid) {
      case Oids.BIT -> unlimited ? "\"bit\"" : "bit" + suffix;
      case Oids.VARBIT -> "bit varying" + suffix;
      case Oids.BPCHAR -> unlimited ? "bpchar" : "character" + suffix;
      case Oids.VARCHAR -> "character varying" + suffix;
      case Oids.NUMERIC -> "numeric" + suffix;
      case Oids.TIME -> "time" + (modifier < 0 ? " without time zone" : suffix);
      case Oids.TIMETZ -> "time" + (modifier < 0 ? " with time zone" : suffix);
      case Oids.TIMESTAMP -> "timestamp" + (modifier < 0 ? " without time zone" : suffix);
      case Oids.TIMESTAMPTZ -> "timestamp" + (modifier < 0 ? " with time zone" : suffix);
      case Oids.INTERVAL -> "interval" + suffix;
      default ->
          new ObjectNames(types.system(), searchPath, quotesAll)
                  .format(ObjectKind.TYPE.get(types.system(), type.oid()))
              + suffix;
    };
  }
}
