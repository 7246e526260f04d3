package io.pagewise.engine.pipeline;

import io.pagewise.engine.hash.BoxedKey;
import io.pagewise.engine.runtime.HeapCharge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Candidates as Java objects.
final class HeapCandidates implements Candidates {
  private static final int SET_ENTRY_BYTES = 96;

  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final Set<BoxedKey> complete = new HashSet<>();
  private final Map<BoxedKey, @Nullable Object[]> incomplete = new HashMap<>();

  void add(@Nullable Object[] row, SubplanTest test, HeapCharge heap) {
    rows.add(row);
    heap.add(HeapCharge.estimate(row));
    if (test.isHashable()) {
      BoxedKey key = test.innerKey(row);
      boolean fresh = key.hasNull() ? incomplete.putIfAbsent(key, row) == null : complete.add(key);
      heap.add(fresh ? SET_ENTRY_BYTES : 0);
    }
  }

  @Override
  public Iterable<@Nullable Object[]> rows() {
    return rows;
  }

  @Override
  public Iterable<@Nullable Object[]> incomplete() {
    return incomplete.values();
  }

  @Override
  public boolean isEmpty() {
    return rows.isEmpty();
  }

  @Override
  public boolean contains(BoxedKey key, SubplanTest test) {
    return complete.contains(key);
  }
}
