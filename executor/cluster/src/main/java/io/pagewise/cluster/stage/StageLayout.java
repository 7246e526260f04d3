package io.pagewise.cluster.stage;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import io.pagewise.pages.heap.HeapFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Cuts a stage into tasks.
final class StageLayout {
  /// Enough work to hide the few milliseconds that a task costs.
  private static final long BLOCKS_PER_TASK = 16_384;

  private static final int MOST_TASKS_PER_NODE = 8;

  /// The coordinator takes a task's rows whole, so a large result is cut into more tasks.
  private static final long GATHERED_BYTES_PER_TASK = 16 << 20;

  private static final double HOT = 1.4;
  private static final long LEAST_HOT_BYTES = 256 << 10;

  private StageLayout() {}

  /// Several tasks for each node let an idle one help a slow one. But a join's table is built for
  /// each task, so then there is one for each node.
  static List<Assignment> byScans(Stage stage, List<String> nodes, QueryContext context) {
    List<List<Placement.Stripe>> owned = Placement.of(heaps(stage, context), nodes);
    Exchange output = stage.output();
    boolean streamed = output.kind() == Exchange.Kind.GATHER && output.order().isEmpty();
    long forResult = streamed ? output.expectedBytes() / nodes.size() / GATHERED_BYTES_PER_TASK : 0;
    var tasks = new ArrayList<Assignment>();
    for (int node = 0; node < nodes.size(); node++) {
      List<Placement.Stripe> stripes = owned.get(node);
      long forWork =
          stage.builds()
              ? 1
              : Math.clamp(Placement.blocks(stripes) / BLOCKS_PER_TASK, 1, MOST_TASKS_PER_NODE);
      long count = Math.min(stripes.size(), Math.max(forWork, forResult));
      for (int task = 0; task < count; task++) {
        List<Placement.Stripe> own =
            stripes.subList(
                (int) ((long) stripes.size() * task / count),
                (int) (stripes.size() * (task + 1L) / count));
        tasks.add(Assignment.whole(nodes.get(node), Placement.share(own), 0));
      }
    }
    // Even a scan of no heap has a task, since a partial aggregate gives a row for it.
    return tasks.isEmpty()
        ? List.of(Assignment.whole(nodes.getFirst(), Placement.share(List.of()), 0))
        : tasks;
  }

  private static Collection<Placement.Heap> heaps(Stage stage, QueryContext context) {
    var heaps = new TreeMap<Integer, Placement.Heap>();
    for (PlanNode node : stage.scans()) {
      if (node instanceof SeqScan scan) {
        for (int oid : scan.heaps()) {
          HeapFile file = context.catalog(scan.table()).heap(oid);
          heaps.merge(
              oid,
              new Placement.Heap(oid, file.blockCount(), file.isStreamed()),
              BinaryOperator.maxBy(Comparator.comparingLong(Placement.Heap::blocks)));
        }
      } else {
        heaps.put(Share.SPLITS, new Placement.Heap(Share.SPLITS, Share.SPLIT_BLOCKS, false));
      }
    }
    return heaps.values();
  }

  /// A task for each partition, and several for one that a hot key has made large.
  ///
  /// @param sizes for each input, the bytes of each partition
  static List<Assignment> byPartitions(
      Stage stage, List<long[]> sizes, int partitions, List<String> nodes, QueryContext context) {
    List<String> names = IntStream.range(0, partitions).mapToObj(Integer::toString).toList();
    List<List<Placement.Stripe>> scanned = Placement.of(heaps(stage, context), names);
    long[] totals = new long[partitions];
    for (int input = 0; input < sizes.size(); input++) {
      for (int partition = 0;
          partition < partitions && stage.inputs().get(input).kind().partitions();
          partition++) {
        totals[partition] += sizes.get(input)[partition];
      }
    }
    double mean = LongStream.of(totals).average().orElseThrow();
    var tasks = new ArrayList<Assignment>();
    long[] loads = new long[nodes.size()];
    for (int partition : largestFirst(totals)) {
      int divided = largestDivisible(stage, sizes, partition);
      long bytes = divided < 0 ? 0 : sizes.get(divided)[partition];
      int pieces =
          bytes > Math.max(HOT * mean, LEAST_HOT_BYTES) ? (int) Math.ceil(bytes / mean) : 1;
      for (int piece = 0; piece < pieces; piece++) {
        int node =
            IntStream.range(0, loads.length)
                .boxed()
                .min(Comparator.comparingLong(i -> loads[i]))
                .orElseThrow();
        loads[node] += 1 + totals[partition] / pieces;
        tasks.add(
            new Assignment(
                nodes.get(node),
                Placement.share(scanned.get(partition)),
                partition,
                pieces > 1 ? divided : -1,
                piece,
                pieces));
      }
    }
    return tasks;
  }

  private static List<Integer> largestFirst(long[] totals) {
    return IntStream.range(0, totals.length)
        .boxed()
        .sorted(Comparator.comparingLong(i -> -totals[i]))
        .toList();
  }

  private static int largestDivisible(Stage stage, List<long[]> sizes, int partition) {
    return IntStream.range(0, sizes.size())
        .filter(input -> stage.mayDivide(stage.inputs().get(input)))
        .boxed()
        .max(Comparator.comparingLong(input -> sizes.get(input)[partition]))
        .orElse(-1);
  }
}
