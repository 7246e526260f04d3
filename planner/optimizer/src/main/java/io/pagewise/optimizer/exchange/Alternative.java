package io.pagewise.optimizer.exchange;

import io.pagewise.engine.plan.PlanNode;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.*;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.*;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// One way to compute a plan node's rows. Its traits say where they then are, and in what order.
final class Alternative extends AbstractRelNode {
  private final Alternatives group;
  private final double cost;
  private final List<RelNode> inputs;
  private final Function<List<PlanNode>, PlanNode> builder;

  /// @param builder makes the node, given the plans that were chosen for the inputs
  Alternative(
      Alternatives group,
      RelTraitSet traits,
      double cost,
      List<RelNode> inputs,
      Function<List<PlanNode>, PlanNode> builder) {
    super(group.cluster(), traits);
    this.group = group;
    this.cost = cost;
    this.inputs = inputs;
    this.builder = builder;
  }

  Alternatives group() {
    return group;
  }

  PlanNode build(List<PlanNode> chosenInputs) {
    return builder.apply(chosenInputs);
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> otherInputs) {
    return new Alternative(group, traits, cost, otherInputs, builder);
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    return planner.getCostFactory().makeCost(cost, 0, 0);
  }

  @Override
  protected RelDataType deriveRowType() {
    return group.rowType();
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
