package io.pagewise.optimizer.relational;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/// The values of an outer row that an inner query reads, and the slots that it finds them in.
public record Correlation(List<Integer> slots, List<Expr> arguments) {
  /// One that [#inside] can add to.
  public static Correlation blank() {
    return new Correlation(new ArrayList<>(), new ArrayList<>());
  }

  public boolean isEmpty() {
    return slots.isEmpty();
  }

  public boolean isReadBy(Expr term) {
    return Exprs.contains(
        term, node -> node instanceof Expr.Variable variable && slots.contains(variable.slot()));
  }

  public boolean isReadBy(PgRel rel) {
    return !isEmpty() && Rels.anyExpression(rel, this::isReadBy);
  }

  /// Restates a join's condition for its right side, whose columns are those from `start` to `end`.
  /// It takes in every other column, each as a new variable.
  public Expr inside(Expr condition, int start, int end, IntSupplier newSlot) {
    return Exprs.rewrite(
        condition,
        node -> {
          if (!(node instanceof Expr.Input column)) {
            return node;
          }
          if (column.index() >= start && column.index() < end) {
            return new Expr.Input(column.index() - start, column.type());
          }
          slots.add(newSlot.getAsInt());
          arguments.add(column);
          return new Expr.Variable(slots.getLast(), column.type());
        });
  }

  /// Restates a term of the inner query over a join whose first `outerWidth` columns are the outer
  /// row's.
  public Expr overJoin(Expr term, int outerWidth) {
    return Exprs.rewrite(
        Terms.shift(term, outerWidth),
        node ->
            node instanceof Expr.Variable variable && slots.contains(variable.slot())
                ? arguments.get(slots.indexOf(variable.slot()))
                : node);
  }
}
