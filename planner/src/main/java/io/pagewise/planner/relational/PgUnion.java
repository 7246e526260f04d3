package io.pagewise.planner.relational;

import io.pagewise.executor.expr.Expr;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// UNION ALL of inputs with the same types.
public final class PgUnion extends Union implements PgRel {
  private final List<TypeRef> types;

  public PgUnion(List<? extends RelNode> inputs) {
    super(
        inputs.getFirst().getCluster(), inputs.getFirst().getTraitSet(), List.copyOf(inputs), true);
    this.types = PgRel.of(inputs.getFirst()).types();
  }

  public List<PgRel> branches() {
    return Terms.map(getInputs(), PgRel::of);
  }

  @Override
  public SetOp copy(RelTraitSet traits, List<RelNode> newInputs, boolean keepsDuplicates) {
    return new PgUnion(newInputs);
  }

  @Override
  public List<TypeRef> types() {
    return types;
  }

  @Override
  public List<Expr> expressions() {
    return List.of();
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
