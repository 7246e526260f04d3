package io.pagewise.extensions.ltree;

import io.pagewise.types.collation.Collation;
import java.util.stream.Stream;

/// A word of a pattern, with its marks: `@` for any case, `*` for a prefix, and `%` for words
/// between underscores.
public record LabelTest(String word, int flags) {
  static final String SYNTAX = "([^\\s.|!{}@*%&()]+)([@*%]*)";
  private static final String MARKS = "*@%";
  private static final int PREFIX = 1;
  private static final int ANY_CASE = 2;
  private static final int WORDS = 4;

  static LabelTest of(String word, String marks) {
    return new LabelTest(
        word, marks.chars().map(mark -> 1 << MARKS.indexOf(mark)).reduce(0, (a, b) -> a | b));
  }

  boolean matches(String label, Collation locale) {
    return has(WORDS)
        ? words(word).allMatch(part -> words(label).anyMatch(own -> fits(part, own, locale)))
        : fits(word, label, locale);
  }

  private static Stream<String> words(String label) {
    return Stream.of(label.split("_")).filter(part -> !part.isEmpty());
  }

  private boolean fits(String wanted, String label, Collation locale) {
    String part = has(ANY_CASE) ? locale.lower(wanted) : wanted;
    String whole = has(ANY_CASE) ? locale.lower(label) : label;
    return has(PREFIX) ? whole.startsWith(part) : whole.equals(part);
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  @Override
  public String toString() {
    return word + (has(WORDS) ? "%" : "") + (has(ANY_CASE) ? "@" : "") + (has(PREFIX) ? "*" : "");
  }
}
