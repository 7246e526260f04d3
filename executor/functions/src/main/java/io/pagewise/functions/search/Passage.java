package io.pagewise.functions.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The tokens of a text, and which of them a query asks for. One that serves several of the query's
/// words is there once for each, and counts as often towards a headline's length.
final class Passage {
  private static final Set<TokenKind> POOR_ENDS =
      EnumSet.of(
          TokenKind.SFLOAT,
          TokenKind.VERSION,
          TokenKind.FLOAT,
          TokenKind.INT,
          TokenKind.UINT,
          TokenKind.PROTOCOL,
          TokenKind.ENTITY);

  /// From one entry to another, both included.
  record Span(int first, int last) {}

  private record Entry(TextToken token, int place, TsQuery.@Nullable Word serves, boolean repeat) {}

  private final List<Entry> entries = new ArrayList<>();
  private final TsQuery query;
  private final int shortWord;

  Passage(List<SearchConfiguration.Found> tokens, TsQuery query, int shortWord) {
    this.query = query;
    this.shortWord = shortWord;
    List<TsQuery.Word> words = query.words();
    for (SearchConfiguration.Found found : tokens) {
      int place = Math.min(found.place(), TsVector.MAX_PLACE);
      int before = entries.size();
      for (TsQuery.Word word : words) {
        if (!found.lexeme().isEmpty() && word.matches(found.lexeme())) {
          entries.add(new Entry(found.token(), place, word, entries.size() > before));
        }
      }
      if (entries.size() == before) {
        entries.add(new Entry(found.token(), place, null, false));
      }
    }
  }

  int size() {
    return entries.size();
  }

  TextToken token(int i) {
    return entries.get(i).token;
  }

  boolean isRepeat(int i) {
    return entries.get(i).repeat;
  }

  boolean isHit(int i) {
    return entries.get(i).serves != null && !isRepeat(i);
  }

  /// 1 for a word, and 0 for a blank, a tag, or a compound, whose parts count instead.
  int length(int i) {
    TokenKind kind = token(i).kind();
    return kind == TokenKind.BLANK || kind == TokenKind.TAG || kind.isCompound() ? 0 : 1;
  }

  int length(Span span) {
    return IntStream.rangeClosed(span.first, span.last).map(this::length).sum();
  }

  int hits(Span span) {
    return (int) IntStream.rangeClosed(span.first, span.last).filter(this::isHit).count();
  }

  /// Whether a headline should rather not start or end there.
  boolean isPoorEnd(int i) {
    return !isHit(i)
        && (length(i) == 0
            || POOR_ENDS.contains(token(i).kind())
            || token(i).text().getBytes(UTF_8).length <= shortWord);
  }

  /// The shortest spans that match the query, in order.
  List<Span> covers() {
    int[] served = IntStream.range(0, size()).filter(i -> entries.get(i).serves != null).toArray();
    List<Hits> needed = needs(query, occurrences(served));
    List<Span> covers = new ArrayList<>();
    for (int from = 0; !needed.isEmpty(); ) {
      Stoppable.check();
      int start = Integer.MAX_VALUE;
      int end = 0;
      for (Hits hits : needed) {
        int next = hits.places().nextSetBit(from);
        if (next < 0) {
          return covers;
        }
        end = Math.max(end, next);
      }
      for (Hits hits : needed) {
        start = Math.min(start, hits.places().previousSetBit(end + hits.width()) - hits.width());
      }
      int[] inside = between(served, Math.max(start, from), end);
      if (inside.length > 0 && occurrences(inside).satisfy(query)) {
        covers.add(new Span(inside[0], inside[inside.length - 1]));
      }
      from = Math.max(start, from) + 1;
    }
    return covers;
  }

  private int[] between(int[] indexes, int firstPlace, int lastPlace) {
    return IntStream.of(indexes)
        .takeWhile(i -> entries.get(i).place <= lastPlace)
        .filter(i -> entries.get(i).place >= firstPlace)
        .toArray();
  }

  private Occurrences occurrences(int[] indexes) {
    return word -> {
      var places = new BitSet();
      IntStream.of(indexes)
          .mapToObj(entries::get)
          .filter(entry -> word.equals(entry.serves))
          .forEach(entry -> places.set(entry.place));
      return places;
    };
  }

  /// Sets of places, of each of which a match must hold one.
  private static List<Hits> needs(TsQuery query, Occurrences all) {
    if (query instanceof TsQuery.Not || !all.satisfy(query)) {
      return List.of();
    }
    if (!(query instanceof TsQuery.Pair pair) || pair.operator() == TsQuery.Operator.PHRASE) {
      Hits hits = all.hits(query);
      return hits == null || hits.inverse() ? List.of() : List.of(hits);
    }
    List<Hits> left = needs(pair.left(), all);
    List<Hits> right = needs(pair.right(), all);
    if (pair.operator() == TsQuery.Operator.AND || left.isEmpty() || right.isEmpty()) {
      return Stream.concat(left.stream(), right.stream()).toList();
    }
    return Stoppable.toList(
        left.stream()
            .flatMap(
                one ->
                    right.stream()
                        .map(
                            other -> one.width() > other.width() ? one.or(other) : other.or(one))));
  }
}
