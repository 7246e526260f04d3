package io.pagewise.engine.index;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.vector.Slots;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The order of one key column, as the index has it: with its direction and its place for NULLs.
final class KeyOrder {
  private final IndexDefinition.Key key;
  private final int direction;
  private final int nullRank;

  /// Null for a type whose words are in order.
  private final @Nullable Comparator<Object> comparator;

  KeyOrder(IndexDefinition.Key key, PgType type) {
    this.key = key;
    this.direction = key.descending() ? -1 : 1;
    this.nullRank = key.nullsFirst() ? -1 : 1;
    boolean words = type.kind() == ValueKind.LONG && type.codec().ordering(0) == Likeness.PLAIN;
    this.comparator = words ? null : type.codec().order(key.collation());
  }

  boolean usesWords() {
    return comparator == null;
  }

  boolean descending() {
    return key.descending();
  }

  boolean nullsFirst() {
    return key.nullsFirst();
  }

  int compare(KeyValues left, int i, KeyValues right, int j) {
    return compare(left.words[i], left.boxed[i], right, j);
  }

  int compare(long word, @Nullable Object boxed, KeyValues right, int j) {
    Object other = right.boxed[j];
    if (boxed == other) {
      return boxed == null ? direction * Integer.signum(Long.compare(word, right.words[j])) : 0;
    }
    if (boxed == KeyValues.NULL || other == KeyValues.NULL) {
      return boxed == KeyValues.NULL ? nullRank : -nullRank;
    }
    return direction
        * Integer.signum(
            requireNonNull(comparator).compare(requireNonNull(boxed), requireNonNull(other)));
  }

  /// The distinct ones of some values, in this order. NULLs are left out.
  KeyValues sorted(List<@Nullable Object> values) {
    if (comparator == null) {
      long[] words = new long[values.size()];
      int count = 0;
      for (Object value : values) {
        if (value != null) {
          words[count++] = Slots.unboxLong(value);
        }
      }
      return sorted(words, count);
    }
    var distinct = new TreeSet<>(descending() ? comparator.reversed() : comparator);
    values.stream().filter(Objects::nonNull).forEach(distinct::add);
    return new KeyValues(new long[distinct.size()], distinct.toArray());
  }

  /// The same for the first `count` of some words, which it reorders.
  KeyValues sorted(long[] words, int count) {
    WordSort.sort(words, count);
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      if (i == 0 || words[i] != words[distinct - 1]) {
        words[distinct++] = words[i];
      }
    }
    var sorted = new KeyValues(distinct);
    for (int i = 0; i < distinct; i++) {
      sorted.words[i] = words[descending() ? distinct - 1 - i : i];
    }
    return sorted;
  }

  /// Where a value is among sorted ones, or else the complement of where it would be.
  int find(long word, @Nullable Object boxed, KeyValues sorted) {
    int low = 0;
    int high = sorted.size() - 1;
    while (low <= high) {
      int middle = low + high >>> 1;
      int order = compare(word, boxed, sorted, middle);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        high = middle - 1;
      } else {
        low = middle + 1;
      }
    }
    return ~low;
  }
}
