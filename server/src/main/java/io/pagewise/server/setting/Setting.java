package io.pagewise.server.setting;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The definition of a setting, in the terms of `pg_settings`.
///
/// @param limits the choices of an enum; or the minimum, maximum and, if any, unit of a number
/// @param hidden whether only a superuser or a member of `pg_read_all_settings` may read it
public record Setting(
    String name,
    String category,
    String context,
    String type,
    String initial,
    List<String> limits,
    String description,
    boolean hidden) {

  /// A setting of the user's own, such as `app.tenant`.
  static Setting custom(String name) {
    return new Setting(name, "Custom", "user", "string", "", List.of(), "", false);
  }

  public String key() {
    return name.toLowerCase(Locale.ROOT);
  }

  public boolean numeric() {
    return type.equals("integer") || type.equals("real");
  }

  public @Nullable String unit() {
    return numeric() && limits.size() > 2 ? limits.get(2) : null;
  }

  /// Whether binding or planning a statement can depend on it.
  boolean shapesPlans() {
    return category.equals("Values")
        || category.equals("Names")
        || category.equals("Planning")
        || category.equals("Custom");
  }

  /// A value as `pg_settings` shows it: a number in its own unit.
  public String plain(String value) {
    return type.equals("integer")
        ? Long.toString(SettingUnits.parse(this, value))
        : unit() == null
            ? value
            : BigDecimal.valueOf(SettingUnits.quantity(this, value))
                .stripTrailingZeros()
                .toPlainString();
  }

  PagewiseException invalid(String value) {
    return new PagewiseException(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid value for parameter \"" + name + "\": \"" + value + "\"");
  }
}
