package io.pagewise.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HoldingTest {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void whatIsPromisedToOneOperatorIsNotLeftForAnother() {
    try (var budget = new MemoryBudget(100 * MEGABYTE)) {
      Holding first = new Holding(budget);
      Holding.Part promised = first.newPart();
      promised.set(0, 35 * MEGABYTE);
      assertThat(first.shouldSpill()).isFalse();

      Holding second = new Holding(budget);
      second.newPart().set(0, 30 * MEGABYTE);
      assertThat(second.shouldSpill()).isTrue();

      promised.settle();
      assertThat(second.shouldSpill()).isFalse();
      assertThat(budget.room()).isEqualTo(70 * MEGABYTE);
    }
  }

  @Test
  void anOperatorIsWeighedOverAllItsWorkers() {
    try (var budget = new MemoryBudget(100 * MEGABYTE)) {
      Holding holding = new Holding(budget);
      Holding.Part part = holding.newPart();
      part.set(25 * MEGABYTE, 0);
      holding.newPart().set(20 * MEGABYTE, 0);
      assertThat(holding.shouldSpill()).isTrue();

      part.set(MEGABYTE, MEGABYTE);
      assertThat(holding.total()).isEqualTo(22 * MEGABYTE);
      assertThat(holding.shouldSpill()).isFalse();
    }
  }
}
