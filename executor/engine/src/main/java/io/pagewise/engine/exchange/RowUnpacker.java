package io.pagewise.engine.exchange;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Shows [PackedRows] as batches, where they lie. For one thread.
public final class RowUnpacker implements AutoCloseable {
  private final Batch batch;
  private @Nullable PackedRows rows;
  private int next;

  public RowUnpacker(List<TypeRef> types, QueryContext context) {
    batch = Batch.allocate(types, context.types(), context.allocator());
  }

  /// Hands all rows to `out`, and returns false if it declined. Their offsets become addresses.
  public boolean emit(PackedRows packed, BatchConsumer out) {
    load(packed);
    for (Batch each = next(); each != null; each = next()) {
      if (!out.accept(each)) {
        return false;
      }
    }
    return true;
  }

  void load(PackedRows packed) {
    rows = packed;
    next = 0;
  }

  /// Null after the last one.
  @Nullable Batch next() {
    if (rows == null || next == rows.count()) {
      return null;
    }
    int size = Math.min(Batch.CAPACITY, rows.count() - next);
    for (int column = 0; column < batch.width(); column++) {
      Vector vector = batch.column(column);
      long bitmap = rows.buffers().get(2 * column).memoryAddress() + next / Byte.SIZE;
      long slots = rows.buffers().get(2 * column + 1).memoryAddress();
      vector.pointAt(
          slots + (long) next * Vector.slotSize(vector.kind()),
          hasNulls(bitmap, size) ? bitmap : 0);
      if (rows.values().writerIndex() > 0) {
        relocate(vector, size, rows.values().memoryAddress());
      }
    }
    next += size;
    batch.setSize(size);
    return batch;
  }

  private static boolean hasNulls(long bitmap, int size) {
    int all = -1;
    for (int i = 0; i < size / Byte.SIZE; i++) {
      all &= Mem.i8(bitmap + i);
    }
    if (size % Byte.SIZE != 0) {
      all &= Mem.i8(bitmap + size / Byte.SIZE) | -1 << size % Byte.SIZE;
    }
    return all != -1;
  }

  private static void relocate(Vector vector, int size, long values) {
    if (vector.kind() == ValueKind.BYTES) {
      for (int row = 0; row < size; row++) {
        long view = vector.view(row);
        Mem.put64(
            view + 8, Mem.i64(view + 8) + (Views.length(view) > Views.MAX_INLINE ? values : 0));
      }
    } else if (vector.kind() == ValueKind.DECIMAL) {
      for (int row = 0; row < size; row++) {
        long decimal = vector.getLong(row);
        if (Decimals.isBig(decimal)) {
          vector.setLong(row, Decimals.bigAt(values + Decimals.bigAddress(decimal)));
        }
      }
    }
  }

  @Override
  public void close() {
    batch.close();
  }
}
