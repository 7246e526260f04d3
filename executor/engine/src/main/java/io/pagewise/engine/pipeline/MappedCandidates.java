package io.pagewise.engine.pipeline;

import io.pagewise.engine.hash.BoxedKey;
import io.pagewise.engine.spill.MappedRows;
import org.jspecify.annotations.Nullable;

/// Candidates in a file, whose listed keys are those with a NULL.
record MappedCandidates(MappedRows file) implements Candidates {
  static Candidates of(MappedRows file, SubplanTest test) {
    if (test.isHashable()) {
      file.index(test::innerKey, BoxedKey::hasNull);
    }
    return new MappedCandidates(file);
  }

  @Override
  public Iterable<@Nullable Object[]> rows() {
    return file.all();
  }

  @Override
  public Iterable<@Nullable Object[]> incomplete() {
    return file.listed();
  }

  @Override
  public boolean isEmpty() {
    return file.isEmpty();
  }

  @Override
  public boolean contains(BoxedKey key, SubplanTest test) {
    return file.contains(key, test::innerKey);
  }
}
