package io.pagewise.server.cli;

import io.pagewise.pages.SourceOptions;
import io.pagewise.source.cache.FetchCache;
import io.pagewise.source.file.Progress;
import io.pagewise.source.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that say where a source is, and how to get into it.
final class PlaceFlags {
  private static final String PASSPHRASE = "PGBACKREST_REPO1_CIPHER_PASS";

  @Option(
      names = {"-D", "--pgdata"},
      paramLabel = "DIR",
      required = true,
      description =
          "The data directory, backup, snapshot or repository: a path or s3://bucket/prefix.")
  String location = "";

  @Option(
      names = "--wal-dir",
      paramLabel = "DIR",
      description =
          "A WAL archive to replay after the backup's own WAL: a path or s3://bucket/prefix.")
  @Nullable String walLocation;

  @Option(
      names = "--tablespace",
      paramLabel = "OLD=NEW",
      description = "Where a tablespace has moved. May be repeated.")
  Map<Path, Path> tablespaces = new LinkedHashMap<>();

  @Option(
      names = "--stanza",
      paramLabel = "NAME",
      description = "The stanza or server, where a repository has several.")
  @Nullable String stanza;

  @Option(
      names = "--cipher-pass-file",
      paramLabel = "FILE",
      description =
          "The passphrase of a pgBackRest repository. Default: the variable " + PASSPHRASE + ".")
  @Nullable Path passphraseFile;

  @Option(
      names = "--fetch-cache",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description =
          "The limit for local copies of remote and compressed files. Default: half of the free space in --temp-dir.")
  @Nullable Long fetchCache;

  @Option(
      names = "--temp-dir",
      paramLabel = "DIR",
      description = "Where to spill and unpack. Default: the system's temporary folder.")
  Path tempDirectory = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = "--temp-limit",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The limit for all files in --temp-dir. Default: none.")
  long tempLimit = Long.MAX_VALUE;

  SourceOptions source(Progress progress) {
    checkRoom("--temp-limit", tempLimit, "20GB");
    if (fetchCache != null) {
      checkRoom("--fetch-cache", fetchCache, "10GB");
    }
    prepareTempDirectory();
    return SourceOptions.of(location)
        .withArchive(walLocation)
        .withTablespaces(tablespaces)
        .withStanza(stanza)
        .withPassphrase(
            passphraseFile == null ? System.getenv(PASSPHRASE) : readPassphrase(passphraseFile))
        .withFetchCache(fetchCache)
        .withTempDirectory(tempDirectory)
        .withTempLimit(tempLimit)
        .withProgress(progress);
  }

  private static void checkRoom(String flag, long bytes, String example) {
    if (bytes < FetchCache.LEAST_CAPACITY) {
      throw SourceFlags.invalid(
          flag + " is " + bytes + " bytes, and must be at least 16MB",
          "Give a unit, as in " + flag + " " + example + ".");
    }
  }

  /// pgBackRest trims the value in its own file too.
  private static String readPassphrase(Path file) {
    List<String> lines = TextFiles.read(file).strip().lines().toList();
    if (lines.size() != 1) {
      throw SourceFlags.invalid(
          "--cipher-pass-file \""
              + file
              + "\" "
              + (lines.isEmpty() ? "is empty" : "has more than one line"),
          "Put only the passphrase in it.");
    }
    return lines.getFirst().replaceFirst("^repo\\d*-cipher-pass\\s*=\\s*", "");
  }

  /// What the user should know even if all goes well.
  List<String> warnings() {
    return TextFiles.exposure(passphraseFile).stream().toList();
  }

  private void prepareTempDirectory() {
    checkOutsideSource(tempDirectory, "--temp-dir");
    if (Files.exists(tempDirectory) && !Files.isDirectory(tempDirectory)) {
      throw SourceFlags.invalid(
          "--temp-dir \"" + tempDirectory + "\" is not a folder",
          "Name a folder that can be written to.");
    }
    try {
      Files.createDirectories(tempDirectory.toFile().getCanonicalFile().toPath());
    } catch (IOException e) {
      throw SourceFlags.invalid(
              "cannot create --temp-dir \"" + tempDirectory + "\"",
              "Name a folder that can be written to.")
          .withDetail(e.toString());
    }
  }

  /// Refuses a place to write to that lies among the files being read.
  void checkOutsideSource(Path target, String flag) {
    var sources = new ArrayList<>(tablespaces.values());
    Stores.pathOf(location).ifPresent(sources::add);
    Optional.ofNullable(walLocation).flatMap(Stores::pathOf).ifPresent(sources::add);
    for (Path source : sources) {
      if (canonical(target).startsWith(canonical(source))) {
        throw SourceFlags.invalid(
            "%s \"%s\" lies inside \"%s\", which is never written to"
                .formatted(flag, target, source),
            "Check -D, or give " + flag + " a place outside it.");
      }
    }
  }

  private static Path canonical(Path path) {
    try {
      return path.toFile().getCanonicalFile().toPath();
    } catch (IOException _) {
      return path.toAbsolutePath().normalize();
    }
  }
}
