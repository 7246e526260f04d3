package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.value.InputText;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// `regclass` and its kin: OIDs whose text is the name of a catalog's object.
final class RegCodec extends LongCodec {
  private static final Pattern CALL =
      Pattern.compile("((?:[^\"(]++|\"[^\"]*+\")*+)\\((.*)\\)\\s*", Pattern.DOTALL);
  private static final Pattern ARGUMENT =
      Pattern.compile("(?:[^\",(]++|\"[^\"]*+\"|\\([^)]*+\\))++");

  private final Types types;
  private final int oid;

  /// Null for roles and schemas, which are in no schema.
  private final @Nullable ObjectKind kind;

  RegCodec(Types types, PgType type) {
    super(type.name(), 4, false);
    this.types = types;
    oid = type.oid();
    kind =
        switch (oid) {
          case Oids.REGCLASS -> ObjectKind.RELATION;
          case Oids.REGTYPE -> ObjectKind.TYPE;
          case Oids.REGPROC, Oids.REGPROCEDURE -> ObjectKind.FUNCTION;
          case Oids.REGOPER, Oids.REGOPERATOR -> ObjectKind.OPERATOR;
          case Oids.REGCOLLATION -> ObjectKind.COLLATION;
          case Oids.REGCONFIG -> ObjectKind.TEXT_SEARCH_CONFIGURATION;
          case Oids.REGDICTIONARY -> ObjectKind.TEXT_SEARCH_DICTIONARY;
          default -> null;
        };
  }

  private ObjectKind catalog() {
    if (kind != null) {
      return kind;
    }
    return oid == Oids.REGROLE ? ObjectKind.ROLE : ObjectKind.SCHEMA;
  }

  private boolean hasSignature() {
    return oid == Oids.REGPROCEDURE || oid == Oids.REGOPERATOR;
  }

  @Override
  protected String format(Long value, TypeSettings settings) {
    if (value == 0) {
      return kind == ObjectKind.OPERATOR ? "0" : "-";
    }
    return catalog()
        .find(types.system(), value.intValue())
        .map(row -> nameOf(row, settings))
        .orElse(value.toString());
  }

  private String nameOf(ObjectRow row, TypeSettings settings) {
    ObjectNames names = ObjectNames.of(types.system(), settings);
    TypeNames typeNames = types.names().under(settings);
    if (kind == null) {
      return names.quote(row.name());
    }
    if (kind == ObjectKind.TYPE) {
      return typeNames.format(row.oid(), settings.searchPath());
    }
    if (hasSignature()) {
      return names.format(row)
          + row.signature().stream()
              .map(type -> type == 0 ? "NONE" : typeNames.format(type, settings.searchPath()))
              .collect(Collectors.joining(",", "(", ")"));
    }
    return names.namesakes(row).size() > 1 ? names.qualified(row) : names.format(row);
  }

  @Override
  protected Long parse(String text, int modifier, TypeSettings settings) {
    if (text.equals("-") && kind != ObjectKind.OPERATOR) {
      return 0L;
    }
    if (!text.isEmpty() && InputText.skipDigits(text, 0) == text.length()) {
      return cast(types.codec(Oids.OID).fromText(text, -1, settings));
    }
    if (kind == ObjectKind.TYPE) {
      return Integer.toUnsignedLong(types.names().parse(text, settings.searchPath()).oid());
    }
    List<ObjectRow> found =
        kind == null ? findGlobal(text) : find(kind, text, settings.searchPath());
    if (found.size() > 1) {
      throw new PagewiseException(
          SqlState.AMBIGUOUS_FUNCTION,
          "more than one %s named \"%s\""
              .formatted(kind == ObjectKind.OPERATOR ? "operator" : "function", text));
    }
    if (found.isEmpty()) {
      throw missing(
          kind == ObjectKind.FUNCTION || kind == ObjectKind.OPERATOR
              ? text
              : String.join(".", Identifiers.split(text, '.')));
    }
    return Integer.toUnsignedLong(found.getFirst().oid());
  }

  private List<ObjectRow> findGlobal(String text) {
    List<String> parts = Identifiers.split(text, '.');
    if (parts.size() != 1) {
      throw Identifiers.invalidName();
    }
    return catalog().named(types.system(), parts.getFirst());
  }

  private List<ObjectRow> find(ObjectKind of, String text, List<Integer> searchPath) {
    Matcher call = CALL.matcher(text);
    if (hasSignature() && !call.matches()) {
      throw new PagewiseException(
          SqlState.INVALID_TEXT_REPRESENTATION, "expected a left parenthesis");
    }
    List<String> parts = Identifiers.split(hasSignature() ? call.group(1) : text, '.');
    // From version 16 on, a missing schema only means a missing object.
    if (parts.size() == 2
        && types.majorVersion() >= 16
        && ObjectKind.SCHEMA.named(types.system(), parts.getFirst()).isEmpty()) {
      return List.of();
    }
    List<ObjectRow> found = new ObjectNames(types.system(), searchPath).find(of, parts);
    if (!hasSignature()) {
      return found;
    }
    List<Integer> signature =
        ARGUMENT
            .matcher(call.group(2).strip())
            .results()
            .map(argument -> argument.group().strip())
            .map(
                argument ->
                    argument.equalsIgnoreCase("none")
                        ? 0
                        : types.names().parse(argument, searchPath).oid())
            .toList();
    return found.stream().filter(row -> row.signature().equals(signature)).toList();
  }

  private PagewiseException missing(String object) {
    String problem = " \"%s\" does not exist".formatted(object);
    return switch (oid) {
      case Oids.REGCLASS -> new PagewiseException(SqlState.UNDEFINED_TABLE, "relation" + problem);
      case Oids.REGNAMESPACE ->
          new PagewiseException(SqlState.INVALID_SCHEMA_NAME, "schema" + problem);
      case Oids.REGPROC, Oids.REGPROCEDURE ->
          new PagewiseException(SqlState.UNDEFINED_FUNCTION, "function" + problem);
      case Oids.REGOPER, Oids.REGOPERATOR ->
          new PagewiseException(SqlState.UNDEFINED_FUNCTION, "operator does not exist: " + object);
      default ->
          new PagewiseException(
              SqlState.UNDEFINED_OBJECT,
              (kind == null ? "role" : kind.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                  + problem);
    };
  }
}
