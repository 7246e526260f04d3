package io.pagewise.engine.exchange;

import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.TempSpace;
import io.pagewise.engine.spill.SpillFile;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.codec.ValueKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/// The rows of one task, by partition, in a temporary file. Safe for use by many threads.
public final class ExchangeFile implements AutoCloseable {
  private final List<ValueKind> kinds;
  private final SpillFile file;
  private final List<List<SpillFile.Block>> partitions = new ArrayList<>();

  public ExchangeFile(List<ValueKind> kinds, int partitionCount, TempSpace space) {
    this.kinds = kinds;
    this.file = new SpillFile(space, new NodeStats());
    for (int i = 0; i < partitionCount; i++) {
      partitions.add(new ArrayList<>());
    }
  }

  public static List<ValueKind> kindsOf(List<TypeRef> columns, Types types) {
    return columns.stream().map(type -> types.get(type.oid()).kind()).toList();
  }

  public List<ValueKind> kinds() {
    return kinds;
  }

  public int partitionCount() {
    return partitions.size();
  }

  /// The long values are those up to the writer index of their buffer.
  public void add(int partition, PackedRows rows) {
    var parts = new ArrayList<ByteBuffer>();
    for (int i = 0; i < rows.buffers().size(); i++) {
      ArrowBuf buffer = rows.buffers().get(i);
      int length = length(i, rows.count());
      int present = (int) Math.min(length, buffer.capacity());
      parts.add(buffer.nioBuffer(0, present));
      if (present < length) {
        parts.add(ByteBuffer.allocate(length - present));
      }
    }
    parts.add(rows.values().nioBuffer(0, Math.toIntExact(rows.values().writerIndex())));
    SpillFile.Block block = file.write(parts, rows.count());
    synchronized (this) {
      partitions.get(partition).add(block);
    }
  }

  private int length(int buffer, int rows) {
    return buffer % 2 == 0
        ? PackedRows.bitmapBytes(rows)
        : rows * Vector.slotSize(kinds.get(buffer / 2));
  }

  /// Those of a partition, in the order of their writing.
  public synchronized List<SpillFile.Block> blocks(int partition) {
    return List.copyOf(partitions.get(partition));
  }

  /// The bytes of each partition. A row without columns counts as one.
  public synchronized List<Long> sizes() {
    return partitions.stream()
        .map(
            blocks -> blocks.stream().mapToLong(each -> Math.max(each.length(), each.rows())).sum())
        .toList();
  }

  /// A block's rows, and the memory that holds them.
  public record Loaded(PackedRows rows, ArrowBuf memory) implements AutoCloseable {
    @Override
    public void close() {
      memory.close();
    }
  }

  public Loaded read(SpillFile.Block block, BufferAllocator allocator) {
    ArrowBuf memory = allocator.buffer((long) block.length() + NativeBytes.LEAD_IN);
    try {
      file.read(block, memory, NativeBytes.LEAD_IN);
    } catch (RuntimeException e) {
      memory.close();
      throw e;
    }
    var buffers = new ArrayList<ArrowBuf>();
    long at = NativeBytes.LEAD_IN;
    for (int i = 0; i < 2 * kinds.size(); i++) {
      buffers.add(memory.slice(at, length(i, block.rows())));
      at += length(i, block.rows());
    }
    ArrowBuf values = memory.slice(at, NativeBytes.LEAD_IN + block.length() - at);
    return new Loaded(new PackedRows(block.rows(), buffers, values), memory);
  }

  @Override
  public void close() {
    file.close();
  }
}
