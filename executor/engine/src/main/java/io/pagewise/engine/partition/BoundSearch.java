package io.pagewise.engine.partition;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.ValueHash;
import io.pagewise.engine.plan.PartitionBounds;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Finds the partitions of one level whose bounds admit keys that meet given constraints. It takes
/// logarithmic time for each value or range.
final class BoundSearch {
  /// Past this many combinations of listed values, later keys are left unconstrained.
  private static final int MAX_COMBINATIONS = 10_000;

  /// A `Cut` over plain values.
  private record Place(List<Object> prefix, boolean after) {}

  private final PartitionScheme scheme;
  private final List<KeyConstraint> keys;
  private final Types types;
  private final BitSet found = new BitSet();

  private BoundSearch(PartitionScheme scheme, List<KeyConstraint> keys, Types types) {
    this.scheme = scheme;
    this.keys = keys;
    this.types = types;
  }

  static BitSet partitions(PartitionScheme scheme, List<KeyConstraint> keys, Types types) {
    var search = new BoundSearch(scheme, keys, types);
    if (keys.stream().allMatch(KeyConstraint::isUnconstrained)) {
      search.addAll();
      return search.found;
    }
    switch (scheme.bounds()) {
      case PartitionBounds.Ranges ranges -> search.inRanges(ranges);
      case PartitionBounds.Lists lists -> search.inLists(lists);
      case PartitionBounds.Hashes hashes -> search.inHashes(hashes, 0, 0, 1);
    }
    return search.found;
  }

  /// The first of `count` positions for which a test holds that then holds for all later ones.
  static int firstWhere(int count, IntPredicate test) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private void addAll() {
    found.set(0, scheme.partitions().size());
  }

  private void add(int partition) {
    if (partition >= 0) {
      found.set(partition);
    }
  }

  private void inLists(PartitionBounds.Lists lists) {
    KeyConstraint key = keys.getFirst();
    int count = lists.values().size();
    IntFunction<Object> value = i -> requireNonNull(lists.values().get(i).value());
    if (key.mayBeNull()) {
      add(lists.nullPartition() >= 0 ? lists.nullPartition() : lists.defaultPartition());
    }
    List<Object> wanted = key.values();
    if (wanted == null) {
      add(lists.defaultPartition());
      int from = firstWhere(count, i -> key.isAboveLower(value.apply(i)));
      for (int i = from; i < count && key.isBelowUpper(value.apply(i)); i++) {
        add(key.isInRange(value.apply(i)) ? lists.owners().get(i) : -1);
      }
      return;
    }
    for (Object one : wanted) {
      int at = firstWhere(count, i -> key.order().compare(value.apply(i), one) >= 0);
      boolean listed = at < count && key.order().compare(value.apply(at), one) == 0;
      add(listed ? lists.owners().get(at) : lists.defaultPartition());
    }
  }

  private void inRanges(PartitionBounds.Ranges ranges) {
    if (keys.stream().anyMatch(KeyConstraint::mayBeNull)) {
      add(ranges.defaultPartition());
    }
    if (keys.stream().noneMatch(key -> List.of().equals(key.values()))) {
      withPrefix(ranges, List.of(), 1);
    }
  }

  /// Extends a prefix by each listed value of the next key, until a key has only a range.
  private void withPrefix(PartitionBounds.Ranges ranges, List<Object> prefix, long combinations) {
    if (prefix.size() == keys.size()) {
      between(ranges, new Place(prefix, false), new Place(prefix, true));
      return;
    }
    KeyConstraint key = keys.get(prefix.size());
    List<Object> values = key.values();
    if (values == null || (combinations > 1 && combinations * values.size() > MAX_COMBINATIONS)) {
      between(ranges, place(prefix, key.lower(), false), place(prefix, key.upper(), true));
      return;
    }
    for (Object value : values) {
      withPrefix(ranges, extended(prefix, value), combinations * values.size());
    }
  }

  private static Place place(List<Object> prefix, KeyConstraint.@Nullable End end, boolean upper) {
    return end == null
        ? new Place(prefix, upper)
        : new Place(extended(prefix, end.value()), end.inclusive() == upper);
  }

  private static List<Object> extended(List<Object> prefix, Object value) {
    var longer = new ArrayList<>(prefix);
    longer.add(value);
    return longer;
  }

