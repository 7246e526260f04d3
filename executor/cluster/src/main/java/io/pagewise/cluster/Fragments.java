package io.pagewise.cluster;

import io.pagewise.cluster.task.Divisibility;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.pages.catalog.Catalog;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/// The outermost `Gather` nodes of a plan that can run on executors, and would gain from it.
final class Fragments {
  /// Less than this is read here sooner than a task is sent.
  private static final long LEAST_PAGES = 512;

  /// More than this many rows are read here sooner than they are gathered.
  private static final double MOST_ROWS = 5e6;

  private static final long INDEX_ENTRIES_PER_PAGE = 40;

  private final IdentityHashMap<PlanNode.Gather, Fragment> found = new IdentityHashMap<>();
  private final Map<PlanNode, Double> expectedRows;
  private final QueryContext context;
  private final boolean forced;

  Fragments(PlanNode plan, Map<PlanNode, Double> expectedRows, QueryContext context) {
    this.expectedRows = expectedRows;
    this.context = context;
    forced = context.session().setting("parallel_setup_cost").filter("0"::equals).isPresent();
    search(plan, false);
  }

  boolean isEmpty() {
    return found.isEmpty();
  }

  Optional<Fragment> find(PlanNode.Gather gather) {
    return Optional.ofNullable(found.get(gather));
  }

  /// @param mayStopEarly whether a LIMIT above may have its rows long before this node has ended
  private void search(PlanNode node, boolean mayStopEarly) {
    if (node instanceof PlanNode.Gather gather && take(gather, mayStopEarly)) {
      return;
    }
    switch (node) {
      case PlanNode.Limit limit -> search(limit.input(), true);
      case PlanNode.Sort _, PlanNode.GroupSort _, PlanNode.Aggregate _, PlanNode.Shared _ ->
          search(node.inputs().getFirst(), false);
      // Their right sides run again and again, on values that exist only here.
      case PlanNode.Lateral _, PlanNode.RecursiveUnion _ ->
          search(node.inputs().getFirst(), mayStopEarly);
      case PlanNode.HashJoin join -> {
        search(join.left(), mayStopEarly);
        search(join.right(), false);
      }
      default -> node.inputs().forEach(input -> search(input, mayStopEarly));
    }
  }

  private boolean take(PlanNode.Gather gather, boolean mayStopEarly) {
    var analysis = new Divisibility(gather);
    if (!analysis.divisible()) {
      return false;
    }
    var fragment =
        new Fragment(
            gather,
            analysis.scans().stream().mapToLong(this::pages).sum(),
            analysis.hasSideInputs());
    boolean topRows = fragment.limit(context) < MOST_ROWS;
    boolean gains =
        fragment.pages() >= LEAST_PAGES
            && (topRows || (!mayStopEarly && rows(gather.input()) <= MOST_ROWS));
    if (gains || forced) {
      found.put(gather, fragment);
    }
    return gains || forced;
  }

  private long pages(PlanNode scan) {
    if (scan instanceof SeqScan rows) {
      Catalog catalog = context.catalog(rows.table());
      return rows.heaps().stream().mapToLong(heap -> catalog.heap(heap).blockCount()).sum();
    }
    return ((IndexScan) scan).expectedRows() / INDEX_ENTRIES_PER_PAGE;
  }

  private double rows(PlanNode node) {
    Double rows = expectedRows.get(node);
    return rows != null ? rows : node.inputs().stream().mapToDouble(this::rows).sum();
  }
}
