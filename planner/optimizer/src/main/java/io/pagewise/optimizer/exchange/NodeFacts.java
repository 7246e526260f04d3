package io.pagewise.optimizer.exchange;

import io.pagewise.engine.exchange.Portability;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/// What a plan node does apart from its inputs, as far as that bears on where it can run.
final class NodeFacts {
  private final List<Expr.Subplan> subplans = new ArrayList<>();
  private boolean travels = true;
  private boolean isVolatile;

  /// @param inputs those of its inputs that are planned apart from it
  /// @param isSingle whether a subquery stands in one place only
  NodeFacts(PlanNode node, List<PlanNode> inputs, Predicate<PlanNode> isSingle) {
    Set<Record> apart = Collections.newSetFromMap(new IdentityHashMap<>());
    inputs.forEach(input -> apart.add((Record) input));
    PlanParts.visit(
        node,
        part -> {
          if (apart.contains(part)) {
            return false;
          }
          if (part instanceof Expr.Subplan subplan && subplan.arguments().isEmpty()) {
            if (mayMove(subplan.plan(), isSingle)) {
              subplans.add(subplan);
              apart.add((Record) subplan.plan());
            } else {
              travels &= repeats(subplan.plan());
            }
          }
          travels &= Portability.travels(part);
          isVolatile |= Portability.isVolatile(part);
          return true;
        });
  }

  /// A subquery can be computed elsewhere if it reads no outer value, and would not then be
  /// computed twice with different results.
  private static boolean mayMove(PlanNode plan, Predicate<PlanNode> isSingle) {
    return isClosed(plan)
        && all(plan, part -> !Portability.isVolatile(part))
        && (isSingle.test(plan) || all(plan, Portability::repeats));
  }

  private static boolean isClosed(PlanNode plan) {
    var read = new BitSet();
    var bound = new BitSet();
    var recursions = new BitSet();
    PlanParts.visit(
        plan,
        part -> {
          switch (part) {
            case Expr.Variable variable -> read.set(variable.slot());
            case Expr.Let let -> bound.set(let.slot());
            case Expr.ArrayMap map -> bound.set(map.slot());
            case Expr.DomainCast cast -> bound.set(cast.slot());
            case Expr.Subplan inner ->
                Terms.concat(inner.slots(), inner.resultSlots()).forEach(bound::set);
            case PlanNode.Lateral lateral -> lateral.slots().forEach(bound::set);
            case PlanNode.RecursiveUnion union -> recursions.set(union.id());
            default -> {}
          }
          return true;
        });
    read.andNot(bound);
    return read.isEmpty()
        && all(
            plan,
            part -> !(part instanceof PlanNode.WorkTable table) || recursions.get(table.id()));
  }

  /// Whether every executor can compute a plan, and would get the same rows.
  static boolean repeats(PlanNode plan) {
    return all(plan, part -> Portability.travels(part) && Portability.repeats(part));
  }

  /// Whether computing it could raise an error that the query as written might never meet.
  static boolean mayFail(PlanNode plan) {
    return !all(
        plan,
        part ->
            !(part instanceof Expr.Subplan subplan && subplan.kind() == Expr.SubqueryKind.SCALAR)
                && !(part instanceof Expr term && Terms.mayItselfFail(term)));
  }

  private static boolean all(PlanNode plan, Predicate<Record> test) {
    var holds = new AtomicBoolean(true);
    PlanParts.visit(plan, part -> holds.compareAndSet(true, test.test(part)) && holds.get());
    return holds.get();
  }

  /// The subqueries that run once, and are planned as further inputs.
  List<Expr.Subplan> subplans() {
    return subplans;
  }

  boolean travels() {
    return travels;
  }

  boolean isVolatile() {
    return isVolatile;
  }
}
