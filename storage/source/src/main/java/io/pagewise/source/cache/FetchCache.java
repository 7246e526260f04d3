package io.pagewise.source.cache;

import io.pagewise.source.file.Pins;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.SharedMemory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps [Piece]s in temporary files, up to a total size. Safe for use by many threads.
///
/// Each piece is a mapped file without a name, so no other process can open it, and it goes with
/// this one however that ends. A piece that is pinned outlives its eviction.
///
/// What scans have passed is evicted first. Up to half of the cache protects what was looked up,
/// such as catalogs, index pages and WAL, and what scans have yet to reach.
public final class FetchCache implements AutoCloseable {
  public static final long LEAST_CAPACITY = 16L << 20;

  /// Linux allows a process 65,530 mappings by default, and local files take up to 30,000.
  private static final int MOST_PIECES = 20_000;

  private static final long USUAL_PIECE = 2 << 20;
  private static final long LARGEST_PIECE = 256 << 20;
  private static final long LONGEST_LEAD = 64 << 20;
  private static final byte[] ZEROS = new byte[256 << 10];

  private final TemporaryFiles temporary;
  private final long capacity;
  private final SequencedSet<Piece> passing = new LinkedHashSet<>();
  private final SequencedSet<Piece> kept = new LinkedHashSet<>();
  private final AtomicLong awaitedBytes = new AtomicLong();
  private long usedBytes;
  private long keptBytes;
  private boolean closed;

  public FetchCache(TemporaryFiles temporary, long capacity) {
    this.temporary = temporary;
    this.capacity = Math.max(capacity, LEAST_CAPACITY);
  }

  public long capacity() {
    return capacity;
  }

  /// The most that is fetched in one request.
  long largestRequest() {
    return Math.min(USUAL_PIECE, Long.highestOneBit(capacity / 64));
  }

  /// The size of a stream's pieces, of which a full cache must not have too many.
  long streamPiece() {
    return Math.clamp(
        Long.highestOneBit(2 * capacity / MOST_PIECES), largestRequest(), LARGEST_PIECE);
  }

  /// How far a scan may fetch ahead.
  long lead() {
    return Math.min(LONGEST_LEAD, capacity / 8);
  }

  /// Whether so much is on its way that hints should be ignored.
  boolean isBusy() {
    return awaitedBytes.get() > 2 * Math.max(lead(), streamPiece());
  }

  /// Counts a piece as on its way, until it comes or fails.
  void expect(Piece piece) {
    awaitedBytes.addAndGet(piece.size());
    piece.arrival.whenComplete((_, _) -> awaitedBytes.addAndGet(-piece.size()));
  }

  /// Gives a piece the next bytes of a stream, as many as it has room for.
  ///
  /// @throws IOException only if the stream does
  void fill(Piece piece, InputStream in) throws IOException {
    reserve(piece);
    try (var file = new PieceFile(temporary)) {
      byte[] buffer = new byte[(int) Math.min(ZEROS.length, piece.size())];
      // Most of a WAL segment that was switched early is zeros, which need no room.
      boolean blank = piece.size() <= Pins.MOST_ZEROS;
      long length = 0;
      while (length < piece.size()) {
        int count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, piece.size() - length));
        if (count == 0) {
          break;
        }
        if (blank && Arrays.mismatch(buffer, 0, count, ZEROS, 0, count) >= 0) {
          blank = false;
          for (long at = 0; at < length; at += ZEROS.length) {
            file.write(ZEROS, ZEROS.length);
          }
        }
        if (!blank) {
          file.write(buffer, count);
        }
        length += count;
      }
      piece.length = length;
      piece.memory = blank || length == 0 ? Pins.zeros(length) : file.map(piece.file.name());
      reweigh(piece, blank ? 0 : length);
    } catch (PagewiseException e) {
      if (e.state() == SqlState.DISK_FULL) {
        // Smaller queries may still find room.
        evict(() -> takeVictim(capacity));
      }
      throw e;
    }
  }

  private void reserve(Piece piece) {
    evict(() -> reserveOrTakeVictim(piece));
  }

  /// One step, so that two pieces cannot count on the same room.
  private synchronized @Nullable Piece reserveOrTakeVictim(Piece piece) {
    Piece victim = takeVictim(piece.size());
    if (victim == null) {
      reweigh(piece, piece.size());
    }
    return victim;
  }

  private synchronized void reweigh(Piece piece, long weight) {
    if (closed && weight > piece.weight) {
      throw SourceFiles.closed("file \"" + piece.file.name() + "\"");
    }
    temporary.quota().take(weight - piece.weight);
    usedBytes += weight - piece.weight;
    piece.weight = weight;
  }

  /// Lets those who wait for a filled piece have it.
  void publish(Piece piece) {
    if (admit(piece)) {
      piece.arrival.complete(true);
    } else {
      abandon(piece, SourceFiles.closed("file \"" + piece.file.name() + "\""));
    }
  }

  private synchronized boolean admit(Piece piece) {
    if (!closed) {
      enlist(piece);
    }
    return !closed;
  }

  /// Gives up a piece that was not published. The next to want it starts afresh.
  void abandon(Piece piece, Throwable reason) {
    reweigh(piece, 0);
    drop(piece);
    piece.arrival.completeExceptionally(reason);
  }

  /// Moves a piece into or out of the protected part.
  synchronized void keep(Piece piece, boolean keep) {
    boolean listed = delist(piece);
    piece.kept = keep;
    if (listed) {
      enlist(piece);
    }
  }

  private void enlist(Piece piece) {
    (piece.kept ? kept : passing).add(piece);
    keptBytes += piece.kept ? piece.weight : 0;
  }

  private boolean delist(Piece piece) {
    boolean listed = (piece.kept ? kept : passing).remove(piece);
    keptBytes -= listed && piece.kept ? piece.weight : 0;
    return listed;
  }

  /// Unmapping stops every thread for a moment, so it happens outside the lock.
  private static void evict(Supplier<@Nullable Piece> victims) {
    for (Piece victim = victims.get(); victim != null; victim = victims.get()) {
      drop(victim);
    }
  }

  private synchronized @Nullable Piece takeVictim(long bytes) {
    if (usedBytes + bytes <= capacity && passing.size() + kept.size() < MOST_PIECES) {
      return null;
    }
    boolean keptFirst = keptBytes > capacity / 2 || kept.size() > MOST_PIECES / 2;
    Piece victim = leastUsed(keptFirst ? kept : passing);
    victim = victim != null ? victim : leastUsed(keptFirst ? passing : kept);
    if (victim != null) {
      delist(victim);
      reweigh(victim, 0);
    }
    return victim;
  }

  private static @Nullable Piece leastUsed(SequencedSet<Piece> pieces) {
    for (int turns = 2 * pieces.size(); turns > 0; turns--) {
      Piece oldest = pieces.getFirst();
      if (!oldest.used && oldest.waiters.get() == 0) {
        return oldest;
      }
      oldest.used = false;
      pieces.addLast(oldest);
    }
    return null;
  }

  private static void drop(Piece piece) {
    piece.file.forget(piece);
    SharedMemory memory = piece.memory;
    if (memory != null) {
      memory.close();
    }
  }

  /// The bytes of disk in use, apart from evicted pieces that are still pinned.
  public synchronized long usedBytes() {
    return usedBytes;
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (SequencedSet<Piece> pieces : List.of(passing, kept)) {
      pieces.forEach(FetchCache::drop);
      pieces.clear();
    }
  }
}
