package io.pagewise.optimizer.explain;

import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.optimizer.Plan;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.system.ClassRow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// A node's estimates in PostgreSQL's units, in which reading a page costs 1. They are for clients
/// such as postgres_fdw, and follow from the chosen plan: the planner compares plans by its own
/// model.
record Figures(double startup, double total, double rows, int width) {
  private static final double ROW = 0.01;
  private static final double COMPARISON = 0.005;
  private static final double PAGE_BYTES = 8192;
  private static final int VARIABLE_WIDTH = 32;

  /// @param inputs those of the node's inputs
  static Figures of(PlanNode node, List<Figures> inputs, Plan plan) {
    double taken = inputs.stream().mapToDouble(Figures::rows).sum();
    double rows = plan.expectedRows().getOrDefault(node, inputs.isEmpty() ? 1 : taken);
    double total =
        inputs.stream().mapToDouble(Figures::total).sum()
            + switch (node) {
              case PlanNode _ when plan.definerBodies().containsKey(node) -> ROW * rows;
              case SeqScan scan -> reading(scan, rows, plan.catalog());
              case IndexScan scan -> rows * (scan.indexColumns() == null ? 1 + ROW : ROW);
              case PlanNode.Sort _ -> taken * COMPARISON * Math.log(taken + 1) / Math.log(2);
              case PlanNode.Gather _ -> 0;
              default -> ROW * Math.max(rows, taken);
            };
    double startup =
        switch (node) {
          case PlanNode.Sort _, PlanNode.GroupSort _, PlanNode.Aggregate _ -> total;
          case PlanNode.HashJoin _ when !inputs.isEmpty() ->
              inputs.getFirst().startup + inputs.getLast().total;
          default -> inputs.isEmpty() ? 0 : inputs.getFirst().startup;
        };
    if (node instanceof PlanNode.Limit && taken > rows) {
      total = startup + (total - startup) * rows / taken;
    }
    int width =
        node.types().stream()
            .mapToInt(type -> plan.catalog().types().get(type.oid()).length())
            .map(length -> length > 0 ? length : VARIABLE_WIDTH)
            .sum();
    return new Figures(startup, total, rows, width);
  }

  private static double reading(SeqScan scan, double rows, Catalog catalog) {
    double pages = 0;
    double stored = 0;
    for (int heap : scan.heaps()) {
      Optional<ClassRow> table = ClassRow.find(catalog.system(), heap);
      pages += table.map(ClassRow::estimatedPages).orElse(0);
      stored += table.map(row -> Math.max(row.estimatedRows(), 0.0)).orElse(0.0);
    }
    return Math.max(pages, rows * VARIABLE_WIDTH / PAGE_BYTES) + ROW * Math.max(stored, rows);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "(cost=%.2f..%.2f rows=%d width=%d)", startup, total, Math.round(rows), width);
  }
}
