package io.pagewise.functions.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.function.Arguments;
import io.pagewise.types.value.InputText;
import java.util.Map;
import java.util.Objects;

/// The options of `ts_headline`.
record HeadlineOptions(
    int minWords,
    int maxWords,
    int shortWord,
    int maxFragments,
    boolean highlightAll,
    String startMark,
    String stopMark,
    String delimiter) {
  static HeadlineOptions parse(String text) {
    Map<String, String> given = OptionList.parse(text);
    var options =
        new HeadlineOptions(
            number(given, "minwords", "15"),
            number(given, "maxwords", "35"),
            number(given, "shortword", "3"),
            number(given, "maxfragments", "0"),
            OptionList.isTrue(take(given, "highlightall", "no")),
            mark(given, "startsel", "<b>"),
            mark(given, "stopsel", "</b>"),
            mark(given, "fragmentdelimiter", " ... "));
    for (String unknown : given.keySet()) {
      throw Arguments.invalid("unrecognized headline parameter: \"" + unknown + "\"");
    }
    if (!options.highlightAll
        && (options.minWords >= options.maxWords
            || options.minWords <= 0
            || options.shortWord < 0
            || options.maxFragments < 0)) {
      throw Arguments.invalid(
          "MinWords must be positive and less than MaxWords, and no option negative");
    }
    return options;
  }

  private static String take(Map<String, String> given, String name, String otherwise) {
    return Objects.requireNonNullElse(given.remove(name), otherwise);
  }

  private static String mark(Map<String, String> given, String name, String otherwise) {
    String mark = take(given, name, otherwise);
    if (mark.getBytes(UTF_8).length > Short.MAX_VALUE) {
      throw Arguments.invalid("%s has more than %d bytes".formatted(name, Short.MAX_VALUE));
    }
    return mark;
  }

  private static int number(Map<String, String> given, String name, String otherwise) {
    String text = take(given, name, otherwise);
    try {
      return Integer.parseInt(text.strip());
    } catch (NumberFormatException _) {
      throw InputText.invalid("integer", text);
    }
  }
}
