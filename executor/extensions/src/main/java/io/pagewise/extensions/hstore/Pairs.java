package io.pagewise.extensions.hstore;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.Keyed;
import io.pagewise.types.value.TextEncoding;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An `hstore`, in its stored order: shorter keys first, then by their bytes.
public record Pairs(List<Pair> all) implements Keyed {
  public record Pair(String key, @Nullable String value) {}

  /// Of pairs with the same key, the first counts.
  static Pairs of(Stream<Pair> pairs, TextEncoding encoding) {
    Map<byte[], Pair> sorted =
        new TreeMap<>(
            Comparator.<byte[]>comparingInt(key -> key.length)
                .thenComparing(Arrays::compareUnsigned));
    pairs.forEachOrdered(
        pair -> {
          Stoppable.checkAfter(sorted.size());
          sorted.putIfAbsent(encoding.encode(pair.key), pair);
        });
    return new Pairs(List.copyOf(sorted.values()));
  }

  Optional<Pair> find(@Nullable Object key) {
    for (Pair pair : all) {
      if (pair.key.equals(key)) {
        return Optional.of(pair);
      }
    }
    return Optional.empty();
  }

  @Override
  public @Nullable String valueOf(@Nullable Object key) {
    return find(key).map(Pair::value).orElse(null);
  }

  Pairs without(Predicate<Pair> unwanted) {
    return new Pairs(all.stream().filter(unwanted.negate()).toList());
  }
}
