package io.pagewise.routines;

import io.pagewise.engine.runtime.HeapCharge;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.error.Stoppable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Values that a call keeps on the heap. They count against the query's memory while it collects
/// them.
final class KeptRows implements AutoCloseable {
  private final List<@Nullable Object> values = new ArrayList<>();
  private final @Nullable HeapCharge charge;

  KeptRows(QueryContext context) {
    charge = context.hasMemory() ? new HeapCharge(context) : null;
  }

  boolean add(@Nullable Object value) {
    Stoppable.checkAfter(values.size());
    if (charge != null) {
      charge.add(HeapCharge.estimate(new @Nullable Object[] {value}));
    }
    return values.add(value);
  }

  List<@Nullable Object> values() {
    return values;
  }

  @Override
  public void close() {
    if (charge != null) {
      charge.close();
    }
  }
}
