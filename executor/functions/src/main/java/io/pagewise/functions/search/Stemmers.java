package io.pagewise.functions.search;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.lang.reflect.Constructor;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tartarus.snowball.SnowballStemmer;

/// The Snowball stemmers that each version of PostgreSQL has. Version 18 took a newer release, in
/// which four languages changed. Lucene has nearly that release, and OpenNLP the one before.
final class Stemmers {
  private static final Set<String> CHANGED = Set.of("english", "german", "romanian", "swedish");

  /// The two German rules that Lucene lacks hold after the first consonant that follows a vowel.
  private static final Pattern GERMAN_ENDING =
      Pattern.compile(
          "(.*[aeiouyäöü](?:[^aeiouyäöü]|[uy](?=[aeiouyäöü])).*?)(?<=.{3})(?:(er)in(?:nen)?|(l)ns?)");

  private Stemmers() {}

  static UnaryOperator<String> of(String language, int version) {
    if (version < 18 && CHANGED.contains(language)) {
      var algorithm =
          opennlp.tools.stemmer.snowball.SnowballStemmer.ALGORITHM.valueOf(
              language.toUpperCase(Locale.ROOT));
      return word ->
          new opennlp.tools.stemmer.snowball.SnowballStemmer(algorithm).stem(word).toString();
    }
    UnaryOperator<String> stemmer = lucene(language);
    return language.equals("german") ? word -> stemmer.apply(withoutGermanEnding(word)) : stemmer;
  }

  private static String withoutGermanEnding(String word) {
    Matcher ending = GERMAN_ENDING.matcher(word);
    return ending.matches() ? ending.replaceFirst("$1$2$3") : word;
  }

  private static UnaryOperator<String> lucene(String language) {
    Constructor<? extends SnowballStemmer> constructor;
    try {
      String name = Character.toUpperCase(language.charAt(0)) + language.substring(1);
      constructor =
          Class.forName("org.tartarus.snowball.ext." + name + "Stemmer")
              .asSubclass(SnowballStemmer.class)
              .getConstructor();
    } catch (ReflectiveOperationException e) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "the stemmer for " + language + " is not supported", e);
    }
    return word -> {
      try {
        SnowballStemmer stemmer = constructor.newInstance();
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
