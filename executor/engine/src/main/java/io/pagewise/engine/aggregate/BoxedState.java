package io.pagewise.engine.aggregate;

import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.memory.Mem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The handle of an [Accumulator], which takes boxed values.
final class BoxedState implements State {
  static final int SIZE = 8;

  private final int offset;
  private final Term term;
  private final Supplier<Accumulator> factory;
  private final int[] columns;
  private final List<Evaluator> direct;
  private final BitSet directColumns = new BitSet();

  BoxedState(int offset, Term term, QueryContext context) {
    AggregateCall call = term.call();
    this.offset = offset;
    this.term = term;
    BoxedCall boxed = BoxedCall.of(term, context);
    factory = boxed.factory();
    columns = boxed.columns();
    direct = call.direct().stream().map(expr -> Interpreter.prepare(expr, context)).toList();
    call.direct().forEach(expr -> directColumns.or(Exprs.inputs(expr)));
  }

  /// The input columns that it reads.
  BitSet columnsRead() {
    BitSet read = (BitSet) directColumns.clone();
    Arrays.stream(columns).forEach(read::set);
    return read;
  }

  @Override
  public void update(Batch batch, long[] groups, Workspace workspace) {
    @Nullable Object[] values = new Object[columns.length];
    Vector[] vectors = Arrays.stream(columns).mapToObj(batch::column).toArray(Vector[]::new);
    for (int row = 0; row < batch.size(); ) {
      long group = groups[row];
      boolean first = Mem.i32(group + offset) == 0;
      Accumulator accumulator = accumulator(group, workspace);
      if (first && !direct.isEmpty()) {
        @Nullable Object[] input = new Object[batch.width()];
        for (int column : directColumns.stream().toArray()) {
          input[column] = batch.column(column).get(row);
        }
        giveDirect(accumulator, input);
      }
      long before = accumulator.estimatedBytes();
      for (; row < batch.size() && groups[row] == group; row++) {
        if (accumulator instanceof StoredAccumulator stored) {
          stored.add(vectors, row);
        } else {
          addBoxed(accumulator, vectors, row, values);
        }
      }
      workspace.heap.add(accumulator.estimatedBytes() - before);
    }
  }

  private void addBoxed(
      Accumulator accumulator, Vector[] vectors, int row, @Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = vectors[i].get(row);
    }
    if (!term.merges()) {
      accumulator.add(values);
    } else if (values[0] instanceof byte[] state) {
      accumulator.merge(state);
    }
  }

  private Accumulator accumulator(long group, Workspace workspace) {
    int handle = Mem.i32(group + offset);
    if (handle != 0) {
      return (Accumulator) workspace.objects.get(handle);
    }
    Accumulator fresh = factory.get();
    workspace.heap.add(fresh.estimatedBytes());
    Mem.put32(group + offset, workspace.objects.add(fresh));
    return fresh;
  }

  @Override
  public void combine(long from, long into, Workspace workspace) {
    int handle = Mem.i32(from + offset);
    if (Mem.i32(into + offset) == 0) {
      Mem.put32(into + offset, handle);
    } else if (handle != 0) {
      accumulator(into, workspace).merge(((Accumulator) workspace.objects.remove(handle)).state());
    }
  }

  /// Takes a group's accumulator out of the store. For a group without rows, direct arguments read
  /// its keys, which are the leading columns of the input too.
  Accumulator finish(long group, RowLayout layout, Workspace workspace) {
    int handle = Mem.i32(group + offset);
    if (handle != 0) {
      return (Accumulator) workspace.objects.remove(handle);
    }
    Accumulator empty = factory.get();
    if (!direct.isEmpty()) {
      giveDirect(empty, Arrays.copyOf(layout.get(group), term.rawTypes().size()));
    }
    return empty;
  }

  private void giveDirect(Accumulator accumulator, @Nullable Object[] input) {
    accumulator.direct(direct.stream().map(argument -> argument.evaluate(input)).toArray());
  }
}
