package io.pagewise.source.cache;

import static java.util.Objects.requireNonNull;

import io.pagewise.source.file.SourceErrors;
import io.pagewise.source.file.Waits;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// A file that can only be read from its start, because it is compressed or encrypted as a whole.
///
/// A *pass* decodes it up to the furthest piece that is wanted, caches what it goes over, and parks
/// there. A piece that is wanted again after its eviction is served by the nearest pass before it,
/// or else by a new one.
public final class StreamedFile extends CachedFile {
  /// Stands for the end among the wanted positions.
  private static final long END = Long.MAX_VALUE;

  /// Skipped bytes are checksummed too, so they cannot go to the buffer that all threads share.
  private static final int SKIP_BUFFER = 64 << 10;

  /// Gives the plain bytes from the start. An `IOException` from it or them means damage.
  @FunctionalInterface
  public interface Opener {
    InputStream open() throws IOException;
  }

  /// What is known of the length beforehand.
  ///
  /// @param exact whether the file has that length, or is only cut off there
  /// @param readWhole whether it is decoded to its end, and so verified, before a byte is used
  record Extent(long length, boolean exact, boolean readWhole) {}

  private final Opener opener;
  private final Extent extent;
  private final Decoders decoders;
  private final long pieceSize;

  // This object's lock guards these, and each pass's position and state.
  private final NavigableSet<Long> wanted = new TreeSet<>();
  private final List<Pass> passes = new ArrayList<>();
  private CompletableFuture<Long> end = new CompletableFuture<>();

  /// The length, once a pass has found the end in order.
  private volatile long found = -1;

  private volatile boolean revisited;

  StreamedFile(
      String name,
      String place,
      Opener opener,
      Extent extent,
      FetchCache cache,
      Decoders decoders) {
    super(name, place, cache);
    this.opener = opener;
    this.extent = extent;
    this.decoders = decoders;
    this.pieceSize = cache.streamPiece();
  }

  /// Unless it was known beforehand, this decodes the whole file.
  @Override
  public long length() {
    return extent.exact ? extent.length : readToEnd();
  }

  /// Raises an error unless the whole file decodes. Returns its length.
  public long readToEnd() {
    checkUnchanged();
    return found >= 0 ? found : Waits.await(requestEnd());
  }

  /// Starts on [#readToEnd], without waiting.
  public void prefetchAll() {
    if (found < 0) {
      var _ = requestEnd();
    }
  }

  @Override
  public boolean isStream() {
    return true;
  }

  @Override
  public boolean isCostlyToRevisit() {
    return revisited;
  }

  @Override
  void awaitClearance() {
    if (extent.readWhole) {
      readToEnd();
    }
  }

  private synchronized CompletableFuture<Long> requestEnd() {
    if (found < 0 && !wanted.contains(END)) {
      dispatch(END);
      wanted.add(END);
    }
    return end;
  }

  @Override
  synchronized Piece request(long position, long wantedEnd) {
    Piece known = find(position);
    if (known != null) {
      return known;
    }
    if (position >= (found >= 0 ? found : extent.length)) {
      throw cutShort();
    }
    long start = position / pieceSize * pieceSize;
    dispatch(start);
    Piece piece = newPiece(start, true);
    cache.expect(piece);
    wanted.add(start);
    if (extent.readWhole) {
      prefetchAll();
    }
    return piece;
  }

  private Piece newPiece(long start, boolean kept) {
    var piece = new Piece(this, start, start + Math.min(pieceSize, extent.length - start), kept);
    pieces.put(start, piece);
    return piece;
  }

  /// Sees to it that a pass is on its way to a position.
  private void dispatch(long position) {
    Pass pass = nearest(position);
    if (pass == null) {
      pass = new Pass();
      revisited = found >= 0;
      passes.add(pass);
    }
    if (!pass.running) {
      decoders.resume(pass);
      pass.running = true;
    }
  }

  private @Nullable Pass nearest(long position) {
    return passes.stream()
        .filter(pass -> pass.position <= position)
        .max(
            Comparator.<Pass>comparingLong(pass -> pass.position)
                .thenComparing(pass -> pass.running))
        .orElse(null);
  }

