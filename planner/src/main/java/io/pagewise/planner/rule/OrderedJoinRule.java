package io.pagewise.planner.rule;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.plan.SortKey;
import io.pagewise.planner.context.Planning;
import io.pagewise.planner.order.JoinOrder;
import io.pagewise.planner.path.Demand;
import io.pagewise.planner.relational.Calls;
import io.pagewise.planner.relational.PgMultiJoin;
import io.pagewise.planner.relational.PgProject;
import io.pagewise.planner.relational.PgRel;
import io.pagewise.planner.relational.PgStep;
import io.pagewise.planner.relational.Step;
import io.pagewise.planner.scalar.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Settles the order of a join under `ORDER BY` and `LIMIT`, where an index may spare the sort.
final class OrderedJoinRule extends Rule<PgStep> {
  OrderedJoinRule() {
    super(PgStep.class, "OrderedJoin");
  }

  @Override
  @Nullable PgRel rewrite(PgStep rel, Planning planning) {
    if (!(rel.step() instanceof Step.Limit limit
        && limit.rowsRead() >= 0
        && rel.input() instanceof PgStep sorted
        && sorted.step() instanceof Step.Sort(var keys))) {
      return null;
    }
    PgRel source = sorted.input() instanceof PgProject project ? project.input() : sorted.input();
    List<Expr> outputs =
        sorted.input() instanceof PgProject project
            ? project.outputs()
            : Terms.columns(source.types());
    List<SortKey> order =
        Calls.renumber(
            keys, column -> outputs.get(column) instanceof Expr.Input input ? input.index() : -1);
    if (!(source instanceof PgMultiJoin join) || order.stream().anyMatch(key -> key.column() < 0)) {
      return null;
    }
    return JoinOrder.inOrder(join, new Demand(order, (double) limit.rowsRead(), false), planning)
        .map(ordered -> new PgStep(PgProject.of(ordered, outputs), limit))
        .orElse(null);
  }
}
