package io.pagewise.server.format;

import io.pagewise.server.setting.ClientEncoding;
import io.pagewise.server.setting.Spelling;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The options of `COPY ... TO`.
///
/// @param forceQuote the names of columns whose values are always quoted, or `*`
/// @param encoding the character set, if it is not the client's
public record CopyFormat(
    Kind kind,
    char delimiter,
    String nullText,
    boolean header,
    char quote,
    char escape,
    List<String> forceQuote,
    @Nullable Charset encoding) {
  public enum Kind {
    TEXT,
    CSV,
    BINARY,
    /// What `psql --csv` writes, where NULL and the empty string look alike.
    PSQL_CSV
  }

  private static final Set<String> OPTIONS =
      Set.of("format", "delimiter", "null", "header", "quote", "escape", "force_quote", "encoding");
  private static final Set<String> INPUT_OPTIONS =
      Set.of("force_not_null", "force_null", "freeze", "default", "on_error");

  public static CopyFormat psqlCsv(boolean header) {
    return new CopyFormat(Kind.PSQL_CSV, ',', "", header, '"', '"', List.of(), null);
  }

  /// The options of `COPY ... FROM`.
  public static CopyFormat forInput(List<Statement.Option> options) {
    for (Statement.Option option : options) {
      if (INPUT_OPTIONS.contains(option.name()) || option.values().equals(List.of("match"))) {
        throw PagewiseException.unsupported("this use of the COPY option " + upper(option.name()));
      }
    }
    return of(options);
  }

  public static CopyFormat of(List<Statement.Option> options) {
    Map<String, List<String>> given = byName(options);
    Kind kind = kind(single(given, "format", "text"));
    for (String name : given.keySet()) {
      if (kind == Kind.BINARY && Set.of("delimiter", "null", "header").contains(name)) {
        throw new PagewiseException(
            name.equals("header") ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.SYNTAX_ERROR,
            "cannot specify " + upper(name) + " in BINARY mode");
      }
      if (kind != Kind.CSV && Set.of("quote", "escape", "force_quote").contains(name)) {
        throw new PagewiseException(
            SqlState.FEATURE_NOT_SUPPORTED, "COPY " + upper(name) + " requires CSV mode");
      }
    }
    char quote = character(given, "quote", '"');
    var format =
        new CopyFormat(
            kind,
            character(given, "delimiter", kind == Kind.CSV ? ',' : '\t'),
            single(given, "null", kind == Kind.CSV ? "" : "\\N"),
            header(given.get("header")),
            quote,
            character(given, "escape", quote),
            given.getOrDefault("force_quote", List.of()),
            given.containsKey("encoding") ? charset(single(given, "encoding", "")) : null);
    format.checkReadable();
    return format;
  }

  private static Map<String, List<String>> byName(List<Statement.Option> options) {
    var given = new HashMap<String, List<String>>();
    for (Statement.Option option : options) {
      if (INPUT_OPTIONS.contains(option.name())) {
        throw invalid("COPY " + upper(option.name()) + " cannot be used with COPY TO");
      }
      if (!OPTIONS.contains(option.name())) {
        throw new PagewiseException(
                SqlState.SYNTAX_ERROR, "option \"" + option.name() + "\" not recognized")
            .at(option.position());
      }
      if (given.put(option.name(), option.values()) != null) {
        throw new PagewiseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options")
            .at(option.position());
      }
    }
    return given;
  }

  /// Refuses the choices whose output could not be read back.
  private void checkReadable() {
    if (delimiter == '\n'
        || delimiter == '\r'
        || nullText.contains("\n")
        || nullText.contains("\r")) {
      throw invalid("COPY delimiter and null representation cannot use newline or carriage return");
    }
    if (kind == Kind.TEXT && "\\.abcdefghijklmnopqrstuvwxyz0123456789".indexOf(delimiter) >= 0) {
      throw invalid("COPY delimiter cannot be \"" + delimiter + "\"");
    }
    if (kind == Kind.CSV && (delimiter == quote || nullText.indexOf(quote) >= 0)) {
      throw invalid(
          "COPY quote must differ from the delimiter, and not appear in the NULL specification");
    }
    if (nullText.indexOf(delimiter) >= 0) {
      throw invalid("COPY delimiter character must not appear in the NULL specification");
    }
  }

  private static Kind kind(String name) {
    return switch (name) {
      case "text" -> Kind.TEXT;
      case "csv" -> Kind.CSV;
      case "binary" -> Kind.BINARY;
      default -> throw invalid("COPY format \"" + name + "\" not recognized");
    };
  }

  private static boolean header(@Nullable List<String> values) {
    return values != null
        && (values.isEmpty()
            || Spelling.bool(values.getFirst())
                .orElseThrow(
                    () ->
                        new PagewiseException(
                            SqlState.SYNTAX_ERROR, "header requires a Boolean value")));
  }

  private static Charset charset(String name) {
    return ClientEncoding.find(name)
        .orElseThrow(() -> invalid("argument to option \"encoding\" must be a valid encoding name"))
        .charset();
  }

  private static String single(Map<String, List<String>> given, String name, String otherwise) {
    List<String> values = given.getOrDefault(name, List.of(otherwise));
    if (values.size() != 1) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, name + " requires a parameter");
    }
    return values.getFirst();
  }

  private static char character(Map<String, List<String>> given, String name, char otherwise) {
    String value = single(given, name, String.valueOf(otherwise));
    if (value.length() != 1 || value.charAt(0) > 0x7F) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "COPY " + name + " must be a single one-byte character");
    }
    return value.charAt(0);
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static PagewiseException invalid(String message) {
    return new PagewiseException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}
