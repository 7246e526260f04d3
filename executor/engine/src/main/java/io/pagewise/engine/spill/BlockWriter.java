package io.pagewise.engine.spill;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Encodes rows into the blocks of a spill file. For one thread.
///
/// A row is its values, one after another. Each has a byte that is 0 for NULL, and if it is not:
///
///     LONG, DOUBLE    the slot
///     DECIMAL         the slot, then the bytes of a big value
///     BYTES           the length i32, then the bytes
public final class BlockWriter implements AutoCloseable {
  static final int BLOCK_BYTES = 32 << 10;
  private static final int FIXED_BYTES_PER_VALUE = 1 + Long.BYTES;

  private final SpillFile file;
  private final BufferAllocator allocator;
  private final long blockBytes;
  private final List<SpillFile.Block> blocks = new ArrayList<>();
  private @Nullable ArrowBuf buffer;
  private long next;
  private long end;
  private int rows;

  public BlockWriter(SpillFile file, BufferAllocator allocator) {
    this(file, allocator, BLOCK_BYTES);
  }

  /// `blockBytes` is a power of two.
  BlockWriter(SpillFile file, BufferAllocator allocator, long blockBytes) {
    this.blockBytes = blockBytes;
    this.file = file;
    this.allocator = allocator;
  }

  public void write(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      write(batch, row);
    }
  }

  public void write(Batch batch, int row) {
    long bound = encodedBound(batch, row);
    if (end - next < bound || rows == Batch.CAPACITY || buffer == null) {
      startBlock(bound);
    }
    long at = next;
    for (int column = 0; column < batch.width(); column++) {
      at = encode(batch.column(column), row, at);
    }
    next = at;
    rows++;
  }

  private static long encodedBound(Batch batch, int row) {
    long bound = (long) batch.width() * FIXED_BYTES_PER_VALUE;
    for (int column = 0; column < batch.width(); column++) {
      Vector vector = batch.column(column);
      if (vector.kind() == ValueKind.BYTES) {
        bound += Views.length(vector.view(row));
      } else if (vector.kind() == ValueKind.DECIMAL && Decimals.isBig(vector.getLong(row))) {
        bound += Decimals.bigSize(vector.getLong(row));
      }
    }
    return bound;
  }

  private static long encode(Vector vector, int row, long at) {
    if (vector.isNull(row)) {
      Mem.put8(at, 0);
      return at + 1;
    }
    Mem.put8(at, 1);
    if (vector.kind() == ValueKind.BYTES) {
      long view = vector.view(row);
      int length = Views.length(view);
      Mem.put32(at + 1, length);
      Mem.copy(Views.address(view), at + 5, length);
      return at + 5 + length;
    }
    long word = vector.getLong(row);
    Mem.put64(at + 1, word);
    if (vector.kind() == ValueKind.DECIMAL && Decimals.isBig(word)) {
      Mem.copy(Decimals.bigAddress(word), at + 9, Decimals.bigSize(word));
      return at + 9 + Decimals.bigSize(word);
    }
    return at + 9;
  }

  private void startBlock(long rowBytes) {
    flush();
    if (buffer == null || buffer.capacity() < rowBytes || buffer.capacity() > blockBytes) {
      close();
      buffer = allocator.buffer(Math.max(blockBytes, rowBytes));
    }
    next = buffer.memoryAddress();
    end = next + buffer.capacity();
  }

  private void flush() {
    if (rows > 0) {
      ArrowBuf filled = requireNonNull(buffer);
      blocks.add(file.write(filled, 0, Math.toIntExact(next - filled.memoryAddress()), rows));
      rows = 0;
    }
  }

  /// Writes what is left, and returns all blocks in order.
  public List<SpillFile.Block> finish() {
    flush();
    close();
    return blocks;
  }

  @Override
  public void close() {
    if (buffer != null) {
      buffer.close();
      buffer = null;
    }
  }
}
