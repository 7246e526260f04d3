package io.pagewise.engine.stream;

import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.row.Selections;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// LIMIT and OFFSET. It opens its input only when rows are wanted, and stops it once it has them.
public final class Limiter implements Source {
  private final PlanNode.Limit node;
  private final Function<QueryContext, Source> input;
  private final QueryContext context;
  private long toSkip;
  private long toEmit;

  public Limiter(PlanNode.Limit node, Function<QueryContext, Source> input, QueryContext context) {
    this.node = node;
    this.input = input;
    this.context = context;
    toSkip = bound(node.offset(), 0, context);
    toEmit = bound(node.count(), Long.MAX_VALUE, context);
    check(toSkip, toEmit);
  }

  public static void check(long toSkip, long toEmit) {
    if (toSkip < 0) {
      throw new PagewiseException(
          SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE, "OFFSET must not be negative");
    }
    if (toEmit < 0) {
      throw new PagewiseException(
          SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "LIMIT must not be negative");
    }
  }

  /// The value of a row count, or `otherwise` if it is absent or NULL.
  public static long bound(@Nullable Expr count, long otherwise, QueryContext context) {
    return count != null && Interpreter.constant(count, context) instanceof Long value
        ? value
        : otherwise;
  }

  @Override
  public int maxWorkers() {
    return 1;
  }

  @Override
  public void produce(BatchConsumer out) {
    if (toEmit == 0) {
      return;
    }
    try (RowPicker picker = new RowPicker(node.types(), context);
        RunDetector ties = new RunDetector(node.types(), node.ties(), context)) {
      Streams.drainUntilDeclined(
          input,
          context,
          batch -> {
            int first = (int) Math.min(toSkip, batch.size());
            toSkip -= first;
            int end = first + (int) Math.min(toEmit, batch.size() - first);
            toEmit -= end - first;
            boolean more = toEmit > 0;
            if (!node.ties().isEmpty()) {
              int tiesEnd = endOfTies(ties, batch, end);
              end = more ? end : tiesEnd;
              more = end == batch.size();
            }
            return picker.emit(batch, Selections.range(first, end), end - first, out) && more;
          });
    }
  }

  /// The first row from `from` on that is no peer of the one before it.
  private static int endOfTies(RunDetector ties, Batch batch, int from) {
    int[] starts = new int[batch.size()];
    return Arrays.stream(starts, 0, ties.findStarts(batch, starts))
        .filter(start -> start >= from)
        .findFirst()
        .orElse(batch.size());
  }

  @Override
  public void close() {}
}
