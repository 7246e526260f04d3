package io.pagewise.server.setting;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the source's `postgresql.conf`, the files that it includes, and `postgresql.auto.conf`.
public final class ConfigFiles {
  private static final int MAX_INCLUDE_DEPTH = 10;
  private static final Pattern LINE =
      Pattern.compile(
          "\\s*([\\w.]+)\\s*=?\\s*(?:'((?:[^'\\\\]++|''|\\\\.)*+)'|([^\\s#']+))\\s*(?:#.*)?");

  private final Function<String, Optional<String>> reader;
  private final Function<String, List<String>> lister;
  private final Map<String, String> values = new LinkedHashMap<>();

  private ConfigFiles(
      Function<String, Optional<String>> reader, Function<String, List<String>> lister) {
    this.reader = reader;
    this.lister = lister;
  }

  /// The last value of each setting, by its name in lower case.
  ///
  /// @param reader gives a file by its path from the data directory
  /// @param lister gives the names of the files in a folder
  public static Map<String, String> read(
      Function<String, Optional<String>> reader, Function<String, List<String>> lister) {
    var files = new ConfigFiles(reader, lister);
    files.include(Path.of("postgresql.conf"), 0);
    files.include(Path.of("postgresql.auto.conf"), 0);
    return files.values;
  }

  private void include(Path file, int depth) {
    if (depth > MAX_INCLUDE_DEPTH || !insideSource(file)) {
      return;
    }
    for (String text : reader.apply(file.toString()).orElse("").lines().toList()) {
      if (text.isEmpty() || text.stripLeading().startsWith("#")) {
        continue;
      }
      Matcher line = LINE.matcher(text);
      if (line.matches()) {
        String value =
            line.group(2) == null
                ? line.group(3)
                : line.group(2).replaceAll("'(')|\\\\(.)", "$1$2");
        accept(line.group(1).toLowerCase(Locale.ROOT), value, file, depth);
      }
    }
  }

  private void accept(String name, String value, Path file, int depth) {
    switch (name) {
      case "include", "include_if_exists" ->
          include(file.resolveSibling(value).normalize(), depth + 1);
      case "include_dir" -> {
        Path folder = file.resolveSibling(value).normalize();
        if (insideSource(folder)) {
          lister.apply(folder.toString()).stream()
              .filter(entry -> entry.endsWith(".conf") && !entry.startsWith("."))
              .sorted()
              .forEach(entry -> include(folder.resolve(entry), depth + 1));
        }
      }
      default -> values.put(name, value);
    }
  }

  /// A path that leaves the data directory named a file of the machine that the source came from.
  private static boolean insideSource(Path path) {
    return !path.isAbsolute() && !path.startsWith("..");
  }
}
