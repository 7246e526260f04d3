package io.pagewise.server.setting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.datetime.DateTimeSettings;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.TextEncoding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Checks a setting's value, and spells it as SHOW prints it.
public final class Spelling {
  private Spelling() {}

  /// Joins the values of a SET. A list of schemas is kept with the quotes that it needs.
  public static String join(Setting setting, List<String> values) {
    if (setting.key().equals("search_path") || setting.key().equals("temp_tablespaces")) {
      return values.stream().map(Identifiers::quote).collect(Collectors.joining(", "));
    }
    if (values.size() > 1 && !setting.key().equals("datestyle")) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "SET " + setting.key() + " takes only one argument");
    }
    return String.join(", ", values);
  }

  /// Reads a Boolean as PostgreSQL does, from any prefix that is not ambiguous.
  public static Optional<Boolean> bool(String written) {
    String text = written.toLowerCase(Locale.ROOT);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    if ("true".startsWith(text)
        || "yes".startsWith(text)
        || text.equals("on")
        || text.equals("1")) {
      return Optional.of(true);
    }
    if ("false".startsWith(text)
        || "no".startsWith(text)
        || text.equals("of")
        || text.equals("off")
        || text.equals("0")) {
      return Optional.of(false);
    }
    return Optional.empty();
  }

  static String canonical(Setting setting, String written, String current) {
    return switch (setting.type()) {
      case "bool" -> onOrOff(setting, written);
      case "enum" -> choice(setting, written);
      case "integer" -> integer(setting, written);
      case "real" -> real(setting, written);
      default -> string(setting, written, current);
    };
  }

  private static String onOrOff(Setting setting, String written) {
    boolean on =
        bool(written)
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "parameter \"" + setting.name() + "\" requires a Boolean value"));
    // These change what SQL text means, and only their defaults are built.
    boolean changesSyntax =
        Set.of("standard_conforming_strings", "transform_null_equals", "array_nulls")
            .contains(setting.key());
    String value = on ? "on" : "off";
    if (changesSyntax && !value.equals(setting.initial())) {
      throw PagewiseException.unsupported(setting.name() + " = " + value);
    }
    return value;
  }

  private static String choice(Setting setting, String written) {
    String value = written.toLowerCase(Locale.ROOT);
    for (String choice : setting.limits()) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    return bool(value)
        .filter(_ -> setting.limits().contains("on"))
        .map(on -> on ? "on" : "off")
        .orElseThrow(
            () ->
                setting
                    .invalid(written)
                    .withHint("Available values: " + String.join(", ", setting.limits()) + "."));
  }

  private static String integer(Setting setting, String written) {
    long value = SettingUnits.parse(setting, written);
    checkRange(setting, BigDecimal.valueOf(value));
    return SettingUnits.print(setting, value);
  }

  private static String real(Setting setting, String written) {
    if (setting.unit() != null) {
      double value = SettingUnits.quantity(setting, written);
      checkRange(setting, BigDecimal.valueOf(value));
      return value == Math.rint(value)
          ? SettingUnits.print(setting, (long) value)
          : Math.round(value * 1000) + "us";
    }
    try {
      var value = new BigDecimal(written.strip(), new MathContext(6)).stripTrailingZeros();
      checkRange(setting, value);
      return Math.abs(value.scale()) < 20 ? value.toPlainString() : value.toString();
    } catch (NumberFormatException _) {
      throw setting.invalid(written);
    }
  }

  private static void checkRange(Setting setting, BigDecimal value) {
    String least = setting.limits().get(0);
    String greatest = setting.limits().get(1);
    if (value.compareTo(new BigDecimal(least)) < 0
        || value.compareTo(new BigDecimal(greatest)) > 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE,
          "%s is outside the valid range for parameter \"%s\" (%s .. %s)"
              .formatted(value, setting.name(), least, greatest));
    }
  }

  private static String string(Setting setting, String written, String current) {
    return switch (setting.key()) {
      case "datestyle" -> DateTimeSettings.canonicalDateStyle(written, current);
      case "timezone" -> Zone.parse(written).name();
      case "client_encoding" ->
          ClientEncoding.find(written).orElseThrow(() -> unknownEncoding(setting, written)).name();
      case "application_name" -> Identifiers.truncate(printable(written), TextEncoding.UTF8);
      case "search_path" -> schemaList(setting, written);
      case "timezone_abbreviations" ->
          throw PagewiseException.unsupported("a timezone_abbreviations other than Default");
      default -> written;
    };
  }

  private static PagewiseException unknownEncoding(Setting setting, String written) {
    return TextEncoding.NAMES.contains(written.toUpperCase(Locale.ROOT))
        ? PagewiseException.unsupported("client encoding " + written).withHint("Use UTF8.")
        : setting.invalid(written);
  }

  private static String printable(String written) {
    var text = new StringBuilder();
    for (byte each :
        written.substring(0, Math.min(written.length(), Identifiers.MAX_LENGTH)).getBytes(UTF_8)) {
      text.append(
          each >= ' ' && each <= '~' ? Character.toString(each) : "\\x%02x".formatted(each));
    }
    return text.toString();
  }

  private static String schemaList(Setting setting, String written) {
    try {
      var _ = Identifiers.split(written, ',');
      return written;
    } catch (PagewiseException _) {
      throw setting.invalid(written).withDetail("List syntax is invalid.");
    }
  }
}
