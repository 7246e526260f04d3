package io.pagewise.engine.exchange;

import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/// Collects the rows of one partition, and adds them to a file block by block. For one thread.
final class RowPacker implements AutoCloseable {
  /// Long values are weighed after this many rows.
  private static final int STEP = 256;

  private final ExchangeFile file;
  private final int partition;
  private final int blockBytes;
  private final int capacity;
  private final BufferAllocator allocator;
  private final ArrowBuf columns;
  private final List<ArrowBuf> buffers = new ArrayList<>();
  private ArrowBuf values;
  private long valueBytes;
  private int count;

  RowPacker(ExchangeFile file, int partition, int blockBytes, BufferAllocator allocator) {
    this.file = file;
    this.partition = partition;
    this.blockBytes = blockBytes;
    this.allocator = allocator;
    int width = file.kinds().stream().mapToInt(Vector::slotSize).sum();
    capacity = Math.max(1, blockBytes / (width + width / Long.SIZE + 1) / Long.SIZE) * Long.SIZE;
    int bitmap = PackedRows.bitmapBytes(capacity);
    columns = allocator.buffer((long) capacity * width + (long) bitmap * file.kinds().size());
    values = allocator.getEmpty();
    long at = 0;
    for (ValueKind kind : file.kinds()) {
      long slots = (long) capacity * Vector.slotSize(kind);
      buffers.add(columns.slice(at, bitmap));
      buffers.add(columns.slice(at + bitmap, slots));
      at += bitmap + slots;
    }
    reset();
  }

  private void reset() {
    count = 0;
    valueBytes = 0;
    for (int i = 0; i < buffers.size(); i += 2) {
      Mem.fill(buffers.get(i).memoryAddress(), PackedRows.bitmapBytes(capacity), 0xFF);
    }
  }

  /// Adds the rows that `rows` lists from `from` up to `to`.
  void add(Batch batch, int[] rows, int from, int to) {
    for (int first = from; first < to; ) {
      int end = Math.min(to, first + Math.min(STEP, capacity - count));
      for (int column = 0; column < batch.width(); column++) {
        add(column, batch.column(column), rows, first, end);
      }
      count += end - first;
      first = end;
      if (count == capacity || valueBytes >= blockBytes) {
        flush();
      }
    }
  }

  private void add(int column, Vector vector, int[] rows, int from, int to) {
    long slots =
        buffers.get(2 * column + 1).memoryAddress() + (long) count * Vector.slotSize(vector.kind());
    switch (vector.kind()) {
      case LONG, DOUBLE -> addWords(vector.data(), rows, from, to, slots);
      case DECIMAL -> addDecimals(vector.data(), rows, from, to, slots);
      case BYTES -> addViews(vector.data(), rows, from, to, slots);
    }
    long bitmap = buffers.get(2 * column).memoryAddress();
    for (int i = from; i < to && vector.hasNulls(); i++) {
      if (vector.isNull(rows[i])) {
        int row = count + i - from;
        Mem.put8(bitmap + (row >>> 3), Mem.u8(bitmap + (row >>> 3)) & ~(1 << (row & 7)));
      }
    }
  }

  private static void addWords(long data, int[] rows, int from, int to, long slots) {
    for (int i = from; i < to; i++) {
      Mem.put64(slots + 8L * (i - from), Mem.i64(data + 8L * rows[i]));
    }
  }

  private void addDecimals(long data, int[] rows, int from, int to, long slots) {
    for (int i = from; i < to; i++) {
      long decimal = Mem.i64(data + 8L * rows[i]);
      if (Decimals.isBig(decimal)) {
        decimal = Decimals.bigAt(keep(Decimals.bigAddress(decimal), Decimals.bigSize(decimal)));
      }
      Mem.put64(slots + 8L * (i - from), decimal);
    }
  }

  private void addViews(long data, int[] rows, int from, int to, long slots) {
    for (int i = from; i < to; i++) {
      long view = data + (long) Views.SIZE * rows[i];
      long slot = slots + (long) Views.SIZE * (i - from);
      long head = Mem.i64(view);
      long rest = Mem.i64(view + 8);
      Mem.put64(slot, head);
      Mem.put64(slot + 8, (int) head <= Views.MAX_INLINE ? rest : keep(rest, (int) head));
    }
  }

  /// Copies a long value, and returns its offset.
  private long keep(long address, int length) {
    long offset = Math.max(valueBytes, NativeBytes.LEAD_IN);
    if (offset + length > values.capacity()) {
      grow(offset + length);
    }
    Mem.copy(address, values.memoryAddress() + offset, length);
    valueBytes = offset + length;
    return offset;
  }

  private void grow(long needed) {
    ArrowBuf larger = allocator.buffer(Math.max(needed, Math.max(2 * valueBytes, blockBytes / 8)));
    larger.setBytes(0, values, 0, valueBytes);
    values.close();
    values = larger;
  }

  void flush() {
    if (count > 0) {
      file.add(partition, new PackedRows(count, buffers, values.slice(0, valueBytes)));
      reset();
    }
  }

  @Override
  public void close() {
    columns.close();
    values.close();
  }
}
