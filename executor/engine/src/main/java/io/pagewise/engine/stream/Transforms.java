package io.pagewise.engine.stream;

import io.pagewise.engine.compile.Projector;
import io.pagewise.engine.compile.Selector;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.runtime.Streams;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Operators that turn each batch into others, on whichever worker brought it.
public final class Transforms {
  private Transforms() {}

  /// Makes one worker's consumer, which feeds `out`. What it adds to `resources` is closed when the
  /// worker is done.
  public interface Stage {
    BatchConsumer start(BatchConsumer out, Resources resources);
  }

  public static Source through(Source input, Stage stage) {
    return Streams.of(
        input.maxWorkers(),
        out -> {
          try (Resources resources = new Resources()) {
            input.produce(stage.start(out, resources));
          }
        },
        input::close);
  }

  public static Source filter(
      Source input, List<TypeRef> types, Expr condition, QueryContext context) {
    return through(
        input,
        (out, resources) -> {
          Selector selector = resources.add(new Selector(condition, context));
          RowPicker picker = resources.add(new RowPicker(types, context));
          int[] rows = new int[Batch.CAPACITY];
          return batch -> picker.emit(batch, rows, selector.select(batch, rows), out);
        });
  }

  public static Source project(Source input, List<Expr> outputs, QueryContext context) {
    return expand(input, List.of(outputs), context);
  }

  /// Emits each batch once for each list of expressions.
  public static Source expand(Source input, List<List<Expr>> variants, QueryContext context) {
    return through(
        input,
        (out, resources) -> {
          List<Projector> projectors = new ArrayList<>();
          for (List<Expr> outputs : variants) {
            context.throwIfCancelled();
            projectors.add(resources.add(new Projector(outputs, context)));
          }
          return batch -> {
            for (Projector projector : projectors) {
              context.throwIfCancelled();
              if (!projector.project(batch, out)) {
                return false;
              }
            }
            return true;
          };
        });
  }

  /// Keeps the listed columns, without copying them.
  public static Source columns(Source input, int[] columns) {
    return through(
        input,
        (out, _) -> {
          Vector[] vectors = new Vector[columns.length];
          Batch view = new Batch(vectors);
          return batch -> {
            for (int i = 0; i < columns.length; i++) {
              vectors[i] = batch.column(columns[i]);
            }
            view.setSize(batch.size());
            return out.accept(view);
          };
        });
  }

  /// Keeps the first row of each run of rows that are equal on `keys`. Each worker must get whole
  /// runs.
  public static Source unique(
      Source input, List<TypeRef> types, List<SortKey> keys, QueryContext context) {
    return through(
        input,
        (out, resources) -> {
          RunDetector runs = resources.add(new RunDetector(types, keys, context));
          RowPicker picker = resources.add(new RowPicker(types, context));
          int[] rows = new int[Batch.CAPACITY];
          return batch -> picker.emit(batch, rows, runs.findStarts(batch, rows), out);
        });
  }

  /// Appends an `int8` column that counts the rows of the one stream.
  public static Source numbered(Source input, QueryContext context) {
    return through(
        Streams.funnel(input, context),
        (out, resources) -> {
          Vector numbers =
              resources.add(new Vector(context.types().get(Oids.INT8), context.allocator()));
          AtomicLong next = new AtomicLong();
          return batch -> {
            long first = next.getAndAdd(batch.size());
            for (int row = 0; row < batch.size(); row++) {
              numbers.setLong(row, first + row);
            }
            Vector[] columns = new Vector[batch.width() + 1];
            Arrays.setAll(columns, i -> i < batch.width() ? batch.column(i) : numbers);
            Batch numbered = new Batch(columns);
            numbered.setSize(batch.size());
            return out.accept(numbered);
          };
        });
  }
}
