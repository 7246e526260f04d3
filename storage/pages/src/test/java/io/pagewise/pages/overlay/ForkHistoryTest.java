package io.pagewise.pages.overlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pagewise.pages.page.Fork;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.memory.DiskQuota;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ForkHistoryTest {
  @TempDir Path folder;

  @Test
  void keepsItsRecordsWhenItSpills() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var area = new SpillArea(temporary, 1 << 20)) {
      var history = new ForkHistory(area);
      for (long record = 0; record < 300_000; record++) {
        history.add(record % 1000, record, (int) (record % 5), record / 1000 == 100);
      }
      assertThat(folder).isNotEmptyDirectory();
      assertThat(history.at(300_000).recipe(7, new KeptPages(area)).steps())
          .isEqualTo(
              LongStream.range(100, 300)
                  .mapToObj(round -> new BlockChains.Step(round * 1000 + 7, 2))
                  .toList());
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void truncationForgetsRecordsButNotThoseOfACopy() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var area = new SpillArea(temporary, 1 << 20)) {
      var history = new ForkHistory(area);
      history.add(500, 10, 0, false);
      ForkHistory copy = history.copy(11);
      history.truncate(15, 200);
      history.add(500, 20, 0, false);
      assertThat(history.at(20).recipe(500, new KeptPages(area)).steps())
          .containsExactly(new BlockChains.Step(20, 0));
      assertThat(history.at(20).storedLimit()).isEqualTo(200);
      assertThat(copy.at(20).recipe(500, new KeptPages(area)).steps())
          .containsExactly(new BlockChains.Step(10, 0));
    }
  }

  @Test
  void aStateIsWhatTheRecordsUpToItMadeWhateverFollows() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var area = new SpillArea(temporary, 1 << 20)) {
      var history = new ForkHistory(area);
      history.create(5);
      history.add(3, 10, 0, true);
      history.add(3, 20, 1, false);
      ForkState early = history.at(20);
      history.add(3, 30, 0, true);
      history.truncate(40, 2);
      history.remove(50);
      assertThat(early.recipe(3, new KeptPages(area)).steps())
          .containsExactly(new BlockChains.Step(10, 0), new BlockChains.Step(20, 1));
      assertThat(history.at(39).recipe(3, new KeptPages(area)).steps())
          .containsExactly(new BlockChains.Step(30, 0));
      assertThat(LongStream.of(4, 5, 10, 39, 40, 50).mapToObj(history::at))
          .extracting(
              ForkState::extent,
              state -> state.exists(false, Fork.MAIN),
              state -> state.isChanged(3),
              state -> state.lastChange(0, 4))
          .containsExactly(
              tuple(0L, false, false, 0L),
              tuple(0L, true, false, 0L),
              tuple(4L, true, true, 10L),
              tuple(4L, true, true, 30L),
              tuple(2L, true, false, 40L),
              tuple(0L, false, false, 50L));
    }
  }

  @Test
  void everyLengthOfAGrowingForkIsKept() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var area = new SpillArea(temporary, 1 << 20)) {
      var history = new ForkHistory(area);
      for (long block = 0; block < 5000; block++) {
        history.add(block, 8 * (block + 1), 0, true);
      }
      assertThat(LongStream.rangeClosed(0, 5000).map(blocks -> history.at(8 * blocks + 7).extent()))
          .isEqualTo(LongStream.rangeClosed(0, 5000).boxed().toList());
    }
  }

  @Test
  void aRebuiltPageServesUntilTheNextRecordAndThenAsItsBase() {
    try (var temporary = new TemporaryFiles(folder, Path.of("/source"), DiskQuota.unlimited());
        var area = new SpillArea(temporary, 1 << 20)) {
      var history = new ForkHistory(area);
      LongStream.of(10, 20, 30).forEach(position -> history.add(0, position, 0, false));
      var kept = new KeptPages(area);
      long page = kept.allocate(1);
      history.at(20).keep(0, page, kept);
      assertThat(
              LongStream.of(19, 20, 29, 30).map(position -> history.at(position).rebuilt(0, kept)))
          .containsExactly(0L, page, page, 0L);
      assertThat(history.at(30).recipe(0, kept))
          .isEqualTo(new BlockChains.Recipe(page, List.of(new BlockChains.Step(30, 0))));
      assertThat(history.at(10).recipe(0, kept).base()).isZero();
    }
  }
}
