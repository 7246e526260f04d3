package io.pagewise.functions.special;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Functions that expose the codecs and collations: finding objects by name, checking input, and
/// the binary forms.
public final class TypeFunctions {
  /// The errors of input functions that mean "no such value", as against a malformed name.
  private static final Set<SqlState> NOT_FOUND =
      EnumSet.of(
          SqlState.UNDEFINED_TABLE,
          SqlState.UNDEFINED_OBJECT,
          SqlState.UNDEFINED_FUNCTION,
          SqlState.AMBIGUOUS_FUNCTION,
          SqlState.INVALID_SCHEMA_NAME);

  private TypeFunctions() {}

  /// Unlike the type's input, the cast blames a schema that is missing.
  @Builtin("text_regclass")
  public static Object relationNamed(CallContext context, String text) {
    List<String> name = Identifiers.split(text, '.');
    if (name.size() == 2 && !name.getFirst().equals("pg_temp")) {
      new ObjectNames(context.catalog().system(), List.of()).schema(name.getFirst());
    }
    return fromText(context, text);
  }

  @Builtin("texttoxml")
  public static Object fromText(CallContext context, String text) {
    return context.codec(context.resultType().oid()).fromText(text, -1, context.settings());
  }

  @Builtin({
    "to_regclass",
    "to_regtype",
    "to_regproc",
    "to_regprocedure",
    "to_regoper",
    "to_regoperator",
    "to_regrole",
    "to_regnamespace",
    "to_regcollation"
  })
  public static @Nullable Object find(CallContext context, String name) {
    return orNull(() -> fromText(context, name));
  }

  @Builtin("to_regtypemod")
  public static @Nullable Object findModifier(CallContext context, String name) {
    return orNull(() -> (long) type(context, name).modifier());
  }

  private static @Nullable Object orNull(Supplier<Object> lookUp) {
    try {
      return lookUp.get();
    } catch (PagewiseException e) {
      if (NOT_FOUND.contains(e.state()) || e.state() == SqlState.INVALID_NAME) {
        return null;
      }
      throw e;
    }
  }

  @Builtin("pg_input_is_valid")
  public static boolean isValidInput(CallContext context, String text, String type) {
    return inputError(context, text, type).isEmpty();
  }

  @Builtin("pg_input_error_info")
  public static RowValue describeInputError(CallContext context, String text, String type) {
    @Nullable Object[] fields = new Object[4];
    inputError(context, text, type)
        .ifPresent(
            error -> {
              fields[0] = error.message();
              fields[1] = error.detail();
              fields[2] = error.hint();
              fields[3] = error.code();
            });
    return new RowValue(
        Oids.RECORD,
        Collections.nCopies(4, TypeRef.TEXT),
        List.of("message", "detail", "hint", "sql_error_code"),
        fields);
  }

  private static Optional<PagewiseException> inputError(
      CallContext context, String text, String name) {
    TypeRef type = context.cached(name, _ -> type(context, name));
    PgType resolved = context.types().get(type.oid());
    if ((resolved.isArray() ? context.types().get(resolved.elementType()) : resolved).typtype()
        == TypeKind.DOMAIN) {
      throw PagewiseException.unsupported(
          "checking input against the constraints of domain " + name);
    }
    try {
      resolved.codec().fromText(text, type.modifier(), context.settings());
      return Optional.empty();
    } catch (PagewiseException e) {
      if (e.state() == SqlState.FEATURE_NOT_SUPPORTED || e.state() == SqlState.DATA_CORRUPTED) {
        throw e;
      }
      return Optional.of(e);
    }
  }

  private static TypeRef type(CallContext context, String name) {
    return context.types().names().parse(name, context.settings().searchPath());
  }

  @Builtin("pg_collation_for")
  public static @Nullable String collationOf(CallContext context, @Nullable Object value) {
    int type = context.argumentType(0).oid();
    if (type != Oids.UNKNOWN && context.types().get(type).collation() == 0) {
      throw new PagewiseException(
          SqlState.DATATYPE_MISMATCH,
          "collations are not supported by type "
              + context.types().names().format(type, context.settings().searchPath()));
    }
    return context.collation() == 0
        ? null
        : context
            .codec(Oids.REGCOLLATION)
            .toText(Integer.toUnsignedLong(context.collation()), context.settings());
  }

  @Builtin("pg_database_collation_actual_version")
  public static @Nullable String databaseCollationVersion(CallContext context, long database) {
    return context.types().collations().ofDatabase((int) database).actualVersion().orElse(null);
  }

  @Builtin("pg_collation_actual_version")
  public static @Nullable String collationVersion(CallContext context, long collation) {
    return context.types().collations().get((int) collation).actualVersion().orElse(null);
  }

  @Builtin({
    "boolsend",
    "charsend",
    "namesend",
    "int2send",
    "int4send",
    "int8send",
    "oidsend",
    "tidsend",
    "float4send",
    "float8send",
    "numeric_send",
    "cash_send",
    "byteasend",
    "textsend",
    "bpcharsend",
    "varcharsend",
    "json_send",
    "jsonb_send",
    "xml_send",
    "uuid_send",
    "date_send",
    "time_send",
    "timetz_send",
    "timestamp_send",
    "timestamptz_send",
    "interval_send",
    "inet_send",
    "cidr_send",
    "macaddr_send",
    "macaddr8_send",
    "bit_send",
    "varbit_send",
    "point_send",
    "tsvectorsend",
    "pg_lsn_send",
    "enum_send",
    "array_send",
    "record_send",
    "range_send",
    "multirange_send"
  })
  public static byte[] binaryForm(CallContext context, Object value) {
    return context.argumentCodec(0).toBinary(value, context.settings());
  }
}
