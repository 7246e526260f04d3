package io.pagewise.server.setting;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Numeric settings, which may be written with a unit of time or memory.
final class SettingUnits {
  private record Unit(String name, long size) {}

  private static final List<Unit> TIME =
      List.of(
          new Unit("d", 86_400_000_000L),
          new Unit("h", 3_600_000_000L),
          new Unit("min", 60_000_000),
          new Unit("s", 1_000_000),
          new Unit("ms", 1000),
          new Unit("us", 1));
  private static final List<Unit> MEMORY =
      List.of(
          new Unit("TB", 1L << 40),
          new Unit("GB", 1 << 30),
          new Unit("MB", 1 << 20),
          new Unit("kB", 1 << 10),
          new Unit("B", 1));
  private static final Pattern QUANTITY =
      Pattern.compile("\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*([a-zA-Z]*)\\s*");

  private SettingUnits() {}

  /// The value in the setting's own unit.
  static long parse(Setting setting, String text) {
    return (long) Math.rint(quantity(setting, text));
  }

  static double quantity(Setting setting, String text) {
    Matcher quantity = QUANTITY.matcher(text);
    if (!quantity.matches()) {
      throw setting.invalid(text);
    }
    double value = Double.parseDouble(quantity.group(1));
    String written = quantity.group(2);
    if (!written.isEmpty()) {
      String own = setting.unit();
      if (own == null) {
        throw setting.invalid(text);
      }
      List<String> names = family(own).stream().map(Unit::name).toList();
      if (!names.contains(written)) {
        throw setting
            .invalid(text)
            .withHint(
                "Valid units for this parameter are " + String.join(", ", names.reversed()) + ".");
      }
      value = value * size(written) / size(own);
    }
    return value;
  }

  /// The value in the largest unit that holds it exactly.
  static String print(Setting setting, long value) {
    String own = setting.unit();
    if (own != null && value > 0) {
      long total = value * size(own);
      for (Unit unit : family(own)) {
        if (total % unit.size == 0) {
          return total / unit.size + unit.name;
        }
      }
    }
    return Long.toString(value);
  }

  private static List<Unit> family(String unit) {
    return unit.endsWith("B") ? MEMORY : TIME;
  }

  private static long size(String name) {
    return name.equals("8kB")
        ? 8192
        : family(name).stream()
            .filter(unit -> unit.name.equals(name))
            .findFirst()
            .orElseThrow()
            .size;
  }
}
