package io.pagewise.engine.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockAllocatorTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 63, 129, 5_000, 131_073, 40_000_000})
  void everyBlockIsClaimedOnce(long blocks) throws Exception {
    for (int workers : new int[] {1, 2, 3, 16}) {
      var allocator = new BlockAllocator(blocks, workers);
      List<BlockAllocator.Run> runs = new ArrayList<>();
      try (ExecutorService pool = Executors.newFixedThreadPool(workers)) {
        for (var claimed :
            pool.invokeAll(
                Collections.<Callable<List<BlockAllocator.Run>>>nCopies(
                    workers, () -> claimAll(allocator)))) {
          runs.addAll(claimed.get());
        }
      }
      runs.sort(Comparator.comparingLong(BlockAllocator.Run::first));
      long next = 0;
      for (BlockAllocator.Run run : runs) {
        assertThat(run.first()).isEqualTo(next).isLessThan(run.end());
        next = run.end();
      }
      assertThat(next).isEqualTo(blocks);
    }
  }

  @Test
  void runsRampUpToTheCapAndDownToOneBlock() {
    List<Long> lengths =
        claimAll(new BlockAllocator(40_000_000, 4)).stream()
            .map(run -> run.end() - run.first())
            .toList();
    assertThat(lengths).startsWith(1L, 2L, 4L, 8L).endsWith(1L, 1L, 1L, 1L);
    assertThat(Collections.max(lengths)).isEqualTo(8192);
  }

  private static List<BlockAllocator.Run> claimAll(BlockAllocator allocator) {
    List<BlockAllocator.Run> runs = new ArrayList<>();
    for (var run = allocator.claim(null); run != null; run = allocator.claim(run)) {
      runs.add(run);
    }
    return runs;
  }
}
