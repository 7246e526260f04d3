package io.pagewise.types.codec;

import io.pagewise.types.datetime.IntervalModifier;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads the name of a type from a string, as `regtype` does.
final class TypeNameParser {
  private static final Pattern ARRAY_SUFFIX =
      Pattern.compile("(?i)(?:\\s+array\\b|\\s*\\[\\s*\\d*\\s*])++\\s*$");
  private static final Pattern ARGUMENTS =
      Pattern.compile("\\(\\s*(-?\\w{1,30}(?:\\s*,\\s*-?\\w{1,30})?)\\s*\\)(?=[^\"]*$)");
  private static final String FIELD = "(year|month|day|hour|minute|second)";
  private static final Pattern INTERVAL =
      Pattern.compile("interval(?: " + FIELD + "(?: to " + FIELD + ")?)?");
  private static final String WORD = "(?:[\\p{L}_][\\p{L}\\p{N}_$]*+|(?:\"[^\"]*+\")++)";
  private static final Pattern NAME = Pattern.compile(WORD + "(?:\\s*\\.\\s*" + WORD + "){0,5}");

  private TypeNameParser() {}

  static TypeRef parse(Types types, String text, List<Integer> searchPath) {
    String element = ARRAY_SUFFIX.matcher(text).replaceFirst("");
    Matcher parentheses = ARGUMENTS.matcher(element);
    List<String> arguments = new ArrayList<>();
    if (parentheses.find()) {
      Stream.of(parentheses.group(1).split(",", -1)).forEach(word -> arguments.add(word.strip()));
    }
    String name = parentheses.replaceFirst(" ").strip();
    int standard =
        standardType(types, name.toLowerCase(Locale.ROOT).replaceAll("\\s+", " "), arguments);
    PgType type = types.get(standard != 0 ? standard : lookUp(types, name, searchPath));
    int modifier = TypeModifiers.parse(types, type.oid(), arguments);
    int oid = element.equals(text) ? type.oid() : type.arrayType();
    if (oid == 0) {
      throw missing(type.name() + "[]");
    }
    return new TypeRef(oid, modifier, type.collation());
  }

  /// The type that SQL's own keywords name, or 0. Some of them imply or use up `arguments`.
  private static int standardType(Types types, String words, List<String> arguments) {
    Matcher interval = INTERVAL.matcher(words);
    if (interval.matches()) {
      arguments.addFirst(
          String.valueOf(
              interval.group(1) == null
                  ? IntervalModifier.ALL_FIELDS
                  : IntervalModifier.fieldsBetween(
                      interval.group(1), Objects.toString(interval.group(2), interval.group(1)))));
      return Oids.INTERVAL;
    }
    if (words.equals("float")) {
      return !arguments.isEmpty() && TypeModifiers.integer(types, arguments.removeFirst()) <= 24
          ? Oids.FLOAT4
          : Oids.FLOAT8;
    }
    int oid =
        switch (words.replaceFirst("^(national )?char(acter)?|^nchar", "char")) {
          case "boolean" -> Oids.BOOL;
          case "smallint" -> Oids.INT2;
          case "int", "integer" -> Oids.INT4;
          case "bigint" -> Oids.INT8;
          case "real" -> Oids.FLOAT4;
          case "double precision" -> Oids.FLOAT8;
          case "dec", "decimal", "numeric" -> Oids.NUMERIC;
          case "bit" -> Oids.BIT;
          case "bit varying" -> Oids.VARBIT;
          case "char" -> Oids.BPCHAR;
          case "char varying", "varchar" -> Oids.VARCHAR;
          case "time", "time without time zone" -> Oids.TIME;
          case "time with time zone" -> Oids.TIMETZ;
          case "timestamp", "timestamp without time zone" -> Oids.TIMESTAMP;
          case "timestamp with time zone" -> Oids.TIMESTAMPTZ;
          default -> 0;
        };
    if ((oid == Oids.BIT || oid == Oids.BPCHAR) && arguments.isEmpty()) {
      arguments.add("1");
    }
    return oid;
  }

  private static int lookUp(Types types, String name, List<Integer> searchPath) {
    if (!NAME.matcher(name).matches()) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "invalid type name \"%s\"".formatted(name));
    }
    List<String> parts = Identifiers.split(name, '.');
    return new ObjectNames(types.system(), searchPath)
        .find(ObjectKind.TYPE, parts).stream()
            .findFirst()
            .orElseThrow(() -> missing(String.join(".", parts)))
            .oid();
  }

  private static PagewiseException missing(String name) {
    return new PagewiseException(
        SqlState.UNDEFINED_OBJECT, "type \"%s\" does not exist".formatted(name));
  }
}
