package io.pagewise.storage.file;

import java.util.List;
import java.util.Optional;

/// The files of a cluster, wherever they are kept. Names are paths within the data directory, with
/// tablespaces under `pg_tblspc/OID`.
public interface SourceFiles {
  Optional<StoredFile> find(String name);

  /// The names of a folder's entries, without the folder. Empty if there is no such folder.
  List<String> list(String folder);

  /// What the user should do about a file that is missing.
  default String adviceForMissing(String name) {
    return "Copy the directory again from its source, or take a new backup.";
  }
}
