package io.pagewise.engine.runtime;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The part of a stage's driving scans that one task reads.
///
/// Blocks are named by their numbers, so nodes need not agree on the length of a file: replay from
/// different backups can leave different numbers of empty blocks at its end.
///
/// @param stretches those of each heap, by its OID and in order; null for everything
public record Share(@Nullable Map<Integer, List<Stretch>> stretches) {
  public static final Share WHOLE = new Share(null);

  /// The heap that stands for work which is not divided by blocks, such as runs of index leaves.
  public static final int SPLITS = 0;

  public static final int SPLIT_BLOCKS = 1024;

  /// The blocks from `first` up to `end`, which may lie past the heap's own.
  public record Stretch(long first, long end) {}

  private static final List<Stretch> ALL = List.of(new Stretch(0, Long.MAX_VALUE));

  public boolean isWhole() {
    return stretches == null;
  }

  public List<Stretch> of(int heap) {
    return stretches == null ? ALL : stretches.getOrDefault(heap, List.of());
  }

  /// Whether it has split `index` of `total`.
  public boolean hasSplit(int index, int total) {
    long block = (long) index * SPLIT_BLOCKS / total;
    for (Stretch stretch : of(SPLITS)) {
      if (block >= stretch.first() && block < stretch.end()) {
        return true;
      }
    }
    return false;
  }
}
