package io.pagewise.pages.wal;

import io.pagewise.source.archive.WalFile;
import io.pagewise.source.file.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// The WAL of an archive that may grow. One thread refreshes it while any may read.
public final class GrowingWal implements Supplier<WalSegments> {
  private volatile WalSegments current;
  private List<String> stamps = List.of();

  /// Whether the files have been read twice with the same stamps. Once is not enough, since a file
  /// can be written to again within the same tick of the clock.
  private boolean settled;

  private boolean repeated;

  public GrowingWal(WalSegments first) {
    this.current = first;
  }

  @Override
  public WalSegments get() {
    return current;
  }

  /// Looks at the archive again, and returns a reader that stands after the last known record.
  /// Empty if no file has changed since [#markRead].
  public Optional<WalReader> refreshAfter(long lastRecord) {
    WalSegments known = current;
    long first = Math.min(lastRecord / known.segmentSize(), known.files().firstUnfinished());
    List<WalFile> listed = known.files().listAgain(first);
    List<String> before = stamps;
    stamps = listed.stream().map(WalFile::stamp).toList();
    boolean same = stamps.equals(before);
    if (same && settled) {
      return Optional.empty();
    }
    settled = false;
    repeated = same;
    WalSegments later = known.with(listed, first);
    WalSegments unused = later;
    try {
      WalReader reader = readerAfter(later, lastRecord);
      current = later;
      unused = known;
      return Optional.of(reader);
    } finally {
      unused.files().giveWayTo(this::fileOf);
    }
  }

  /// Says that the reader of [#refreshAfter] got to the true end.
  public void markRead() {
    settled = repeated;
  }

  /// Reading the last record again proves that the files hold it, and links the next one to it.
  public static WalReader readerAfter(WalSegments wal, long lastRecord) {
    var reader = new WalReader(wal, lastRecord);
    if (reader.next() == null) {
      throw wal.lost(reader.end());
    }
    return reader;
  }

  private StoredFile fileOf(long number) {
    WalSegments wal = current;
    return wal.segment(number)
        .orElseThrow(
            () ->
                wal.lost(
                    new WalReader.End(number * wal.segmentSize(), "the file is missing", true)))
        .best()
        .file();
  }
}
