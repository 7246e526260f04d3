package io.pagewise.server.setting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The settings that exist: those of `settings.txt` in every version, and those of
/// `source-settings.txt` in the versions that it names.
public final class KnownSettings {
  private record Entry(Setting setting, int firstVersion, int lastVersion) {}

  private static final List<Entry> ENTRIES = Stream.concat(own().stream(), sources()).toList();

  /// The newest definition of each.
  private static final Map<String, Setting> BY_KEY =
      ENTRIES.stream()
          .map(Entry::setting)
          .collect(Collectors.toMap(Setting::key, setting -> setting, (_, newer) -> newer));

  private KnownSettings() {}

  static Stream<Setting> in(int majorVersion) {
    return ENTRIES.stream()
        .filter(
            entry -> entry.firstVersion() <= majorVersion && majorVersion <= entry.lastVersion())
        .map(Entry::setting);
  }

  /// Those that SHOW ALL and `pg_settings` list.
  public static List<Setting> listed(int majorVersion, boolean withHidden) {
    return in(majorVersion)
        .filter(
            setting ->
                !Set.of("role", "session_authorization", "is_superuser").contains(setting.key()))
        .filter(setting -> withHidden || !setting.hidden())
        .sorted(Comparator.comparing(Setting::key))
        .toList();
  }

  /// Finds a setting in any letter case. Every name with a dot inside is a custom setting.
  public static Optional<Setting> find(String name) {
    Setting known = BY_KEY.get(name.toLowerCase(Locale.ROOT));
    if (known == null && name.indexOf('.') > 0 && !name.endsWith(".")) {
      return Optional.of(Setting.custom(name));
    }
    return Optional.ofNullable(known);
  }

  public static Setting require(String name) {
    return find(name).orElseThrow(() -> unrecognized(name));
  }

  public static PagewiseException unrecognized(String name) {
    return new PagewiseException(
        SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
  }

  private static List<Entry> own() {
    var entries = new ArrayList<Entry>();
    String category = "";
    for (String[] fields : lines("settings.txt")) {
      if (fields[0].startsWith("[")) {
        category = fields[0].substring(1, fields[0].indexOf(']'));
      } else {
        entries.add(new Entry(setting(fields, category, fields[5], false), 0, Integer.MAX_VALUE));
      }
    }
    return entries;
  }

  private static Stream<Entry> sources() {
    return lines("source-settings.txt").stream()
        .map(
            fields ->
                new Entry(
                    setting(
                        fields,
                        "Source",
                        "As the source was configured, without effect.",
                        !fields[6].isEmpty()),
                    Integer.parseInt(fields[5].substring(0, 2)),
                    Integer.parseInt(fields[5].substring(3))));
  }

  private static Setting setting(
      String[] fields, String category, String description, boolean hidden) {
    List<String> limits = fields[4].isEmpty() ? List.of() : List.of(fields[4].split(",", -1));
    return new Setting(
        fields[0],
        category,
        fields[1],
        fields[2],
        fields[3].replace("'", ""),
        limits,
        description,
        hidden);
  }

  private static List<String[]> lines(String file) {
    return read(file)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toArray(String[]::new))
        .toList();
  }

  private static String read(String file) {
    try (InputStream in = KnownSettings.class.getResourceAsStream(file)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
