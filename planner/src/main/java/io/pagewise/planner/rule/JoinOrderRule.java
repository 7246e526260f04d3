package io.pagewise.planner.rule;

import io.pagewise.planner.context.Planning;
import io.pagewise.planner.order.JoinOrder;
import io.pagewise.planner.relational.PgMultiJoin;
import io.pagewise.planner.relational.PgRel;

/// Settles the order of a multi-join.
final class JoinOrderRule extends Rule<PgMultiJoin> {
  JoinOrderRule() {
    super(PgMultiJoin.class, "JoinOrder");
  }

  @Override
  PgRel rewrite(PgMultiJoin join, Planning planning) {
    return JoinOrder.choose(join, planning);
  }
}
