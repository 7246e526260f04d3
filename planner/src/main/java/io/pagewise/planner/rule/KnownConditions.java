package io.pagewise.planner.rule;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.expr.Exprs;
import io.pagewise.planner.relational.PgFilter;
import io.pagewise.planner.relational.PgMultiJoin;
import io.pagewise.planner.relational.PgProject;
import io.pagewise.planner.relational.PgRel;
import io.pagewise.planner.relational.PgScan;
import io.pagewise.planner.relational.PgStep;
import io.pagewise.planner.relational.Step;
import io.pagewise.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.List;

/// Finds the conditions that have already been applied inside a node, in terms of its columns.
final class KnownConditions {
  private KnownConditions() {}

  static List<Expr> of(PgRel rel) {
    return switch (rel) {
      case PgScan scan -> scan.conditions();
      case PgFilter filter -> Terms.concat(of(filter.input()), filter.conditions());
      case PgProject project -> throughProjection(project);
      case PgStep step when step.step() instanceof Step.Aggregate aggregate ->
          of(step.input()).stream()
              .filter(test -> Terms.readsOnly(test, 0, aggregate.keys()))
              .toList();
      case PgMultiJoin join -> ofInnerMembers(join);
      default -> List.of();
    };
  }

  static List<Expr> ofInnerMembers(PgMultiJoin join) {
    var known = new ArrayList<Expr>();
    for (int m = 0; m < join.members().size(); m++) {
      if (join.members().get(m).isInner()) {
        for (Expr test : of(join.input(m))) {
          known.add(Terms.shift(test, join.start(m)));
        }
      }
    }
    return known;
  }

  private static List<Expr> throughProjection(PgProject project) {
    List<Integer> sources =
        Terms.map(project.outputs(), output -> output instanceof Expr.Input in ? in.index() : -1);
    return of(project.input()).stream()
        .filter(test -> Exprs.inputs(test).stream().allMatch(sources::contains))
        .map(test -> Exprs.renumber(test, sources::indexOf))
        .toList();
  }
}
