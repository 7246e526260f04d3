package io.pagewise.planner.relational;

import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.plan.JoinKind;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// An INNER or LEFT join that runs its right side again for each left row.
public final class PgLateral extends BiRel implements PgRel {
  private final JoinKind kind;
  private final Correlation correlation;
  private final List<Expr> conditions;
  private final List<TypeRef> types;

  public PgLateral(
      JoinKind kind, RelNode left, RelNode right, Correlation correlation, List<Expr> conditions) {
    super(left.getCluster(), left.getTraitSet(), left, right);
    this.kind = kind;
    this.correlation = correlation;
    this.conditions = conditions;
    this.types = Terms.concat(PgRel.of(left).types(), PgRel.of(right).types());
  }

  public JoinKind kind() {
    return kind;
  }

  public Correlation correlation() {
    return correlation;
  }

  public List<Expr> conditions() {
    return conditions;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new PgLateral(kind, inputs.get(0), inputs.get(1), correlation, conditions);
  }

  @Override
  public List<TypeRef> types() {
    return types;
  }

  @Override
  public List<Expr> expressions() {
    return Terms.concat(conditions, correlation.arguments());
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
