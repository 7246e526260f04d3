package io.pagewise.functions.search;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads `name = value` pairs, as dictionaries and headlines take them.
public final class OptionList {
  private static final Pattern OPTION =
      Pattern.compile(
          "[\\s,]*+\"?([^\\s=\"]++)\"?\\s*+=\\s*+"
              + "(?:E?'((?:[^']|'')*+)'|\"((?:[^\"]|\"\")*+)\"|([^\\s,]++))");

  private OptionList() {}

  /// The names are in lower case.
  public static Map<String, String> parse(String text) {
    Map<String, String> options = new LinkedHashMap<>();
    Matcher option = OPTION.matcher(text);
    int at = 0;
    for (; option.region(at, text.length()).lookingAt(); at = option.end()) {
      options.put(
          option.group(1).toLowerCase(Locale.ROOT),
          option.group(2) != null
              ? option.group(2).replace("''", "'").replace("\\\\", "\\")
              : option.group(3) != null ? option.group(3).replace("\"\"", "\"") : option.group(4));
    }
    if (!text.substring(at).replace(',', ' ').isBlank()) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "invalid parameter list format: \"" + text + "\"");
    }
    return options;
  }

  static boolean isTrue(String value) {
    return Set.of("1", "on", "true", "t", "y", "yes").contains(value.toLowerCase(Locale.ROOT));
  }
}
