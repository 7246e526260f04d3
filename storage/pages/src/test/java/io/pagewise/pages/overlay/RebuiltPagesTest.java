package io.pagewise.pages.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.pages.page.Page;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.memory.DiskQuota;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RebuiltPagesTest {
  @TempDir Path folder;

  @Test
  void pagesPastTheCapacityAreDroppedButStayValidWhileHeld() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var index = new SpillArea(temporary, 1 << 20);
        var rebuilt = new RebuiltPages(() -> new SpillArea(temporary, 1 << 20), () -> 2L << 20)) {
      var fork = new BlockChains(index);
      RebuiltPages.Held first = rebuilt.hold(fork);
      try (Pin _ = first.pin()) {
        long page = first.pages().allocate(1);
        Mem.put64(page, 42);
        first.pages().keep(0, 8, page);
        List<Boolean> kept = new ArrayList<>();
        for (int megabyte = 0; megabyte < 3; megabyte++) {
          RebuiltPages.Held again = rebuilt.hold(fork);
          try (Pin _ = again.pin()) {
            kept.add(again.pages().find(0, 8) == page);
            again.pages().allocate(128);
          }
        }
        assertThat(kept).containsExactly(true, true, false);
        assertThat(Mem.i64(page)).isEqualTo(42);
      }
    }
  }

  @Test
  void rowVersionsOutgrowTheirCellsAndAreForgottenPastTheCapacity() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var versions = new RowVersions(() -> new SpillArea(temporary, 0), 1 << 20)) {
      long table = versions.load(2, 7, new byte[Page.SIZE]);
      for (int length : new int[] {30, 24, 61, 8000, 40}) {
        byte[] tuple = new byte[length];
        Arrays.fill(tuple, (byte) length);
        versions.put(table, 1, tuple);
        versions.put(table, 2, new byte[length]);
        assertThat(versions.get(versions.find(2, 7), 1)).isEqualTo(tuple);
      }
      LongStream.range(0, 500).forEach(block -> versions.load(0, block, new byte[Page.SIZE]));
      assertThat(versions.find(2, 7)).isZero();
      assertThat(versions.find(0, 499)).isNotZero();
    }
  }
}
