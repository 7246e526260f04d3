package io.pagewise.executor.stream;

import io.pagewise.executor.compile.Evaluator;
import io.pagewise.executor.compile.Interpreter;
import io.pagewise.executor.expr.Expr;
import io.pagewise.executor.function.Builtins;
import io.pagewise.executor.function.ScalarFunction;
import io.pagewise.executor.plan.PlanNode;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.runtime.Source;
import io.pagewise.executor.vector.Batch;
import io.pagewise.executor.vector.BatchConsumer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs set-returning calls side by side for each input row. For one worker.
public final class SetProjection implements BatchConsumer {
  private final List<Function<@Nullable Object[], Iterator<?>>> calls = new ArrayList<>();
  private final boolean ordinality;
  private final int width;
  private final RowWriter writer;

  private SetProjection(PlanNode.ProjectSet node, RowWriter writer, QueryContext context) {
    this.ordinality = node.ordinality();
    this.width = node.types().size();
    this.writer = writer;
    node.calls().forEach(call -> calls.add(prepare(call, context)));
  }

  public static Source of(Source input, PlanNode.ProjectSet node, QueryContext context) {
    return Transforms.through(
        input,
        (out, resources) ->
            new SetProjection(
                node,
                resources.add(new RowWriter(node.types(), Batch.CAPACITY, out, context)),
                context));
  }

  private static Function<@Nullable Object[], Iterator<?>> prepare(
      Expr expr, QueryContext context) {
    if (!(expr instanceof Expr.Call call && call.routine().returnsSet())) {
      Evaluator single = Interpreter.prepare(expr, context);
      return row -> Collections.singleton(single.evaluate(row)).iterator();
    }
    ScalarFunction function = Builtins.bind(call, context);
    List<Evaluator> arguments =
        call.arguments().stream().map(argument -> Interpreter.prepare(argument, context)).toList();
    return row -> {
      @Nullable Object[] values = new Object[arguments.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments.get(i).evaluate(row);
      }
      return function.call(values) instanceof Iterator<?> set ? set : Collections.emptyIterator();
    };
  }

  @Override
  public boolean accept(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      if (!expand(batch.row(row))) {
        return false;
      }
    }
    return writer.flush();
  }

  private boolean expand(@Nullable Object[] input) {
    Iterator<?>[] sets = new Iterator<?>[calls.size()];
    Arrays.setAll(sets, i -> calls.get(i).apply(input));
    @Nullable Object[] output = Arrays.copyOf(input, width);
    for (long ordinal = 1; ; ordinal++) {
      boolean any = false;
      for (int i = 0; i < sets.length; i++) {
        boolean more = sets[i].hasNext();
        output[input.length + i] = more ? sets[i].next() : null;
        any |= more;
      }
      if (!any) {
        return true;
      }
      if (ordinality) {
        output[width - 1] = ordinal;
      }
      if (!writer.add(output)) {
        return false;
      }
    }
  }
}
