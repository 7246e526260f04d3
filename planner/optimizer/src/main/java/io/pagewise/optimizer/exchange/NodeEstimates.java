package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexJoin;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PartitionScheme;
import io.pagewise.engine.plan.PartitionWise;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.optimizer.cost.Costs;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Catalog;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/// The rows and the work of the nodes of a physical plan.
final class NodeEstimates {
  private static final double INDEX_ENTRY = 30;
  private static final double LOOK_UP = 300;
  private static final double TUPLES_PER_PAGE = 50;

  /// What a row that an index finds costs, as a part of a whole page. Each task repeats the search.
  private static final double PAGES_PER_FOUND_ROW = 0.2;

  private final Catalog catalog;
  private final IdentityHashMap<PlanNode, Double> rows;
  private final IdentityHashMap<PlanNode, Double> work = new IdentityHashMap<>();

  /// @param expectedRows what the planner knows, which is not of every node
  NodeEstimates(Catalog catalog, IdentityHashMap<PlanNode, Double> expectedRows) {
    this.catalog = catalog;
    this.rows = new IdentityHashMap<>(expectedRows);
  }

  double rows(PlanNode node) {
    Double known = rows.get(node);
    if (known == null) {
      known =
          switch (node) {
            case IndexScan scan -> (double) scan.expectedRows();
            case PlanNode.Aggregate aggregate when aggregate.keys() == 0 -> 1.0;
            default -> Math.max(1, inputRows(node));
          };
      rows.put(node, known);
    }
    return known;
  }

  void expect(PlanNode node, double count) {
    rows.put(node, count);
  }

  private double inputRows(PlanNode node) {
    return node.inputs().stream().mapToDouble(this::rows).sum();
  }

  /// A constant number of rows, or infinity.
  static double count(@Nullable Expr bound) {
    return bound instanceof Expr.Constant(Long value, _) && value >= 0
        ? value
        : Double.POSITIVE_INFINITY;
  }

  /// The work of a node and all below it, subqueries included.
  double allWork(PlanNode plan) {
    var sum = new DoubleAdder();
    PlanParts.visit(
        plan,
        part -> {
          if (part instanceof PlanNode node) {
            sum.add(work(node));
          }
          return !(part instanceof IndexScan || part instanceof PartitionScheme);
        });
    return sum.sum();
  }

  /// A node's own work.
  double work(PlanNode node) {
    Double known = work.get(node);
    if (known == null) {
      known = work(node, inputRows(node));
      work.put(node, known);
    }
    return known;
  }

  /// The same for some number of input rows.
  double work(PlanNode node, double taken) {
    return switch (node) {
      case SeqScan scan -> scanning(scan);
      case IndexScan scan ->
          scan.expectedRows() * (scan.indexColumns() == null ? LOOK_UP : INDEX_ENTRY);
      case IndexJoin _ -> taken * LOOK_UP;
      case PlanNode.Filter filter -> taken * evaluating(List.of(filter.condition()));
      case PlanNode.Project project -> taken * evaluating(project.outputs());
      case PlanNode.Aggregate aggregate -> grouping(aggregate, taken);
      case PlanNode.HashJoin join -> joining(join);
      case PlanNode.Lateral lateral ->
          rows(lateral.left()) * (Costs.RESCAN + allWork(lateral.right()));
      case PlanNode.Sort sort -> Costs.sort(taken, count(sort.limit()));
      case PlanNode.GroupSort _, PlanNode.Window _ -> taken * Costs.GROUP_SORT;
      case PlanNode.Gather _, PlanNode.Append _, PlanNode.Limit _, PartitionWise _ -> 0;
      default -> rows(node) * Costs.TUPLE;
    };
  }

  private double scanning(SeqScan scan) {
    Catalog home = scan.table().catalog(catalog);
    double pages = scan.heaps().stream().mapToLong(heap -> home.heap(heap).blockCount()).sum();
    double read = scan.search() == null ? pages : Math.min(pages, rows(scan) * PAGES_PER_FOUND_ROW);
    return read
            * (Costs.PAGE
                + TUPLES_PER_PAGE * (Costs.TUPLE + evaluating(Exprs.conjuncts(scan.filter()))))
        + rows(scan) * scan.outputs() * Costs.VALUE;
  }

  private static double evaluating(List<Expr> terms) {
    return terms.stream().mapToInt(Terms::cost).sum() * Costs.OPERATOR;
  }

  private double grouping(PlanNode.Aggregate node, double taken) {
    boolean distinct = node.calls().stream().anyMatch(AggregateCall::distinct);
    return Costs.aggregate(taken, distinct ? taken / 2 : rows(node))
        + taken * node.calls().size() * Costs.VALUE;
  }

  private double joining(PlanNode.HashJoin join) {
    double probe = rows(join.left());
    double build = rows(join.right());
    return join.keys().isEmpty()
        ? Costs.nestedLoop(probe, build, rows(join))
        : Costs.hashJoin(probe, Math.min(probe, rows(join)), build, rows(join));
  }
}
