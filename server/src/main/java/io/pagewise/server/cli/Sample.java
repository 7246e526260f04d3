package io.pagewise.server.cli;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.tukaani.xz.XZInputStream;

/// The bundled backup, which `server/sample/make-sample` made.
final class Sample {
  /// Written last, so a folder that has it is complete.
  private static final String MARKER = "SAMPLE";

  /// The folders in which a file of another sample would be taken for one of this.
  private static final List<String> REPLACED_WHOLE = List.of("base", "global", "pg_wal", "pg_xact");

  private Sample() {}

  /// A folder of the user's cache, named after the archive so that a newer sample gets a new one.
  private static Path defaultPlace() throws IOException {
    Optional<Path> cache = UserCache.folder();
    return (cache.isPresent() ? cache.get() : Files.createTempDirectory("pagewise-"))
        .resolve(name());
  }

  private static String name() throws IOException {
    var checksum = new CRC32();
    try (InputStream in = archive()) {
      checksum.update(in.readAllBytes());
    }
    return "sample-%08x".formatted(checksum.getValue());
  }

  /// Unpacks it into a new or empty folder, or over the sample of another release. A folder that
  /// has it already is left alone.
  static void unpack(Path folder) throws IOException {
    if (isUnpacked(folder)) {
      return;
    }
    String[] present = folder.toFile().list();
    if (Files.exists(folder.resolve(MARKER))) {
      for (String part : REPLACED_WHOLE) {
        PathUtils.deleteDirectory(folder.resolve(part));
      }
    } else if (Files.exists(folder) && (present == null || present.length > 0)) {
      throw SourceFlags.invalid(
          "\"" + folder + "\" holds something other than the sample",
          "Name a new or empty folder.");
    }
    try (var tar = new TarArchiveInputStream(new XZInputStream(archive()))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path target = folder.resolve(entry.getName());
        Files.createDirectories(entry.isDirectory() ? target : requireNonNull(target.getParent()));
        if (!entry.isDirectory()) {
          Files.copy(tar, target, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
    Files.writeString(
        folder.resolve(MARKER),
        "This is " + name() + ", of \"pagewise demo\". It is safe to delete.\n");
  }

  private static boolean isUnpacked(Path folder) throws IOException {
    return Files.exists(folder.resolve(MARKER))
        && Files.readString(folder.resolve(MARKER)).contains(name());
  }

  /// Unpacks it into the default place, which appears whole or not at all.
  static Path cached() throws IOException {
    Path place = defaultPlace();
    if (!isUnpacked(place)) {
      Path fresh = Files.createTempDirectory(requireNonNull(place.getParent()), "unpacking-");
      unpack(fresh);
      return fresh.toFile().renameTo(place.toFile()) ? place : fresh;
    }
    return place;
  }

  private static InputStream archive() {
    return new BufferedInputStream(
        requireNonNull(Sample.class.getResourceAsStream("sample.tar.xz")));
  }
}
