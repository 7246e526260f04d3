package io.pagewise.source.file;

import io.pagewise.types.memory.Pin;
import io.pagewise.types.memory.SharedMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The bytes that a growing file had at one moment. Once a longer copy or the finished file is at
/// hand, it gives way to that and frees its room.
public final class PrivateCopy implements StoredFile, AutoCloseable {
  private final String name;
  private final long length;
  private final SharedMemory memory;
  private final Consumer<PrivateCopy> onClose;
  private volatile @Nullable Supplier<StoredFile> successor;

  @SuppressWarnings("MustBeClosedChecker") // The memory closes its arena.
  PrivateCopy(String name, FileChannel bytes, Consumer<PrivateCopy> onClose) throws IOException {
    this.name = name;
    this.length = bytes.size();
    this.onClose = onClose;
    Arena arena = Arena.ofShared();
    long address = bytes.map(FileChannel.MapMode.READ_ONLY, 0, length, arena).address();
    this.memory = new SharedMemory(name, address, length, arena::close);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Pin pin(long start, long end) {
    Pin pin = memory.tryPin(start, end);
    if (pin != null) {
      return pin;
    }
    Supplier<StoredFile> later = successor;
    if (later == null) {
      throw SourceFiles.closed("file \"" + name + "\"");
    }
    return later.get().pin(start, end);
  }

  @Override
  public void prefetch(long start, long end) {}

  /// @param later gives a file that starts with the same bytes, for readers who still have this one
  public void giveWayTo(Supplier<StoredFile> later) {
    successor = later;
    close();
  }

  @Override
  public void close() {
    memory.close();
    onClose.accept(this);
  }
}
