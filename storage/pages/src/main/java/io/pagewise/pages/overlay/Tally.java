package io.pagewise.pages.overlay;

import io.pagewise.pages.page.RelationFile;

/// What one transaction has written to one file.
public final class Tally {
  final int fileId;
  final RelationFile file;
  long inserted;
  long updated;
  long deleted;
  long truncations;
  long first;
  long last;

  Tally(int fileId, RelationFile file, long first) {
    this.fileId = fileId;
    this.file = file;
    this.first = first;
    this.last = first;
  }

  /// A small number that stands for the file in one journal.
  public int fileId() {
    return fileId;
  }

  public RelationFile file() {
    return file;
  }

  public long inserted() {
    return inserted;
  }

  public long updated() {
    return updated;
  }

  public long deleted() {
    return deleted;
  }

  /// How often the file was cut short in place, as by VACUUM, or by TRUNCATE of a new file.
  public long truncations() {
    return truncations;
  }

  /// The position of the first of those records.
  public long first() {
    return first;
  }

  public long last() {
    return last;
  }

  void add(Tally other) {
    inserted += other.inserted;
    updated += other.updated;
    deleted += other.deleted;
    truncations += other.truncations;
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
  }
}
