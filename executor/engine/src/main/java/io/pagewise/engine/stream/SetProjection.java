package io.pagewise.engine.stream;

import io.pagewise.engine.bytes.StoredSet;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs set-returning calls side by side for each input row. For one worker.
public final class SetProjection implements BatchConsumer {
  private final BoxedSets calls;
  private final @Nullable StoredSet stored;
  private final boolean ordinality;
  private final int inputWidth;
  private final int[] columnsRead;
  private final Batch output;
  private final BatchConsumer out;
  private final QueryContext context;

  /// For each output row, the input row whose columns it shares.
  private final int[] origins = new int[Batch.CAPACITY];

  private SetProjection(
      PlanNode.ProjectSet node, Batch output, BatchConsumer out, QueryContext context) {
    this.stored = node.calls().size() > 1 ? null : storedSet(node.calls().getFirst(), context);
    this.ordinality = node.ordinality();
    this.inputWidth = node.input().types().size();
    this.columnsRead =
        node.calls().stream()
            .flatMapToInt(call -> Exprs.inputs(call).stream())
            .distinct()
            .toArray();
    this.output = output;
    this.out = out;
    this.context = context;
    this.calls = new BoxedSets(node.calls(), expr -> Interpreter.prepare(expr, context), context);
  }

  public static Source of(Source input, PlanNode.ProjectSet node, QueryContext context) {
    if (node.calls().size() > 1 || storedSet(node.calls().getFirst(), context) == null) {
      return expand(input, node, context);
    }
    // The argument becomes a further column, so that it is computed without boxing.
    var call = (Expr.Call) node.calls().getFirst();
    List<TypeRef> types = node.input().types();
    List<Expr> columns = new ArrayList<>();
    types.forEach(type -> columns.add(new Expr.Input(columns.size(), type)));
    columns.add(call.arguments().getFirst());
    Expr onColumn =
        Exprs.withArguments(call, List.of(new Expr.Input(types.size(), columns.getLast().type())));
    return expand(
        Transforms.project(input, columns, context),
        new PlanNode.ProjectSet(node.input(), List.of(onColumn), node.ordinality(), node.types()),
        context);
  }

  private static @Nullable StoredSet storedSet(Expr expr, QueryContext context) {
    return expr instanceof Expr.Call call ? Descriptor.storedSet(call, context) : null;
  }

  private static Source expand(Source input, PlanNode.ProjectSet node, QueryContext context) {
    return Transforms.through(
        input,
        (out, resources) ->
            new SetProjection(
                node,
                resources.add(Batch.allocate(node.types(), context.types(), context.allocator())),
                out,
                context));
  }

  @Override
  public boolean accept(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      if (!expand(batch, row)) {
        return false;
      }
    }
    return flush(batch);
  }

  private boolean expand(Batch batch, int row) {
    if (stored == null) {
      return expandBoxed(batch, row);
    }
    Vector values = batch.column(inputWidth);
    long view = values.view(row);
    int count = values.isNull(row) ? 0 : stored.open(Views.address(view), Views.length(view));
    for (int ordinal = 1; ordinal <= count; ordinal++) {
      stored.writeNext(output.column(inputWidth), output.size());
      if (!endRow(batch, row, ordinal)) {
        return false;
      }
    }
    return count >= 0 || expandBoxed(batch, row);
  }

  private boolean expandBoxed(Batch batch, int row) {
    @Nullable Object[] input = new Object[batch.width()];
    for (int column : columnsRead) {
      input[column] = batch.column(column).get(row);
    }
    Iterator<?>[] sets = calls.open(input);
    for (long ordinal = 1; BoxedSets.anyHasNext(sets); ordinal++) {
      for (int i = 0; i < sets.length; i++) {
        output.column(inputWidth + i).set(output.size(), sets[i].hasNext() ? sets[i].next() : null);
      }
      if (!endRow(batch, row, ordinal)) {
        return false;
      }
    }
    return true;
  }

  private boolean endRow(Batch batch, int row, long ordinal) {
    int at = output.size();
    if (ordinality) {
      output.column(inputWidth + calls.count()).setLong(at, ordinal);
    }
    origins[at] = row;
    output.setSize(at + 1);
    return (output.size() < Batch.CAPACITY && !RowWriter.isHeavy(output)) || flush(batch);
  }

  private boolean flush(Batch input) {
    if (output.size() == 0) {
      return true;
    }
    context.checkCancelled();
    for (int column = 0; column < inputWidth; column++) {
      output.column(column).gather(input.column(column), origins, output.size());
    }
    boolean wanted = out.accept(output);
    output.reset();
    return wanted;
  }
}
