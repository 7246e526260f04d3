package io.pagewise.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;

/// A file of the source, wherever its bytes are kept. Safe for use by many threads.
///
/// A range runs from `start` up to `end`, is not empty, and lies within the file.
public interface StoredFile {
  /// No file that is read whole comes near this size.
  int LARGEST_WHOLE_FILE = 64 << 20;

  /// What messages call it: its path within the data directory.
  String name();

  long length();

  /// Holds a range in native memory until the caller closes the pin. If the bytes must be fetched
  /// first, it waits for them through [Waits].
  Pin pin(long start, long end);

  /// How much of a range one pin can hold without a copy. Returns where that part ends.
  default long contiguousEnd(long start, long end) {
    return end;
  }

  /// Hints that a range will soon be read for the first time.
  void prefetch(long start, long end);

  /// Hints that a scan reads a range now, and may go on up to `limit`.
  ///
  /// @param firstTime whether this process has yet to read the range
  default void prepareScan(long start, long end, long limit, boolean firstTime) {
    prefetch(start, end);
  }

  /// Whether it can only be read from its start, so that a part costs all that lies before it.
  default boolean isStream() {
    return false;
  }

  /// Whether it has had to be decoded again from its start, for want of room in the cache.
  default boolean isCostlyToRevisit() {
    return false;
  }

  /// Raises an error if the file is no longer what it was when it was found. It is cheap enough to
  /// call for each query.
  default void checkUnchanged() {}

  /// Copies `count` bytes, which may be none.
  default byte[] read(long position, int count) {
    if (count == 0) {
      return new byte[0];
    }
    try (Pin pin = pin(position, position + count)) {
      return Mem.bytes(pin.address(), count);
    }
  }

  default byte[] readAll() {
    if (length() > LARGEST_WHOLE_FILE) {
      throw new PagewiseException(
              SqlState.DATA_CORRUPTED, "file \"" + name() + "\" is impossibly large")
          .withHint("Copy the directory again from its source.");
    }
    return read(0, (int) length());
  }

  default String readText() {
    return new String(readAll(), UTF_8);
  }
}
