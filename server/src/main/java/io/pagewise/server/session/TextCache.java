package io.pagewise.server.session;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Keeps what was made from the most recently used SQL texts, up to a total length of text.
final class TextCache<K, V> {
  private static final int BUDGET = 1 << 19;
  private static final int ENTRY_WEIGHT = 400;

  private final Map<K, V> entries = new LinkedHashMap<>(64, 0.75f, true);
  private final ToIntFunction<K> textLength;
  private long weight;

  TextCache(ToIntFunction<K> textLength) {
    this.textLength = textLength;
  }

  synchronized @Nullable V get(K key) {
    return entries.get(key);
  }

  synchronized void put(K key, V value) {
    if (weigh(key) > BUDGET / 4 || entries.put(key, value) != null) {
      return;
    }
    weight += weigh(key);
    for (Iterator<K> oldest = entries.keySet().iterator(); weight > BUDGET; oldest.remove()) {
      weight -= weigh(oldest.next());
    }
  }

  private long weigh(K key) {
    return (long) ENTRY_WEIGHT + textLength.applyAsInt(key);
  }
}
