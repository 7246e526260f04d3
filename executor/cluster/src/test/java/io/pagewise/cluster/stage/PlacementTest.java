package io.pagewise.cluster.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.runtime.Share;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacementTest {
  private static final long SEGMENT = 131_072;

  private static List<String> nodes(int... numbers) {
    return IntStream.of(numbers).mapToObj(number -> "10.0.0." + number + ":47500").toList();
  }

  @Test
  void everyBlockHasOneReaderHoweverLongItsFileTurnsOut() {
    var random = new Random(1);
    for (int round = 0; round < 300; round++) {
      var heaps = new ArrayList<Placement.Heap>();
      for (int oid = random.nextInt(6); oid >= 0; oid--) {
        heaps.add(
            new Placement.Heap(
                oid, random.nextLong(1L << random.nextInt(22)), random.nextInt(4) == 0));
      }
      List<String> nodes = nodes(IntStream.rangeClosed(0, random.nextInt(9)).toArray());
      List<List<Placement.Stripe>> owned = Placement.of(heaps, nodes);
      for (Placement.Heap heap : heaps) {
        long next = 0;
        for (Share.Stretch stretch :
            owned.stream()
                .flatMap(own -> Placement.share(own).of(heap.oid()).stream())
                .sorted(Comparator.comparingLong(Share.Stretch::first))
                .toList()) {
          assertThat(stretch.first()).isEqualTo(next);
          next = stretch.end();
        }
        assertThat(next).isEqualTo(Long.MAX_VALUE);
      }
      long fair =
          Math.ceilDiv(heaps.stream().mapToLong(Placement.Heap::blocks).sum(), nodes.size());
      assertThat(owned).allMatch(own -> Placement.blocks(own) <= fair + 256);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {20_000, 110_000, 10_000_000})
  void aReplacedNodeLeavesTheOthersMostOfTheirBlocks(long blocks) {
    List<Placement.Heap> heap = List.of(new Placement.Heap(16_384, blocks, false));
    List<List<Placement.Stripe>> before = Placement.of(heap, nodes(2, 3, 4, 5, 6, 7, 1));
    List<List<Placement.Stripe>> after = Placement.of(heap, nodes(2, 3, 4, 5, 6, 7, 9));
    long kept = 0;
    for (int node = 0; node < 6; node++) {
      for (Placement.Stripe old : before.get(node)) {
        for (Placement.Stripe now : after.get(node)) {
          kept += Math.max(0, Math.min(old.end(), now.end()) - Math.max(old.first(), now.first()));
        }
      }
    }
    assertThat(kept / (blocks * 6 / 7.0)).isGreaterThan(0.65);
  }

  @Test
  void compressedFilesAreSplitOnlyToEvenTheLoad() {
    List<List<Placement.Stripe>> owned =
        Placement.of(List.of(new Placement.Heap(16_384, 42 * SEGMENT, true)), nodes(1, 2, 3, 4));
    assertThat(owned.stream().mapToInt(List::size).sum()).isBetween(42, 42 + 4);
  }
}
