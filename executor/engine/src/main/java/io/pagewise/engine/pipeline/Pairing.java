package io.pagewise.engine.pipeline;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PlanNode;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Joins one left row of a [PlanNode.Lateral] with the right rows that were made for it.
final class Pairing {
  private final JoinKind kind;
  private final int width;
  private final Evaluator condition;
  private boolean matched;
  private boolean wanted;

  Pairing(PlanNode.Lateral node, Evaluator condition) {
    this.kind = node.kind();
    this.width = node.left().types().size() + node.right().types().size();
    this.condition = condition;
  }

  /// Lends `out` each row of the result, and returns false if it declined one.
  boolean join(@Nullable Object[] left, RowStep rightRows, Predicate<@Nullable Object[]> out) {
    boolean emitsPairs = kind == JoinKind.INNER || kind == JoinKind.LEFT;
    @Nullable Object[] pair = Arrays.copyOf(left, width);
    matched = false;
    wanted = true;
    rightRows.produce(
        right -> {
          System.arraycopy(right, 0, pair, left.length, right.length);
          if (!Boolean.TRUE.equals(condition.evaluate(pair))) {
            return true;
          }
          matched = true;
          wanted = !emitsPairs || out.test(pair);
          return emitsPairs && wanted;
        });
    boolean alone = kind == JoinKind.SEMI ? matched : !matched && kind != JoinKind.INNER;
    return alone ? out.test(emitsPairs ? Arrays.copyOf(left, width) : left) : wanted;
  }
}
