package io.pagewise.engine.partition;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.Pruning;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.engine.vector.KeySet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/// Narrows a scan's heaps by what is known only when it runs: parameters, results of subqueries, an
/// outer row, and the keys of a join's build side.
public final class RuntimePruning {
  private RuntimePruning() {}

  /// The heaps to read: some of `scan.heaps()`. No file is opened to find them.
  ///
  /// @param node where EXPLAIN ANALYZE reports how many were pruned
  public static List<Integer> heaps(
      SeqScan scan, PlanNode node, QueryContext context, List<KeyFilter> keys) {
    Pruning pruning = scan.pruning();
    if (pruning == null) {
      return scan.heaps();
    }
    Pruning.Slice slice = pruning.slice();
    if (slice != null && slice.ofHeaps()) {
      return run(scan.heaps(), slice, context);
    }
    PartitionScheme scheme = pruning.scheme();
    if (scheme == null) {
      return scan.heaps();
    }
    var joinKeys = new HashMap<Integer, KeySet>();
    // Tasks that share an index scan must agree on its heaps, and one whose join spilled has no
    // keys.
    if (context.share().isWhole() || node instanceof SeqScan) {
      keys.forEach(key -> joinKeys.put(scan.attributes().get(key.column()), key.keys()));
    }
    var pruner = new Pruner(context.catalog(scan.table()).types(), context, joinKeys);
    int all = scheme.partitions().size();
    if (slice != null && !slice.depths().equals(List.of(0))) {
      Set<Integer> inSlice = inSlice(scheme, slice, context);
      return own(scan, pruning, pruner.heaps(scheme, pruning.condition(), 0, all)).stream()
          .filter(inSlice::contains)
          .toList();
    }
    if (slice != null) {
      return own(
          scan,
          pruning,
          pruner.heaps(
              scheme,
              pruning.condition(),
              start(all, slice, context, 0),
              start(all, slice, context, 1)));
    }
    List<Integer> heaps = own(scan, pruning, pruner.heaps(scheme, pruning.condition(), 0, all));
    if (heaps.size() >= scan.heaps().size()) {
      return scan.heaps();
    }
    context.stats(node).add("Partitions Pruned While Running", scan.heaps().size() - heaps.size());
    return heaps;
  }

  private static Set<Integer> inSlice(
      PartitionScheme scheme, Pruning.Slice slice, QueryContext context) {
    int cells =
        slice.depths().stream()
            .mapToInt(depth -> scheme.level(depth).partitions().size())
            .reduce(1, Math::multiplyExact);
    int from = start(cells, slice, context, 0);
    int to = start(cells, slice, context, 1);
    var heaps = new HashSet<Integer>();
    collect(scheme, slice.depths(), 0, 0, cell -> cell >= from && cell < to, heaps);
    return heaps;
  }

  /// @param cell the number that the positions at the sliced levels above spell
  private static void collect(
      PartitionScheme scheme,
      List<Integer> depths,
      int depth,
      int cell,
      IntPredicate wanted,
      Set<Integer> heaps) {
    List<PartitionScheme.Partition> partitions = scheme.partitions();
    for (int i = 0; i < partitions.size(); i++) {
      int own = depths.contains(depth) ? cell * partitions.size() + i : cell;
      PartitionScheme below = partitions.get(i).below();
      if (depth < depths.getLast()) {
        collect(requireNonNull(below), depths, depth + 1, own, wanted, heaps);
      } else if (wanted.test(own)) {
        heaps.addAll(below == null ? List.of(partitions.get(i).oid()) : below.heaps());
      }
    }
  }

  private static List<Integer> own(SeqScan scan, Pruning pruning, List<Integer> heaps) {
    if (!pruning.grouped()) {
      return heaps;
    }
    Set<Integer> kept = Set.copyOf(heaps);
    return scan.heaps().stream().filter(kept::contains).toList();
  }

  private static List<Integer> run(List<Integer> heaps, Pruning.Slice slice, QueryContext context) {
    int all = heaps.size();
    return heaps.subList(start(all, slice, context, 0), start(all, slice, context, 1));
  }

  /// Where the current slice, or one `ahead` of it, starts among `all` items.
  private static int start(int all, Pruning.Slice slice, QueryContext context, int ahead) {
    long current = (Long) requireNonNull(context.variable(slice.slot()));
    return (int) ((current + ahead) * all / slice.count());
  }
}
