package io.pagewise.engine.pipeline;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Share;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.stream.Transforms;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Runs the right side of a [PlanNode.Lateral] for each left row. For one worker.
final class LateralJoin implements BatchConsumer, AutoCloseable {
  private final PlanNode.Lateral node;
  private final QueryContext context;
  private final Batch output;
  private final BatchConsumer out;
  private final List<Evaluator> arguments;
  private final Map<Integer, @Nullable Object[]> cells = new HashMap<>();
  private final Pairing pairing;
  private final boolean byRows;
  private final int leftWidth;

  /// The left columns that are boxed. All reach the output as they are.
  private final int[] columnsRead;

  private final int[] origins = new int[Batch.CAPACITY];
  private @Nullable RowPlan rowPlan;
  private boolean wanted = true;

  private LateralJoin(
      PlanNode.Lateral node, Batch output, BatchConsumer out, QueryContext context) {
    this.node = node;
    this.context = context.withShare(Share.WHOLE);
    this.output = output;
    this.out = out;
    this.arguments = node.arguments().stream().map(e -> Interpreter.prepare(e, context)).toList();
    this.byRows = RowSteps.serves(node.right());
    this.leftWidth = node.left().types().size();
    Expr condition = Objects.requireNonNullElse(node.condition(), Exprs.TRUE);
    node.slots().forEach(slot -> cells.put(slot, new Object[1]));
    this.pairing = new Pairing(node, Interpreter.prepare(condition, this.context, cells));
    BitSet read = Exprs.inputs(condition);
    node.arguments().forEach(argument -> read.or(Exprs.inputs(argument)));
    this.columnsRead = read.get(0, leftWidth).stream().toArray();
  }

  static Source of(Source left, PlanNode.Lateral node, QueryContext context) {
    return Transforms.through(
        left,
        (out, resources) -> {
          Batch output =
              resources.add(Batch.allocate(node.types(), context.types(), context.allocator()));
          return resources.add(new LateralJoin(node, output, out, context));
        });
  }

  @Override
  public boolean accept(Batch batch) {
    for (int row = 0; row < batch.size() && wanted; row++) {
      context.checkCancelled();
      join(batch, row);
      // A LIMIT above should not wait for a whole batch of costly runs.
      if (Integer.bitCount(row + 1) == 1) {
        flush(batch);
      }
    }
    return flush(batch);
  }

  private void join(Batch batch, int row) {
    @Nullable Object[] left = new Object[leftWidth];
    for (int column : columnsRead) {
      left[column] = batch.column(column).get(row);
    }
    @Nullable Object[] values = Subplans.evaluateAll(arguments, left);
    for (int i = 0; i < values.length; i++) {
      Objects.requireNonNull(cells.get(node.slots().get(i)))[0] = values[i];
    }
    QueryContext bound = context.bind(node.slots(), values);
    pairing.join(
        left,
        rows -> {
          runRight(bound, rows);
          return wanted;
        },
        pair -> emit(batch, row, pair));
  }

  private void runRight(QueryContext bound, Predicate<@Nullable Object[]> rows) {
    if (!byRows) {
      RowPlan.open(node.right(), bound, rows);
      return;
    }
    if (rowPlan == null) {
      rowPlan = new RowPlan(node.right(), bound);
    }
    rowPlan.run(bound, rows);
  }

  private boolean emit(Batch batch, int row, @Nullable Object[] pair) {
    int at = output.size();
    for (int column = leftWidth; column < output.width(); column++) {
      output.column(column).set(at, pair[column]);
    }
    origins[at] = row;
    output.setSize(at + 1);
    return output.size() == Batch.CAPACITY || RowWriter.isHeavy(output) ? flush(batch) : wanted;
  }

  private boolean flush(Batch input) {
    if (output.size() > 0) {
      for (int column = 0; column < leftWidth; column++) {
        output.column(column).gather(input.column(column), origins, output.size());
      }
      wanted = wanted && out.accept(output);
      output.reset();
    }
    return wanted;
  }

  @Override
  public void close() {
    if (rowPlan != null) {
      rowPlan.close();
    }
  }
}
