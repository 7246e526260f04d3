package io.pagewise.engine.sort;

import io.pagewise.engine.plan.SortKey;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.row.RowOrder;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Resources;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.types.codec.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Merges streams of batches that are sorted alike.
public final class Merging {
  private Merging() {}

  /// @param streams each gives its next batch, and in the end null
  public static void emit(
      List<Supplier<@Nullable Batch>> streams,
      List<TypeRef> types,
      List<SortKey> keys,
      QueryContext context,
      BatchConsumer out) {
    var layout = new RowLayout(types, context.types());
    try (var resources = new Resources()) {
      var runs = new ArrayList<Run>();
      for (Supplier<@Nullable Batch> stream : streams) {
        runs.add(resources.add(new StreamedRun(stream, layout, context)));
      }
      new RunMerger(runs, new RowOrder(layout, keys), context).emit(Sorting.NO_LIMIT, out);
    }
  }
}
