package io.pagewise.pages.wal;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.varlena.Compression;
import org.jspecify.annotations.Nullable;

/// One page that a WAL record changes. It is part of that record, and valid for as long. Offsets
/// count from the end of the record's headers.
public final class BlockChange {
  private static final Fork[] FORKS = Fork.values();

  /// A page image, less the run of zeros between its line pointers and its items.
  public record Image(
      int at, int length, int holeAt, int holeLength, @Nullable Compression compression) {}

  int id;
  int tablespace;
  int database;
  int fileNumber;
  int forkNumber;
  long block;
  boolean initializes;
  @Nullable Image image;
  int dataAt;
  int dataLength;

  /// What the page is to this kind of record.
  public int id() {
    return id;
  }

  public RelationFile file() {
    return new RelationFile(tablespace, database, fileNumber);
  }

  public int fileNumber() {
    return fileNumber;
  }

  public boolean isIn(RelationFile file) {
    return fileNumber == file.number()
        && database == file.database()
        && tablespace == file.tablespace();
  }

  public Fork fork() {
    return FORKS[forkNumber];
  }

  public long block() {
    return block;
  }

  /// Whether redo builds the page from nothing.
  public boolean initializes() {
    return initializes;
  }

  /// The whole page after the change, if redo is to use it.
  public @Nullable Image image() {
    return image;
  }

  public int dataLength() {
    return dataLength;
  }

  /// Whether the page's earlier contents no longer matter.
  public boolean replacesPage() {
    return initializes || image != null;
  }
}
