package io.pagewise.source.file;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Owns the memory of a source's [LocalFile]s, and says when they must be looked at again.
///
/// It keeps a bounded number of mappings, and lets go of the oldest. A mapping that is pinned
/// outlives that, and [#close] too.
public final class MappedFiles implements AutoCloseable {
  /// Linux allows a process 65,530 mappings by default, and the JVM needs some of them.
  private static final int MOST_KEPT = 30_000;

  private static final int GROUP_SIZE = 64;

  /// Copying a tiny file is cheaper than mapping it, and uses up no mapping.
  private static final int TINY_FILE = 16 << 10;

  private static final long MOST_COPIED_BYTES = 32 << 20;

  /// Queries that touch more files than this look at them again only once a second.
  private static final int CHEAP_CHECKS = 64;

  private final int mostGroups;
  private final int groupSize;
  private final Deque<MappingGroup> groups = new ArrayDeque<>();
  private final MappingGroup copies = new MappingGroup();
  private long copiedBytes;
  private boolean closed;

  private final AtomicInteger checksThisRound = new AtomicInteger();
  private volatile int round;
  private long roundStart = System.nanoTime();

  public MappedFiles() {
    this(MOST_KEPT / GROUP_SIZE, GROUP_SIZE);
  }

  MappedFiles(int mostGroups, int groupSize) {
    this.mostGroups = mostGroups;
    this.groupSize = groupSize;
  }

  /// Makes the next use of each file check that it has not changed.
  public synchronized void recheck() {
    long now = System.nanoTime();
    if (checksThisRound.get() <= CHEAP_CHECKS || now - roundStart > TimeUnit.SECONDS.toNanos(1)) {
      roundStart = now;
      checksThisRound.set(0);
      round = round + 1;
    }
  }

  int round() {
    return round;
  }

  void countCheck() {
    checksThisRound.incrementAndGet();
  }

  /// A copy or a mapping of a whole file.
  Mapping load(LocalFile file) {
    MappingGroup.Place place = placeForCopy(file);
    return place == null ? map(file) : fill(place, file, file::copy);
  }

  Mapping map(LocalFile file) {
    return fill(placeForMapping(file), file, file::map);
  }

  /// It runs outside the lock, as the device may be slow.
  private static Mapping fill(
      MappingGroup.Place place, LocalFile file, Function<Arena, MemorySegment> maker) {
    try (place) {
      return place.fill(file.name(), maker);
    }
  }

  private synchronized MappingGroup.@Nullable Place placeForCopy(LocalFile file) {
    requireOpen(file);
    if (file.length() > TINY_FILE || copiedBytes + file.length() > MOST_COPIED_BYTES) {
      return null;
    }
    copiedBytes += file.length();
    return copies.reserve();
  }

  private synchronized MappingGroup.Place placeForMapping(LocalFile file) {
    requireOpen(file);
    if (groups.isEmpty() || groups.getLast().size() == groupSize) {
      if (groups.size() == mostGroups) {
        groups.removeFirst().close();
      }
      groups.addLast(new MappingGroup());
    }
    return groups.getLast().reserve();
  }

  /// Lets go of all mappings, since one of a deleted file keeps its room on the disk. Files that
  /// are still in use are mapped again.
  public synchronized void trim() {
    groups.forEach(MappingGroup::close);
    groups.clear();
  }

  private void requireOpen(LocalFile file) {
    if (closed) {
      throw SourceFiles.closed("file \"" + file.name() + "\"");
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      copies.close();
      trim();
    }
  }
}
