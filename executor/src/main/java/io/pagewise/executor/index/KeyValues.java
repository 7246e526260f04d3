package io.pagewise.executor.index;

import org.jspecify.annotations.Nullable;

/// Values of key columns. An integer-like value is a word; any other is boxed.
final class KeyValues {
  /// Stands in `boxed` for NULL.
  static final Object NULL = new Object();

  final long[] words;
  final @Nullable Object[] boxed;

  KeyValues(int size) {
    this(new long[size], new Object[size]);
  }

  KeyValues(long[] words, @Nullable Object[] boxed) {
    this.words = words;
    this.boxed = boxed;
  }

  int size() {
    return words.length;
  }

  void copy(int to, KeyValues from, int index) {
    words[to] = from.words[index];
    if (boxed[to] != from.boxed[index]) {
      boxed[to] = from.boxed[index];
    }
  }
}
