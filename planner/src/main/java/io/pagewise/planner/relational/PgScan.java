package io.pagewise.planner.relational;

import io.pagewise.executor.expr.Expr;
import io.pagewise.planner.query.From;
import io.pagewise.planner.scalar.Terms;
import io.pagewise.storage.type.TypeRef;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/// Reads some attributes of a table's rows that meet `conditions`. A table with partitions or heirs
/// is one scan, however many it has.
public final class PgScan extends AbstractRelNode implements PgRel {
  private final From.Table table;
  private final List<Integer> attributes;
  private final List<TypeRef> types;
  private final List<Expr> conditions;

  public PgScan(
      RelOptCluster cluster,
      From.Table table,
      List<Integer> attributes,
      List<TypeRef> types,
      List<Expr> conditions) {
    super(cluster, cluster.traitSet());
    this.table = table;
    this.attributes = attributes;
    this.types = types;
    this.conditions = conditions;
  }

  public From.Table table() {
    return table;
  }

  public List<Integer> attributes() {
    return attributes;
  }

  public List<Expr> conditions() {
    return conditions;
  }

  public PgScan where(List<Expr> more) {
    return new PgScan(getCluster(), table, attributes, types, Terms.concat(conditions, more));
  }

  @Override
  public List<TypeRef> types() {
    return types;
  }

  @Override
  public List<Expr> expressions() {
    return conditions;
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
