package io.pagewise.cluster.grid;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BadgeTest {
  private final Badge coordinator = new Badge(true, "a:1", 2, "1.0", "checkpoint 0/1");

  @Test
  void anotherVersionIsRefusedWithBothVersions() {
    var executor = new Badge(false, "b:1", 2, "1.1", "checkpoint 0/1");
    assertThat(coordinator.difference(executor))
        .contains("the Pagewise version differs: a:1 runs 1.0, and b:1 runs 1.1");
  }

  @Test
  void theSameVersionAndFilesAreAccepted() {
    var executor = new Badge(false, "b:1", 2, "1.0", "checkpoint 0/1");
    assertThat(coordinator.difference(executor)).isEmpty();
  }
}