  private void between(PartitionBounds.Ranges ranges, Place from, Place to) {
    if (compare(from, to) >= 0) {
      return;
    }
    int count = ranges.lower().size();
    int first = firstWhere(count, i -> compare(place(ranges.upper().get(i)), from) > 0);
    int end = firstWhere(count, i -> compare(place(ranges.lower().get(i)), to) >= 0);
    found.set(first, Math.max(first, end));
    int fallback = ranges.defaultPartition();
    if (fallback < 0 || found.get(fallback)) {
      return;
    }
    Place covered = from;
    for (int i = first; i < end && compare(place(ranges.lower().get(i)), covered) <= 0; i++) {
      covered = place(ranges.upper().get(i));
    }
    add(compare(covered, to) < 0 ? fallback : -1);
  }

  private static Place place(PartitionBounds.Cut cut) {
    return new Place(
        cut.prefix().stream().map(constant -> requireNonNull(constant.value())).toList(),
        cut.after());
  }

  /// Whether no range is empty, and each ends before the next begins.
  static boolean ascend(PartitionBounds.Ranges ranges, List<Comparator<Object>> orders) {
    Place end = new Place(List.of(), false);
    for (int i = 0; i < ranges.lower().size(); i++) {
      Place start = place(ranges.lower().get(i));
      if (compare(end, start, orders::get) > 0) {
        return false;
      }
      end = place(ranges.upper().get(i));
      if (compare(start, end, orders::get) >= 0) {
        return false;
      }
    }
    return true;
  }

  /// Whether a key without NULLs belongs to a partition of ranges that [#ascend].
  static boolean holds(
      PartitionBounds.Ranges ranges,
      int partition,
      List<Object> key,
      List<Comparator<Object>> orders) {
    var point = new Place(key, false);
    IntPredicate endsAfter = i -> compare(place(ranges.upper().get(i)), point, orders::get) > 0;
    IntPredicate startsAfter = i -> compare(place(ranges.lower().get(i)), point, orders::get) > 0;
    if (partition != ranges.defaultPartition()) {
      return endsAfter.test(partition) && !startsAfter.test(partition);
    }
    int next = firstWhere(ranges.upper().size(), endsAfter);
    return next == ranges.upper().size() || startsAfter.test(next);
  }

  private int compare(Place one, Place other) {
    return compare(one, other, i -> keys.get(i).order());
  }

  private static int compare(Place one, Place other, IntFunction<Comparator<Object>> orders) {
    int shared = Math.min(one.prefix.size(), other.prefix.size());
    for (int i = 0; i < shared; i++) {
      int order = orders.apply(i).compare(one.prefix.get(i), other.prefix.get(i));
      if (order != 0) {
        return order;
      }
    }
    if (one.prefix.size() == other.prefix.size()) {
      return Boolean.compare(one.after, other.after);
    }
    boolean later = one.prefix.size() == shared ? one.after : !other.after;
    return later ? 1 : -1;
  }

  /// Combines the hashes of each listed value of the keys from `index` on. A NULL adds nothing.
  private void inHashes(PartitionBounds.Hashes hashes, int index, long hash, long combinations) {
    if (index == keys.size()) {
      add(owner(hashes, hash));
      return;
    }
    KeyConstraint key = keys.get(index);
    List<Object> values = key.values();
    int type = scheme.keys().get(index).comparedAs();
    if (values == null
        || !ValueHash.supports(type)
        || (combinations > 1 && combinations * values.size() > MAX_COMBINATIONS)) {
      addAll();
      return;
    }
    if (key.mayBeNull()) {
      inHashes(hashes, index + 1, hash, combinations);
    }
    for (Object value : values) {
      long own = ValueHash.PARTITIONS.of(value, type, types);
      inHashes(hashes, index + 1, ValueHash.combine(hash, own), combinations * values.size());
    }
  }

  private static int owner(PartitionBounds.Hashes hashes, long hash) {
    List<Integer> moduli = hashes.moduli();
    for (int from = 0; from < moduli.size(); ) {
      int modulus = moduli.get(from);
      int end = firstWhere(moduli.size(), i -> moduli.get(i) > modulus);
      int remainder = (int) Long.remainderUnsigned(hash, modulus);
      int at = Collections.binarySearch(hashes.remainders().subList(from, end), remainder);
      if (at >= 0) {
        return from + at;
      }
      from = end;
    }
    return -1;
  }
}
