package io.pagewise.server.cli;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/// The file that a flag names. It appears only when it is complete, so that half a result cannot
/// pass for a whole one.
record OutputFile(Path path, String flag) {
  /// Endings that promise a format which Pagewise does not write.
  private static final List<String> FOREIGN =
      List.of(
          "orc", "avro", "feather", "xlsx", "xls", "ods", "pdf", "sqlite", "duckdb", "gz", "zst",
          "xz", "bz2", "zip");

  /// Endings whose format a query can produce itself, as bare rows.
  private static final List<String> DOCUMENTS =
      List.of("json", "geojson", "xml", "html", "yaml", "yml");

  String ending() {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
  }

  void checkEnding() {
    if (FOREIGN.contains(ending())) {
      throw SourceFlags.invalid(
          "cannot write \"%s\": Pagewise does not write .%s files".formatted(path, ending()),
          "Name a file that ends in .parquet, .arrow, .csv, .jsonl or .txt, and convert or compress that.");
    }
  }

  /// Raises an error if the name promises a document, which a table with a header is not.
  void checkTakesTable() {
    if (DOCUMENTS.contains(ending())) {
      throw SourceFlags.invalid(
          "cannot write \"%s\": a text table is no .%s file".formatted(path, ending()),
          "Select the document itself, as with json_agg, and add -At. Or name a file that ends in .jsonl, .csv, .parquet, .arrow or .txt.");
    }
  }

  /// Keeps what `writer` wrote only if it returns true.
  boolean write(Predicate<OutputStream> writer) {
    try {
      if (Files.isSymbolicLink(path) || (Files.exists(path) && !Files.isRegularFile(path))) {
        return writeTo(path, writer);
      }
      Path partial =
          path.resolveSibling(
              path.getFileName() + "." + ProcessHandle.current().pid() + ".partial");
      partial.toFile().deleteOnExit();
      try {
        if (Files.exists(path)) {
          createLikeOriginal(partial);
        }
        boolean succeeded = writeTo(partial, writer);
        if (succeeded) {
          Files.move(partial, path, StandardCopyOption.REPLACE_EXISTING);
        }
        return succeeded;
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new PagewiseException(
              SqlState.IO_ERROR, "cannot write \"" + path + "\": " + TextFiles.reason(e), e)
          .withHint("Give " + flag + " a file in a folder that can be written to.");
    }
  }

  private static boolean writeTo(Path file, Predicate<OutputStream> writer) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      return writer.test(out);
    }
  }

  /// At no moment can more people read the new rows than could read the file that they replace.
  private void createLikeOriginal(Path partial) throws IOException {
    PosixFileAttributes original = Files.readAttributes(path, PosixFileAttributes.class);
    Files.deleteIfExists(partial);
    Files.createFile(
        partial,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    var view = Files.getFileAttributeView(partial, PosixFileAttributeView.class);
    try {
      view.setGroup(original.group());
      view.setPermissions(original.permissions());
      view.setOwner(original.owner());
    } catch (IOException _) {
      // Only root may give a file away, and one that keeps our group stays private.
    }
  }
}
