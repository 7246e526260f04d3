package io.pagewise.pages.overlay;

import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;
import io.pagewise.types.memory.SharedMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Zeroed native memory that is never freed piecemeal. The first part is ordinary memory. The rest
/// is a mapped temporary file, which the kernel writes out and drops when memory is short.
///
/// It is freed when it is closed and no longer held. Whoever may race with [#close] holds it for as
/// long as they use any address in it.
final class SpillArea implements AutoCloseable {
  private static final int FIRST_CHUNK = 1 << 20;
  private static final int LARGEST_CHUNK = 64 << 20;

  private final TemporaryFiles temporary;
  private final long memoryLimit;
  private final Arena arena = Arena.ofShared();
  private final List<MemorySegment> chunks = new ArrayList<>();

  /// It has no bytes of its own, and stands for all chunks.
  private final SharedMemory whole = new SharedMemory("the WAL index", 0, 0, this::free);

  private volatile long allocated;
  private long diskBytes;
  private long next;
  private long limit;

  SpillArea(TemporaryFiles temporary, long memoryLimit) {
    this.temporary = temporary;
    this.memoryLimit = memoryLimit;
  }

  /// Keeps the whole area valid until the pin is closed.
  Pin hold() {
    Pin pin = tryHold();
    if (pin == null) {
      throw SourceFiles.closed(whole.toString());
    }
    return pin;
  }

  /// Null if it has been freed.
  @Nullable Pin tryHold() {
    return whole.tryPin(0, 0);
  }

  long size() {
    return allocated;
  }

  boolean hasSpilled() {
    return allocated > memoryLimit;
  }

  /// @param size a multiple of 8, and at most a megabyte
  synchronized long allocate(int size) {
    if (next + size > limit) {
      int chunkSize =
          Math.clamp(allocated / 2 / FIRST_CHUNK * FIRST_CHUNK, FIRST_CHUNK, LARGEST_CHUNK);
      MemorySegment chunk =
          allocated + chunkSize <= memoryLimit ? arena.allocate(chunkSize, 64) : map(chunkSize);
      chunks.add(chunk);
      Mem.admit(chunk.address(), chunkSize);
      allocated += chunkSize;
      next = chunk.address();
      limit = next + chunkSize;
    }
    next += size;
    return next - size;
  }

  private MemorySegment map(int size) {
    temporary.quota().take(size);
    diskBytes += size;
    try (FileChannel file = temporary.openUnnamed()) {
      // Written now, so that a full disk is an error here and not a fault in mapped memory later.
      ByteBuffer zeros = ByteBuffer.allocate(FIRST_CHUNK);
      while (file.position() < size) {
        file.write(zeros.clear());
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, size, arena);
    } catch (IOException e) {
      throw temporary.unwritable(e);
    }
  }

  private synchronized void free() {
    chunks.forEach(chunk -> Mem.retire(chunk.address(), chunk.byteSize()));
    arena.close();
    temporary.quota().giveBack(diskBytes);
  }

  @Override
  public void close() {
    whole.close();
  }
}
