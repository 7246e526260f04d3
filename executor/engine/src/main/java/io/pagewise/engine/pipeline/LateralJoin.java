package io.pagewise.engine.pipeline;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.JoinKind;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.stream.Transforms;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Runs the right side of a [PlanNode.Lateral] for each left row. For one worker.
final class LateralJoin implements BatchConsumer, AutoCloseable {
  private final PlanNode.Lateral node;
  private final QueryContext context;
  private final RowWriter writer;
  private final List<Evaluator> arguments;
  private final @Nullable LimitedLookup lookup;
  private final int width;
  private boolean matched;
  private boolean wanted = true;

  private LateralJoin(PlanNode.Lateral node, RowWriter writer, QueryContext context) {
    this.node = node;
    this.context = context.withShare(Share.WHOLE);
    this.writer = writer;
    this.arguments = node.arguments().stream().map(e -> Interpreter.prepare(e, context)).toList();
    this.lookup = LimitedLookup.of(node.right(), this.context);
    this.width = node.left().types().size() + node.right().types().size();
  }

  static Source of(Source left, PlanNode.Lateral node, QueryContext context) {
    return Transforms.through(
        left,
        (out, resources) ->
            resources.add(
                new LateralJoin(
                    node,
                    resources.add(new RowWriter(node.types(), Batch.CAPACITY, out, context)),
                    context)));
  }

  @Override
  public boolean accept(Batch batch) {
    for (int row = 0; row < batch.size() && wanted; row++) {
      context.checkCancelled();
      join(batch.row(row));
      // A LIMIT above should not wait for a whole batch of costly runs.
      if (Integer.bitCount(row + 1) == 1) {
        wanted = writer.flush();
      }
    }
    return writer.flush();
  }

  private void join(@Nullable Object[] left) {
    QueryContext bound = context.bind(node.slots(), Subplans.evaluateAll(arguments, left));
    Evaluator condition =
        Interpreter.prepare(Objects.requireNonNullElse(node.condition(), Exprs.TRUE), bound);
    @Nullable Object[] pair = Arrays.copyOf(left, width);
    matched = false;
    Predicate<@Nullable Object[]> pairing =
        right -> {
          System.arraycopy(right, 0, pair, left.length, right.length);
          if (Boolean.TRUE.equals(condition.evaluate(pair))) {
            matched = true;
            if (node.kind() != JoinKind.INNER && node.kind() != JoinKind.LEFT) {
              return false;
            }
            wanted = writer.add(pair);
          }
          return wanted;
        };
    LimitedLookup.forEachRow(node.right(), lookup, bound, pairing);
    boolean alone =
        node.kind() == JoinKind.SEMI ? matched : !matched && node.kind() != JoinKind.INNER;
    if (alone) {
      wanted = writer.add(Arrays.copyOf(left, width));
    }
  }

  @Override
  public void close() {
    if (lookup != null) {
      lookup.close();
    }
  }
}
