package io.pagewise.source.cache;

import io.pagewise.source.file.LocalFile;
import io.pagewise.source.file.MappedFiles;
import io.pagewise.source.file.RecordedChecksum;
import io.pagewise.source.file.SourceErrors;
import io.pagewise.source.file.StoredFile;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.source.store.Blob;
import io.pagewise.source.store.Stores;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes [StoredFile]s of blobs, and owns their memory, their local copies and their threads.
public final class Fetcher implements AutoCloseable {
  /// A stream of up to this length is verified whole before any of it is used.
  private static final long READ_WHOLE = 64 << 20;

  private final MappedFiles mappings = new MappedFiles();
  private final Decoders decoders = new Decoders();
  private final TemporaryFiles temporary;
  private final Stores stores;
  private final @Nullable Long capacity;
  private @Nullable FetchCache cache;

  /// @param temporary is closed with it
  /// @param capacity that of the cache, or null for half of the free space
  public Fetcher(
      TemporaryFiles temporary, @Nullable Long capacity, Map<String, String> environment) {
    this.temporary = temporary;
    this.stores = new Stores(environment);
    this.capacity = capacity;
  }

  public MappedFiles mappings() {
    return mappings;
  }

  public TemporaryFiles temporary() {
    return temporary;
  }

  public Stores stores() {
    return stores;
  }

  public synchronized FetchCache cache() {
    if (cache == null) {
      long wanted = capacity != null ? capacity : temporary.freeSpace() / 2;
      // Queries and WAL replay need room too.
      cache = new FetchCache(temporary, Math.min(wanted, temporary.quota().limit() / 4 * 3));
    }
    return cache;
  }

  /// A blob's bytes as they are: mapped if it is on disk, and else fetched by range.
  public StoredFile file(String name, Blob blob, @Nullable RecordedChecksum checksum) {
    Path path = blob.location().path().orElse(null);
    if (path == null) {
      return ranges(name, blob, blob.length(), blob::read, checksum);
    }
    LocalFile file =
        LocalFile.find(name, path, mappings).orElseThrow(() -> SourceErrors.missing(blob));
    if (file.length() != blob.length()) {
      throw SourceErrors.wrongSize(blob, file.length(), blob.length());
    }
    return file;
  }

  public StoredFile ranges(
      String name,
      Object place,
      long length,
      RangeReader reader,
      @Nullable RecordedChecksum checksum) {
    return new RangeFile(
        name, place.toString(), length, reader, checksum, cache(), stores.requests());
  }

  /// A stream that must have a certain length.
  public StreamedFile stream(String name, Object place, long length, StreamedFile.Opener opener) {
    boolean small = length <= Math.min(READ_WHOLE, cache().capacity() / 4);
    return stream(name, place, opener, new StreamedFile.Extent(length, true, small));
  }

  /// A stream of unknown length, of which no more than `limit` bytes are read.
  ///
  /// @param readWhole whether it is verified to its end before any of it is used
  public StreamedFile streamUpTo(
      Object place, long limit, boolean readWhole, StreamedFile.Opener opener) {
    return stream(
        place.toString(), place, opener, new StreamedFile.Extent(limit, false, readWhole));
  }

  private StreamedFile stream(
      String name, Object place, StreamedFile.Opener opener, StreamedFile.Extent extent) {
    return new StreamedFile(name, place.toString(), opener, extent, cache(), decoders);
  }

  /// Starts to fetch a file if it is small, and not mapped.
  public static void warm(StoredFile file) {
    if (file instanceof CachedFile && file.length() > 0 && file.length() <= READ_WHOLE / 16) {
      file.prefetch(0, file.length());
    }
  }

  /// Pins that are open stay valid.
  @Override
  public synchronized void close() {
    if (cache != null) {
      cache.close();
    }
    decoders.close();
    stores.close();
    mappings.close();
    temporary.close();
  }
}
