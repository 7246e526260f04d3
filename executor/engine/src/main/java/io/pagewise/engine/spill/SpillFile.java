package io.pagewise.engine.spill;

import io.pagewise.engine.runtime.NodeStats;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.TempSpace;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.DiskQuota;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// A temporary file of blocks, which any thread may write and read.
///
/// It is made on the first write, readable by its owner only, and unlinked at once where the system
/// allows, so that not even a crash leaves it behind.
public final class SpillFile implements AutoCloseable {
  private static final int ZEROS_AT_ONCE = 256 << 10;

  /// Encoded rows.
  public record Block(long position, int length, int rows) {}

  private final Path directory;
  private final DiskQuota quota;
  private final NodeStats stats;
  private final AtomicLong length = new AtomicLong();
  private @Nullable FileChannel channel;
  private boolean closed;

  public SpillFile(QueryContext context, NodeStats stats) {
    this(context.tempSpace(), stats);
  }

  public SpillFile(TempSpace space, NodeStats stats) {
    this.directory = space.directory();
    this.quota = space.quota();
    this.stats = stats;
  }

  private long reserve(long bytes) {
    quota.take(bytes);
    return length.getAndAdd(bytes);
  }

  Block write(ArrowBuf buffer, int from, int count, int rows) {
    return write(List.of(buffer.nioBuffer(from, count)), rows);
  }

  /// Writes one block, of several parts.
  public Block write(List<ByteBuffer> parts, int rows) {
    int count = Math.toIntExact(parts.stream().mapToLong(ByteBuffer::remaining).sum());
    long position = reserve(count);
    try {
      FileChannel file = channel();
      long at = position;
      for (ByteBuffer part : parts) {
        while (part.hasRemaining()) {
          at += file.write(part, at);
        }
      }
    } catch (IOException e) {
      throw failure("write to", e);
    }
    return new Block(position, count, rows);
  }

  public void read(Block block, ArrowBuf buffer, int to) {
    ByteBuffer bytes = buffer.nioBuffer(to, block.length());
    try {
      FileChannel file = channel();
      while (bytes.hasRemaining()) {
        if (file.read(bytes, block.position() + block.length() - bytes.remaining()) < 0) {
          throw new IOException("the file ends early");
        }
      }
    } catch (IOException e) {
      throw failure("read", e);
    }
  }

  /// Maps new zeros. They are written first, so that a full disk is an error here and not a fault
  /// when a page is touched.
  MemorySegment map(long size, Arena arena) {
    long position = reserve(size);
    ByteBuffer zeros = ByteBuffer.allocate(ZEROS_AT_ONCE);
    try {
      FileChannel file = channel();
      for (long done = 0; done < size; ) {
        done +=
            file.write(
                zeros.clear().limit((int) Math.min(ZEROS_AT_ONCE, size - done)), position + done);
      }
      return file.map(FileChannel.MapMode.READ_WRITE, position, size, arena);
    } catch (IOException e) {
      throw failure("write to", e);
    }
  }

  private synchronized FileChannel channel() throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    if (channel == null) {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      channel =
          FileChannel.open(
              Files.createTempFile(directory, "pagewise-", ".spill"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return channel;
  }

  private PagewiseException failure(String action, IOException cause) {
    boolean full = String.valueOf(cause.getMessage()).contains("No space left");
    return new PagewiseException(
            full ? SqlState.DISK_FULL : SqlState.IO_ERROR,
            "could not "
                + action
                + " a temporary file in \""
                + directory
                + "\": "
                + cause.getMessage(),
            cause)
        .withHint("Point --temp-dir at a writable directory with free space, or raise --memory.");
  }

  @Override
  public synchronized void close() {
    closed = true;
    long bytes = length.getAndSet(0);
    quota.giveBack(bytes);
    if (channel == null) {
      return;
    }
    stats.add("Spilled kB", Math.ceilDiv(bytes, 1024));
    try {
      channel.close();
    } catch (IOException e) {
      throw failure("close", e);
    } finally {
      channel = null;
    }
  }
}
