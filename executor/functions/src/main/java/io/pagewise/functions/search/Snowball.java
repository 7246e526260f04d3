package io.pagewise.functions.search;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.tartarus.snowball.SnowballStemmer;

/// The dictionaries that stem words.
public final class Snowball implements BuiltinProvider {
  /// A longer word is kept as it is.
  private static final int MAX_STEMMED_BYTES = 1000;

  private record Language(Set<String> stopWords, Constructor<? extends SnowballStemmer> stemmer) {}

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
    Language language = call.cached(options, Snowball::language);
    String lower = Dictionaries.lower(call, word);
    if (call.types().encoding().encode(word).length > MAX_STEMMED_BYTES) {
      return new Stem(lower, false);
    }
    if (lower.isEmpty() || language.stopWords.contains(lower)) {
      return Stem.STOP_WORD;
    }
    try {
      SnowballStemmer stemmer = language.stemmer.newInstance();
      stemmer.setCurrent(lower);
      stemmer.stem();
      return new Stem(stemmer.getCurrentBufferLength() == 0 ? lower : stemmer.getCurrent(), false);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Language language(String written) {
    Map<String, String> options = OptionList.parse(written);
    String name = options.getOrDefault("language", "?").toLowerCase(Locale.ROOT);
    String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    try {
      return new Language(
          StopWords.of(options.get("stopwords")),
          Class.forName("org.tartarus.snowball.ext." + capitalized + "Stemmer")
              .asSubclass(SnowballStemmer.class)
              .getConstructor());
    } catch (ReflectiveOperationException e) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "the stemmer for " + name + " is not supported", e);
    }
  }
}
