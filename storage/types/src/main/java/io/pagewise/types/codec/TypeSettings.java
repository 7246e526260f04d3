package io.pagewise.types.codec;

import io.pagewise.types.datetime.DateTimeSettings;
import io.pagewise.types.datetime.Zone;
import io.pagewise.types.error.PagewiseException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/// The session settings that shape the text forms of values.
public final class TypeSettings {
  private static final Map<String, String> DEFAULT_VALUES =
      Map.of(
          "DateStyle",
          "ISO, MDY",
          "IntervalStyle",
          "postgres",
          "TimeZone",
          "UTC",
          "extra_float_digits",
          "1",
          "bytea_output",
          "hex",
          "lc_monetary",
          "C");
  private static final TypeSettings DEFAULTS =
      of(name -> DEFAULT_VALUES.getOrDefault(name, ""), List.of(Oids.PG_CATALOG), 0, _ -> {});

  private final DateTimeSettings dateTime;
  private final int extraFloatDigits;
  private final boolean hexBytea;
  private final boolean quotesAll;
  private final String monetaryLocale;
  private final List<Integer> searchPath;
  private final Consumer<PagewiseException> warnings;

  private TypeSettings(
      Function<String, String> settings,
      List<Integer> searchPath,
      long transactionStart,
      Consumer<PagewiseException> warnings) {
    dateTime =
        DateTimeSettings.of(
            settings.apply("DateStyle"),
            settings.apply("IntervalStyle"),
            settings.apply("TimeZone"),
            transactionStart);
    extraFloatDigits = Integer.parseInt(settings.apply("extra_float_digits"));
    hexBytea = settings.apply("bytea_output").equalsIgnoreCase("hex");
    quotesAll = settings.apply("quote_all_identifiers").equals("on");
    monetaryLocale = settings.apply("lc_monetary");
    this.searchPath = searchPath;
    this.warnings = warnings;
  }

  private TypeSettings(TypeSettings other, List<Integer> searchPath) {
    dateTime = other.dateTime;
    extraFloatDigits = other.extraFloatDigits;
    hexBytea = other.hexBytea;
    quotesAll = other.quotesAll;
    monetaryLocale = other.monetaryLocale;
    this.searchPath = searchPath;
    warnings = other.warnings;
  }

  /// @param settings gives `DateStyle`, `IntervalStyle`, `TimeZone`, `extra_float_digits`,
  ///   `bytea_output`, `quote_all_identifiers` and `lc_monetary`, as SHOW prints them
  /// @param transactionStart a `timestamptz`
  public static TypeSettings of(
      Function<String, String> settings,
      List<Integer> searchPath,
      long transactionStart,
      Consumer<PagewiseException> warnings) {
    return new TypeSettings(settings, searchPath, transactionStart, warnings);
  }

  /// PostgreSQL's defaults, in UTC.
  public static TypeSettings defaults() {
    return DEFAULTS;
  }

  public DateTimeSettings dateTime() {
    return dateTime;
  }

  public Zone zone() {
    return dateTime.zone();
  }

  public long transactionStart() {
    return dateTime.now();
  }

  public int extraFloatDigits() {
    return extraFloatDigits;
  }

  public boolean hexBytea() {
    return hexBytea;
  }

  public boolean quotesAll() {
    return quotesAll;
  }

  public String monetaryLocale() {
    return monetaryLocale;
  }

  public List<Integer> searchPath() {
    return searchPath;
  }

  public TypeSettings withSearchPath(List<Integer> path) {
    return path.equals(searchPath) ? this : new TypeSettings(this, path);
  }

  public void warn(PagewiseException warning) {
    warnings.accept(warning);
  }
}
