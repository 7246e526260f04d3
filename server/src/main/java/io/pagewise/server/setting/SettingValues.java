package io.pagewise.server.setting;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// One unchanging state of a connection's settings. Values are spelled as SHOW prints them.
public final class SettingValues {
  private final Map<String, String> defaults;
  private final Map<String, String> changed;
  private final String planKey;

  private SettingValues(Map<String, String> defaults, Map<String, String> changed, String planKey) {
    this.defaults = defaults;
    this.changed = changed;
    this.planKey = planKey;
  }

  /// Every setting of a version at its built-in default.
  public static SettingValues initial(int majorVersion) {
    return new SettingValues(
        KnownSettings.in(majorVersion).collect(Collectors.toMap(Setting::key, Setting::initial)),
        Map.of(),
        "");
  }

  public Optional<String> find(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(changed.getOrDefault(key, defaults.get(key)));
  }

  /// The value of a setting that is known to exist.
  public String get(String name) {
    return find(name).orElseThrow(() -> KnownSettings.unrecognized(name));
  }

  /// The value of an integer setting, in its own unit.
  public long number(String name) {
    String value = get(name);
    return value.equals("0") ? 0 : SettingUnits.parse(KnownSettings.require(name), value);
  }

  /// Checks a value as the user wrote it, and gives the state that has it.
  public SettingValues with(Setting setting, String written) {
    String before =
        setting.key().contains(".") ? find(setting.key()).orElse(null) : get(setting.key());
    if (written.equals(before)) {
      return this;
    }
    var values = new HashMap<>(changed);
    values.put(setting.key(), Spelling.canonical(setting, written, before == null ? "" : before));
    return new SettingValues(defaults, values, setting.shapesPlans() ? planKey(values) : planKey);
  }

  public SettingValues with(String name, String written) {
    return with(KnownSettings.require(name), written);
  }

  /// Equal for two states under which every statement binds and plans alike.
  public String planKey() {
    return planKey;
  }

  private static String planKey(Map<String, String> values) {
    var key = new StringBuilder();
    new TreeMap<>(values)
        .forEach(
            (name, value) -> {
              Setting setting = KnownSettings.require(name);
              if (setting.shapesPlans() && !value.equals(setting.initial())) {
                key.append(name).append('\0').append(value).append('\0');
              }
            });
    return key.toString();
  }
}
