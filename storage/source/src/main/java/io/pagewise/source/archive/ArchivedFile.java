package io.pagewise.source.archive;

import io.pagewise.source.cache.Fetcher;
import io.pagewise.source.cache.StreamedFile;
import io.pagewise.source.codec.Packing;
import io.pagewise.source.codec.SaltedAes;
import io.pagewise.source.file.FileStream;
import io.pagewise.source.file.LocalFile;
import io.pagewise.source.file.RecordedChecksum;
import io.pagewise.source.file.StoredFile;
import io.pagewise.source.store.Blob;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// A file of an archive. A plain one on disk is mapped. Any other is decoded whole into the cache,
/// and again whenever it has been evicted.
final class ArchivedFile implements WalFile {
  private final Blob blob;
  private final @Nullable SaltedAes cipher;
  private final boolean inUse;
  private final Fetcher fetcher;
  private @Nullable StreamedFile stream;

  ArchivedFile(Blob blob, @Nullable SaltedAes cipher, boolean inUse, Fetcher fetcher) {
    this.blob = blob;
    this.cipher = cipher;
    this.inUse = inUse;
    this.fetcher = fetcher;
  }

  @Override
  public String name() {
    return blob.name();
  }

  @Override
  public String place() {
    return blob.toString();
  }

  @Override
  public String stamp() {
    return place()
        + " "
        + blob.length()
        + " "
        + blob.location()
            .path()
            .flatMap(LocalFile::attributes)
            .map(BasicFileAttributes::lastModifiedTime)
            .orElse(null);
  }

  @Override
  public boolean isInUse() {
    return inUse;
  }

  @Override
  public Optional<StoredFile> inPlace() {
    return mapped().filter(file -> cipher == null && recordedSha1() == null && !isPacked(file));
  }

  private Optional<StoredFile> mapped() {
    return blob.location()
        .path()
        .flatMap(path -> LocalFile.find(place(), path, fetcher.mappings()));
  }

  private boolean isPacked(StoredFile file) {
    return Packing.of(place(), file.read(0, (int) Math.min(Packing.HEAD, file.length())))
        .isPresent();
  }

  private @Nullable String recordedSha1() {
    Matcher segment = WalFileNames.SEGMENT.matcher(name());
    return segment.matches() ? segment.group(1) : null;
  }

  @Override
  public StoredFile open(int limit) {
    return inPlace().orElseGet(() -> stream(limit));
  }

  private synchronized StreamedFile stream(int limit) {
    if (stream == null) {
      stream = fetcher.streamUpTo(blob, limit, true, () -> decode(fetcher.stores().open(blob)));
    }
    return stream;
  }

  private InputStream decode(InputStream stored) throws IOException {
    InputStream plain = Packing.unpack(place(), cipher == null ? stored : cipher.open(stored));
    String sha1 = recordedSha1();
    return sha1 == null ? plain : new RecordedChecksum("SHA1", sha1).verifying(plain, blob);
  }

  @Override
  public StoredFile openUnfinished(int limit) {
    // A file on disk may have grown since it was listed.
    InputStream stored =
        mapped().<InputStream>map(FileStream::new).orElseGet(() -> fetcher.stores().open(blob));
    try (InputStream plain = decode(new BufferedInputStream(stored, 256 << 10))) {
      return fetcher.temporary().salvage(place(), plain, limit);
    } catch (IOException _) {
      // Not even its header has been written.
      return fetcher.temporary().salvage(place(), InputStream.nullInputStream(), 0);
    }
  }

  @Override
  public void prefetch(int limit, int ahead) {
    if ((ahead + 1L) * limit <= fetcher.cache().capacity() / 4 && inPlace().isEmpty()) {
      stream(limit).prefetchAll();
    }
  }
}
