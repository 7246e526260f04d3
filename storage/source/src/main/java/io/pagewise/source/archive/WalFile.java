package io.pagewise.source.archive;

import io.pagewise.source.file.StoredFile;
import java.util.Optional;

/// A segment or a history file, which may be remote, compressed or encrypted.
public interface WalFile {
  /// The last step of its path.
  String name();

  /// What messages call it.
  String place();

  /// Whether it lies in a server's `pg_wal`, where a file may end anywhere.
  default boolean isInUse() {
    return false;
  }

  /// Its bytes, if a few of them can be read without fetching or decoding the rest.
  Optional<StoredFile> inPlace();

  /// Its plain bytes, up to a limit.
  StoredFile open(int limit);

  /// The same of a file that may still be written to or renamed, as far as it goes now.
  StoredFile openUnfinished(int limit);

  /// Differs between two listings if the file was written to in between.
  default String stamp() {
    return place();
  }

  /// Hints that it will soon be opened.
  ///
  /// @param ahead how many such files will be read before it
  default void prefetch(int limit, int ahead) {}

  /// One in the source's own `pg_wal`.
  record Own(String name, StoredFile file) implements WalFile {
    @Override
    public String place() {
      return file.name();
    }

    @Override
    public Optional<StoredFile> inPlace() {
      return Optional.of(file);
    }

    @Override
    public StoredFile open(int limit) {
      return file;
    }

    @Override
    public StoredFile openUnfinished(int limit) {
      return file;
    }
  }
}
