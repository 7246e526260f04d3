package io.pagewise.optimizer.relational;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.JoinKind;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/// A join of two inputs whose order is settled: a FULL join, or a step of a chosen join order.
///
/// Its columns are those of both sides. After a semi or anti join, nothing reads the right ones.
public final class PgJoin extends PgNode implements PgRel {
  /// How the matches are found.
  public enum Method {
    HASH_RIGHT,
    HASH_LEFT,
    /// Each left row is looked up in an index of the right side, which is a scan.
    INDEX,
    /// Likewise, but one row at a time, which keeps their order.
    ROW_BY_ROW,
    /// For each left row, an index of the right side is searched by conditions that are no keys.
    SEARCH
  }

  /// What ordering the join decided.
  public record Choice(Method method, double rows, double cost) {}

  private final JoinKind kind;
  private final List<Expr> conditions;
  private final @Nullable Choice choice;

  public PgJoin(
      JoinKind kind, RelNode left, RelNode right, List<Expr> conditions, @Nullable Choice choice) {
    super(List.of(left, right));
    this.kind = kind;
    this.conditions = conditions;
    this.choice = choice;
  }

  public JoinKind kind() {
    return kind;
  }

  public List<Expr> conditions() {
    return conditions;
  }

  public Optional<Choice> choice() {
    return Optional.ofNullable(choice);
  }

  public boolean isRowByRow() {
    return choice != null && (choice.method() == Method.ROW_BY_ROW || isSearch());
  }

  public boolean isSearch() {
    return choice != null && choice.method() == Method.SEARCH;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new PgJoin(kind, inputs.get(0), inputs.get(1), conditions, choice);
  }

  @Override
  public List<Expr> expressions() {
    return conditions;
  }
}