  /// The next step of a pass.
  ///
  /// @param piece null if the cache has these bytes, or another pass is bringing them
  private record Step(long start, long size, @Nullable Piece piece) {}

  /// Null if the pass should park, since nothing is wanted that it is the nearest to.
  private synchronized @Nullable Step claim(Pass pass) {
    long start = pass.position;
    Long next = wanted.ceiling(start);
    if (next == null || nearest(next) != pass) {
      pass.running = false;
      return null;
    }
    long size = Math.min(pieceSize, extent.length - start);
    pass.position += pieceSize;
    Piece known = pieces.get(start);
    return new Step(
        start, size, wanted.remove(start) ? known : known == null ? newPiece(start, false) : null);
  }

  private synchronized void finished(Pass pass, long length) {
    passes.remove(pass);
    found = length;
    wanted.remove(END);
    end.complete(length);
    for (long start : List.copyOf(wanted.tailSet(length, true))) {
      fail(start, cutShort());
    }
  }

  /// Its requests have been retried, so all that counted on the pass fails with it.
  private synchronized void failed(Pass pass, Throwable reason) {
    for (long start : List.copyOf(wanted)) {
      if (nearest(start) == pass) {
        fail(start, reason);
      }
    }
    passes.remove(pass);
  }

  private void fail(long start, Throwable reason) {
    wanted.remove(start);
    if (start == END) {
      end.completeExceptionally(reason);
      end = new CompletableFuture<>();
    } else {
      cache.abandon(requireNonNull(pieces.get(start)), reason);
    }
  }

  private synchronized boolean retire(Pass pass) {
    return !pass.running && passes.remove(pass);
  }

  private Throwable explain(Throwable failure) {
    Throwable reason =
        failure instanceof Exception cause && !(cause instanceof PagewiseException)
            ? SourceErrors.damaged(place, cause)
            : failure;
    // What lies before the place where a tar file was cut is as good as ever.
    if (reason instanceof PagewiseException error
        && error.state() == SqlState.DATA_CORRUPTED
        && (extent.exact || !(failure instanceof EOFException))) {
      condemn(error);
    }
    return reason;
  }

  private final class Pass implements Decoders.Parkable {
    /// Where the piece starts that it will claim next.
    long position;

    boolean running;
    private @Nullable InputStream in;

    @Override
    public void run() {
      for (Step step = claim(this); step != null; step = claim(this)) {
        if (!take(step)) {
          closeStream();
          return;
        }
      }
      decoders.park(this);
    }

    /// Returns whether the pass can go on.
    private boolean take(Step step) {
      Piece piece = step.piece;
      try {
        if (in == null) {
          in = opener.open();
        }
        if (piece != null) {
          cache.fill(piece, in);
        }
        long count =
            piece != null ? piece.length : IOUtils.skip(in, step.size, () -> new byte[SKIP_BUFFER]);
        long reached = step.start + count;
        boolean last = count < step.size || reached == extent.length;
        if (last) {
          requireEnd(in, reached);
        }
        if (piece != null) {
          cache.publish(piece);
        }
        if (last) {
          finished(this, reached);
        }
        return !last;
      } catch (Throwable e) {
        Throwable reason = explain(e);
        failed(this, reason);
        if (piece != null) {
          cache.abandon(piece, reason);
        }
        return false;
      }
    }

    /// Reading past the last byte is what makes a decoder compare its checksums.
    private void requireEnd(InputStream plain, long reached) throws IOException {
      if (extent.exact && reached < extent.length) {
        throw SourceErrors.wrongSize(place, reached, extent.length);
      }
      if (plain.read() >= 0 && extent.exact) {
        throw new IOException("it has more than the " + reached + " bytes that the backup records");
      }
    }

    @Override
    public void discard() {
      if (retire(this)) {
        closeStream();
      }
    }

    private void closeStream() {
      IOUtils.closeQuietly(in);
    }
  }
}
