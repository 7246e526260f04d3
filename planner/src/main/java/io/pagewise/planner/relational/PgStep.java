package io.pagewise.planner.relational;

import io.pagewise.executor.expr.Expr;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// Applies a [Step] to its input. Calcite's own nodes for these have no place for a collation, a
/// frame's `in_range` function or a computed limit.
public final class PgStep extends SingleRel implements PgRel {
  private final Step step;
  private final List<TypeRef> types;

  public PgStep(RelNode input, Step step) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.step = step;
    this.types = step.types(PgRel.of(input).types());
  }

  /// The distinct rows of the input.
  public static PgRel distinct(PgRel input) {
    return input.width() == 0
        ? new PgStep(input, new Step.Limit(null, Terms.bigint(1), List.of()))
        : new PgStep(input, new Step.Aggregate(input.width(), List.of()));
  }

  public Step step() {
    return step;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new PgStep(sole(inputs), step);
  }

  @Override
  public List<TypeRef> types() {
    return types;
  }

  @Override
  public List<Expr> expressions() {
    return step.expressions();
  }

  @Override
  protected RelDataType deriveRowType() {
    return PgRelType.row(types);
  }

  @Override
  public boolean deepEquals(@Nullable Object other) {
    return equals(other);
  }

  @Override
  public int deepHashCode() {
    return getId();
  }
}
