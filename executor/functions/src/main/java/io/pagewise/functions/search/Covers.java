package io.pagewise.functions.search;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The shortest stretches of a document that match a query.
final class Covers {
  private record Use(String lexeme, TsVector.Position position) {
    boolean serves(TsQuery.Word word) {
      return word.matches(lexeme) && word.allows(position.weight());
    }
  }

  private final TsQuery query;
  private final List<TsQuery.Word> words;
  private final List<Use> uses;

  Covers(TsVector vector, TsQuery query) {
    this.query = query;
    words = query.words();
    uses =
        vector.lexemes().stream()
            .flatMap(one -> one.positions().stream().map(place -> new Use(one.word(), place)))
            .filter(use -> words.stream().anyMatch(use::serves))
            .sorted(
                Comparator.comparingInt((Use use) -> use.position.place())
                    .thenComparingInt(use -> use.position.weight()))
            .toList();
  }

  /// Each as the positions of the query's words in it.
  List<List<TsVector.Position>> all() {
    List<List<TsVector.Position>> covers = new ArrayList<>();
    for (int from = 0; ; ) {
      int last = grow(from, uses.size(), 1);
      if (last < 0) {
        return covers;
      }
      int first = grow(last, from - 1, -1);
      covers.add(uses.subList(first, last + 1).stream().map(Use::position).toList());
      from = first + 1;
    }
  }

  /// Takes in uses from `start` on until the query matches. Returns the last of them, or -1.
  private int grow(int start, int end, int step) {
    Stoppable.check();
    Map<TsQuery.Word, BitSet> seen = new HashMap<>();
    Occurrences sofar = word -> seen.getOrDefault(word, Hits.NONE.places());
    for (int i = start; i != end; i += step) {
      Use use = uses.get(i);
      words.stream()
          .filter(use::serves)
          .forEach(word -> seen.computeIfAbsent(word, _ -> new BitSet()).set(use.position.place()));
      if (sofar.satisfy(query)) {
        return i;
      }
    }
    return -1;
  }
}
