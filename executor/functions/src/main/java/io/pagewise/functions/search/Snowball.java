package io.pagewise.functions.search;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.engine.function.CallContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The dictionaries that stem words.
public final class Snowball implements BuiltinProvider {
  /// A longer word is kept as it is.
  private static final int MAX_STEMMED_BYTES = 1000;

  private record Language(Set<String> stopWords, UnaryOperator<String> stemmer) {}

  @Override
  public String library() {
    return "dict_snowball";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Snowball.class);
  }

  @Builtin("dsnowball_lexize")
  public static Stem stem(CallContext call, String options, String word) {
    Language language =
        call.cached(options, written -> language(written, call.types().majorVersion()));
    String lower = Dictionaries.lower(call, word);
    if (call.types().encoding().encode(word).length > MAX_STEMMED_BYTES) {
      return new Stem(lower, false);
    }
    if (lower.isEmpty() || language.stopWords.contains(lower)) {
      return Stem.STOP_WORD;
    }
    String stem = language.stemmer.apply(lower);
    return new Stem(stem.isEmpty() ? lower : stem, false);
  }

  private static Language language(String written, int version) {
    Map<String, String> options = OptionList.parse(written);
    String name = options.getOrDefault("language", "?").toLowerCase(Locale.ROOT);
    return new Language(StopWords.of(options.get("stopwords")), Stemmers.of(name, version));
  }
}
