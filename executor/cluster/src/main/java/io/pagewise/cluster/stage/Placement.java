package io.pagewise.cluster.stage;

import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.scan.CachedTable;
import io.pagewise.engine.vector.Hashing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/// Shares out the blocks of a stage's scans, by consistent hashing with bounded loads.
///
/// A heap is cut into stripes. Each prefers the nodes in an order that depends only on the stripe
/// and their names, so a node reads the same blocks every time, and most still after another node
/// has come or gone. A stripe that would overload its node goes on to the next.
final class Placement {
  /// A chunk of the column cache.
  private static final long CHUNK_BLOCKS = CachedTable.CHUNK_BLOCKS;

  private static final long SEGMENT_BLOCKS = 131_072;
  private static final long SMALL_BLOCKS = 8 * CHUNK_BLOCKS;
  private static final int LEAST_STRIPES = 32;

  /// @param streamed whether its files can only be fetched from their start
  record Heap(int oid, long blocks, boolean streamed) {}

  /// @param last whether it also has any blocks that a node finds after it
  record Stripe(int heap, long first, long end, boolean last) {
    long blocks() {
      return end - first;
    }
  }

  private final List<String> nodes;
  private final List<List<Stripe>> owned = new ArrayList<>();
  private final long[] loads;
  private final boolean small;
  private final long capacity;

  private Placement(Collection<Heap> heaps, List<String> nodes) {
    this.nodes = nodes;
    nodes.forEach(_ -> owned.add(new ArrayList<>()));
    loads = new long[nodes.size()];
    long total = heaps.stream().mapToLong(Heap::blocks).sum();
    small = total < SMALL_BLOCKS;
    capacity = Math.ceilDiv(total, nodes.size());
    var leftOver = new ArrayList<Stripe>();
    for (Heap heap : heaps) {
      for (Stripe stripe : stripes(heap)) {
        int first = preference(stripe).getFirst();
        if (loads[first] + stripe.blocks() <= capacity) {
          give(first, stripe);
        } else {
          leftOver.add(stripe);
        }
      }
    }
    leftOver.forEach(this::spread);
  }

  /// The stripes of each node, in order.
  static List<List<Stripe>> of(Collection<Heap> heaps, List<String> nodes) {
    List<List<Stripe>> owned = new Placement(heaps, nodes).owned;
    owned.forEach(
        stripes ->
            stripes.sort(Comparator.comparingInt(Stripe::heap).thenComparingLong(Stripe::first)));
    return owned;
  }

  private List<Stripe> stripes(Heap heap) {
    long size =
        heap.streamed()
            ? SEGMENT_BLOCKS
            : Math.clamp(
                Long.highestOneBit(heap.blocks() / LEAST_STRIPES), grain(), SEGMENT_BLOCKS);
    var stripes = new ArrayList<Stripe>();
    long first = 0;
    for (; first + size < heap.blocks(); first += size) {
      stripes.add(new Stripe(heap.oid(), first, first + size, false));
    }
    stripes.add(new Stripe(heap.oid(), first, heap.blocks(), true));
    return stripes;
  }

  private long grain() {
    return small ? 1 : CHUNK_BLOCKS;
  }

  private List<Integer> preference(Stripe stripe) {
    long seed = Hashing.combine(Hashing.mix(stripe.heap()), stripe.first());
    return IntStream.range(0, nodes.size())
        .boxed()
        .sorted(
            Comparator.comparingLong(
                node -> Hashing.combine(seed, Hashing.mix(nodes.get(node).hashCode()))))
        .toList();
  }

  /// Fills the room that nodes have left, which is together enough for all.
  private void spread(Stripe stripe) {
    long first = stripe.first();
    for (int node : preference(stripe)) {
      long room = Math.ceilDiv(Math.max(0, capacity - loads[node]), grain()) * grain();
      if (first + room >= stripe.end()) {
        give(node, new Stripe(stripe.heap(), first, stripe.end(), stripe.last()));
        return;
      }
      if (room > 0) {
        give(node, new Stripe(stripe.heap(), first, first + room, false));
        first += room;
      }
    }
    throw new IllegalStateException("no node has room for " + stripe);
  }

  private void give(int node, Stripe stripe) {
    owned.get(node).add(stripe);
    loads[node] += stripe.blocks();
  }

  static long blocks(List<Stripe> stripes) {
    return stripes.stream().mapToLong(Stripe::blocks).sum();
  }

  /// Stripes that are in order, as a task names them.
  static Share share(List<Stripe> stripes) {
    var byHeap = new HashMap<Integer, List<Share.Stretch>>();
    for (Stripe stripe : stripes) {
      List<Share.Stretch> own = byHeap.computeIfAbsent(stripe.heap(), _ -> new ArrayList<>());
      long first =
          !own.isEmpty() && own.getLast().end() == stripe.first()
              ? own.removeLast().first()
              : stripe.first();
      own.add(new Share.Stretch(first, stripe.last() ? Long.MAX_VALUE : stripe.end()));
    }
    return new Share(byHeap);
  }
}
