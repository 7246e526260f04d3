package io.pagewise.storage.file;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/// Asks the kernel to start reading a mapped range that is not in its cache.
public final class ReadAhead {
  private static final int WILL_NEED = 3;

  /// A multiple of the memory page size of every supported system.
  private static final long ALIGNMENT = 64 << 10;

  /// Linux reads at most its read-ahead window for one call.
  private static final long STEP = 128 << 10;

  private ReadAhead() {}

  public static void request(MemorySegment file, long offset, long length) {
    if (!file.isMapped() || length == 0 || file.asSlice(offset + length - 1, 1).isLoaded()) {
      return;
    }
    long end = file.address() + offset + length;
    for (long at = (file.address() + offset) & -ALIGNMENT; at < end; at += STEP) {
      Madvise.call(at, Math.min(STEP, end - at));
    }
  }

  /// Linking takes tens of milliseconds, so it waits until a cold file is met.
  private static final class Madvise {
    private static final @Nullable MethodHandle HANDLE = link();

    private static @Nullable MethodHandle link() {
      Linker linker = Linker.nativeLinker();
      var signature =
          FunctionDescriptor.ofVoid(
              ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, ValueLayout.JAVA_INT);
      return linker
          .defaultLookup()
          .find("madvise")
          .map(address -> linker.downcallHandle(address, signature))
          .orElse(null);
    }

    static void call(long address, long length) {
      if (HANDLE == null) {
        return;
      }
      try {
        HANDLE.invokeExact(address, length, WILL_NEED);
      } catch (Throwable e) {
        throw new IllegalStateException("madvise could not be called", e);
      }
    }
  }
}
