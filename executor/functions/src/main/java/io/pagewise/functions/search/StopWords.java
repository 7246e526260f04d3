package io.pagewise.functions.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.types.error.PagewiseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;

/// The stop words that PostgreSQL ships, which are an older state of Snowball's lists.
final class StopWords {
  /// For each list, the words that only one of the two has.
  private static final Map<String, String> DIFFERENCES =
      Map.ofEntries(
          Map.entry("danish", ""),
          Map.entry("dutch", ""),
          Map.entry("english", "cannot could ought would can don just now s t will"),
          Map.entry("finnish", "tuota tällä tallä tuotä"),
          Map.entry(
              "french",
              "ceci cela celà cet cette ici ils les leurs quel quelle quelles quels sans soi as aura auras avions"
                  + " ayante ayantes ayants est fût sommes son étante étantes étants été étés"),
          Map.entry("german", ""),
          Map.entry("hungarian", ""),
          Map.entry("italian", ""),
          Map.entry("norwegian", ""),
          Map.entry("portuguese", ""),
          Map.entry("russian", "говорил жизнь кажется сегодня сказал сказала сказать человек"),
          Map.entry(
              "spanish",
              "sido siendo vosotras vosotros sentid sentida sentidas sentido sentidos siente sintiendo vosostras"
                  + " vosostros"),
          Map.entry("swedish", "sitt sitta"));

  private StopWords() {}

  /// @param list a dictionary's `stopwords` option
  static Set<String> of(@Nullable String list) {
    if (list == null) {
      return Set.of();
    }
    String differences = DIFFERENCES.get(list);
    if (differences == null) {
      throw PagewiseException.unsupported("the list of stop words \"" + list + "\"")
          .withDetail("Its file is on the source's host, outside the data directory.");
    }
    Set<String> words = snowball(list);
    words.removeIf(word -> word.contains("'"));
    for (String word : differences.split(" ", -1)) {
      if (!words.remove(word)) {
        words.add(word);
      }
    }
    return words;
  }

  private static Set<String> snowball(String language) {
    String file = "/org/apache/lucene/analysis/snowball/" + language + "_stop.txt";
    try (InputStream in = requireNonNull(SnowballStemmer.class.getResourceAsStream(file))) {
      String words = new String(in.readAllBytes(), UTF_8).replaceAll("\\|.*", "");
      return new HashSet<>(List.of(words.split("\\s+", -1)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
