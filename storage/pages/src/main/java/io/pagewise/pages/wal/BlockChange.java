package io.pagewise.pages.wal;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.varlena.Compression;
import org.jspecify.annotations.Nullable;

/// One page that a WAL record changes. Offsets count from the end of its headers.
///
/// @param id what the page is to this kind of record
/// @param initializes whether redo builds the page from nothing
/// @param image the whole page after the change, if redo is to use it
public record BlockChange(
    int id,
    RelationFile file,
    Fork fork,
    long block,
    boolean initializes,
    @Nullable Image image,
    int dataAt,
    int dataLength) {
  /// A page image, less the run of zeros between its line pointers and its items.
  public record Image(
      int at, int length, int holeAt, int holeLength, @Nullable Compression compression) {}

  /// Whether the page's earlier contents no longer matter.
  public boolean replacesPage() {
    return initializes || image != null;
  }
}
