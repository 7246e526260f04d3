package io.pagewise.types.codec;

import io.pagewise.types.datetime.IntervalModifier;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.value.Numeric;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Turns the numbers after a type's name, as in `numeric(10,2)`, into its modifier, and back.
public final class TypeModifiers {
  private static final int MAX_LENGTH = 10 * 1024 * 1024;
  private static final int MAX_NUMERIC_PRECISION = 1000;
  private static final int MAX_TIME_PRECISION = 6;

  /// The built-in types that have modifiers, by how the symbols of their functions for them start.
  private static final Map<String, Integer> BUILT_IN =
      Map.of(
          "bpchar", Oids.BPCHAR,
          "varchar", Oids.VARCHAR,
          "bit", Oids.BIT,
          "varbit", Oids.VARBIT,
          "time", Oids.TIME,
          "timetz", Oids.TIMETZ,
          "timestamp", Oids.TIMESTAMP,
          "timestamptz", Oids.TIMESTAMPTZ,
          "interval", Oids.INTERVAL,
          "numeric", Oids.NUMERIC);

  private TypeModifiers() {}

  /// The modifier that some words or numbers after a type's name stand for.
  public static int parse(Types types, int oid, List<String> words) {
    PgType type = types.get(oid);
    if (words.isEmpty()) {
      return -1;
    }
    Optional<ModifierSyntax> own = ownSyntax(type.isArray() ? type.element() : type);
    if (own.isPresent()) {
      return own.get().parseModifier(words);
    }
    readAs(types, type);
    return encode(types, oid, words.stream().map(word -> integer(types, word)).toList());
  }

  /// One argument of a modifier, as an integer.
  public static int integer(Types types, String word) {
    return ((Long) types.codec(Oids.INT4).fromText(word, -1, TypeSettings.defaults())).intValue();
  }

  private static Optional<ModifierSyntax> ownSyntax(PgType type) {
    return type.decodable() && type.codec() instanceof ModifierSyntax own
        ? Optional.of(own)
        : Optional.empty();
  }

  private static int readAs(Types types, PgType type) {
    PgType element = type.isArray() ? types.get(type.elementType()) : type;
    return model(types, element, element.row().modifierInputFunction(), "typmodin");
  }

  /// What follows the name of a type that is no array: `(10,2)`, or `(3) with time zone`. Raises
  /// 0A000 if only an extension's own code can tell.
  static String format(Types types, PgType type, int modifier) {
    if (modifier < 0) {
      return "";
    }
    Optional<ModifierSyntax> own = ownSyntax(type);
    if (own.isPresent()) {
      return own.get().formatModifier(modifier);
    }
    String plain = "(" + modifier + ")";
    return switch (model(types, type, type.row().modifierOutputFunction(), "typmodout")) {
      case Oids.BPCHAR, Oids.VARCHAR -> modifier <= 4 ? "" : "(" + (modifier - 4) + ")";
      case Oids.NUMERIC ->
          modifier < 4
              ? ""
              : "(" + Numeric.precisionOf(modifier) + "," + Numeric.scaleOf(modifier) + ")";
      case Oids.TIME, Oids.TIMESTAMP -> plain + " without time zone";
      case Oids.TIMETZ, Oids.TIMESTAMPTZ -> plain + " with time zone";
      case Oids.INTERVAL -> IntervalModifier.format(modifier);
      default -> plain;
    };
  }

  /// The built-in type whose function for modifiers a type uses, or 0 if it has no such function.
  private static int model(Types types, PgType type, int function, String symbolEnd) {
    if (function == 0) {
      return 0;
    }
    if (BUILT_IN.containsValue(type.oid())) {
      return type.oid();
    }
    Optional<FunctionRow> row = FunctionRow.find(types.system(), function);
    EntryPoint code = row.map(FunctionRow::entryPoint).orElse(EntryPoint.NONE);
    for (var builtIn : BUILT_IN.entrySet()) {
      if (code.equals(EntryPoint.inServer(builtIn.getKey() + symbolEnd))) {
        return builtIn.getValue();
      }
    }
    throw PagewiseException.unsupported("a modifier of type \"" + type.name() + "\"")
        .withDetail(
            "Only the type's own function \""
                + row.map(FunctionRow::name).orElse("?")
                + "\" knows its meaning.")
        .withHint("Leave the modifier out, or the tables whose columns have one.");
  }

  /// An `interval` takes a mask of [IntervalModifier]'s fields, and perhaps a precision.
  private static int encode(Types types, int oid, List<Integer> arguments) {
    PgType type = types.get(oid);
    return switch (readAs(types, type)) {
      case Oids.BPCHAR -> length("char", arguments, MAX_LENGTH) + 4;
      case Oids.VARCHAR -> length("varchar", arguments, MAX_LENGTH) + 4;
      case Oids.BIT -> length("bit", arguments, 8 * MAX_LENGTH);
      case Oids.VARBIT -> length("varbit", arguments, 8 * MAX_LENGTH);
      case Oids.TIME, Oids.TIMETZ, Oids.TIMESTAMP, Oids.TIMESTAMPTZ -> precision(arguments);
      case Oids.INTERVAL ->
          IntervalModifier.of(
              arguments.getFirst(),
              arguments.size() == 1
                  ? IntervalModifier.FULL_PRECISION
                  : precision(arguments.subList(1, arguments.size())));
      case Oids.NUMERIC -> numeric(arguments, types.majorVersion());
      default ->
          throw new PagewiseException(
              SqlState.SYNTAX_ERROR,
              "type modifier is not allowed for type \"%s\"".formatted(type.name()));
    };
  }

  private static int length(String type, List<Integer> arguments, int max) {
    require(arguments.size() == 1, "invalid type modifier");
    require(arguments.getFirst() >= 1, "length for type %s must be at least 1".formatted(type));
    require(
        arguments.getFirst() <= max, "length for type %s cannot exceed %d".formatted(type, max));
    return arguments.getFirst();
  }

  private static int precision(List<Integer> arguments) {
    require(arguments.size() == 1, "invalid type modifier");
    require(arguments.getFirst() >= 0, "precision must not be negative");
    return Math.min(arguments.getFirst(), MAX_TIME_PRECISION);
  }

  private static int numeric(List<Integer> arguments, int majorVersion) {
    require(arguments.size() <= 2, "invalid NUMERIC type modifier");
    int precision = arguments.getFirst();
    int scale = arguments.size() == 2 ? arguments.getLast() : 0;
    require(
        precision >= 1 && precision <= MAX_NUMERIC_PRECISION,
        "NUMERIC precision %d must be between 1 and %d"
            .formatted(precision, MAX_NUMERIC_PRECISION));
    int minScale = majorVersion >= 15 ? -MAX_NUMERIC_PRECISION : 0;
    int maxScale = majorVersion >= 15 ? MAX_NUMERIC_PRECISION : precision;
    require(
        scale >= minScale && scale <= maxScale,
        "NUMERIC scale %d must be between %d and %d".formatted(scale, minScale, maxScale));
    return ((precision << 16) | (scale & 0x7FF)) + 4;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, otherwise);
    }
  }
}
