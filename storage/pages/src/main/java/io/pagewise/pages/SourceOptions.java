package io.pagewise.pages;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.source.backup.SourceRequest;
import io.pagewise.source.file.Progress;
import io.pagewise.types.memory.DiskQuota;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What to open, and how. It never changes: each method that sets something returns a copy.
public final class SourceOptions implements Cloneable {
  private final String location;
  private Map<Path, Path> tablespaces = Map.of();
  private @Nullable String walLocation;
  private @Nullable String stanza;
  private @Nullable String passphrase;
  private Map<String, String> environment = System.getenv();
  private Path tempDirectory = Path.of(System.getProperty("java.io.tmpdir"));
  private long tempLimit = Long.MAX_VALUE;
  private @Nullable Long fetchCache;
  private @Nullable String backup;
  private @Nullable Integer timeline;
  private @Nullable Instant untilTime;
  private @Nullable Long untilLsn;
  private boolean followed;
  private boolean approximateCollations;
  private Progress progress = Progress.NONE;

  private SourceOptions(String location) {
    this.location = location;
  }

  /// @param location a path or `s3://bucket/prefix`: a data directory, a backup or a repository
  public static SourceOptions of(String location) {
    return new SourceOptions(location);
  }

  public static SourceOptions of(Path directory) {
    return of(directory.toString());
  }

  private SourceOptions with(Consumer<SourceOptions> change) {
    try {
      var copy = (SourceOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /// @param moves the new location of each tablespace that has moved, by its recorded one
  public SourceOptions withTablespaces(Map<Path, Path> moves) {
    return with(copy -> copy.tablespaces = moves);
  }

  /// A WAL archive to replay after the source's own WAL.
  public SourceOptions withArchive(@Nullable String archive) {
    return with(copy -> copy.walLocation = archive);
  }

  public SourceOptions withWalDirectory(Path archive) {
    return withArchive(archive.toString());
  }

  /// The stanza or server, where a repository has several.
  public SourceOptions withStanza(@Nullable String name) {
    return with(copy -> copy.stanza = name);
  }

  public SourceOptions withPassphrase(@Nullable String secret) {
    return with(copy -> copy.passphrase = secret);
  }

  /// Other `AWS_*` settings than this process's.
  public SourceOptions withEnvironment(Map<String, String> variables) {
    return with(copy -> copy.environment = variables);
  }

  /// Where local copies and rebuilt pages go.
  public SourceOptions withTempDirectory(Path folder) {
    return with(copy -> copy.tempDirectory = folder);
  }

  /// The most bytes in that folder, for all users of the history's [History#quota].
  public SourceOptions withTempLimit(long bytes) {
    return with(copy -> copy.tempLimit = bytes);
  }

  /// @param bytes null for half of the free space
  public SourceOptions withFetchCache(@Nullable Long bytes) {
    return with(copy -> copy.fetchCache = bytes);
  }

  /// One of a repository's backups, in place of the newest that reaches the point.
  public SourceOptions withBackup(@Nullable String label) {
    return with(copy -> copy.backup = label);
  }

  /// The timeline to follow, in place of the newest.
  public SourceOptions withTimeline(@Nullable Integer number) {
    return with(copy -> copy.timeline = number);
  }

  /// Replay stops before the first transaction that ended after this.
  public SourceOptions until(@Nullable Instant time) {
    return with(copy -> copy.untilTime = time);
  }

  /// Replay stops after the first record that starts at or after this.
  public SourceOptions untilLsn(@Nullable Long lsn) {
    return with(copy -> copy.untilLsn = lsn);
  }

  /// The archive is expected to grow. An unfinished file or a gap in it then does not stop the
  /// opening.
  public SourceOptions followed(boolean growing) {
    return with(copy -> copy.followed = growing);
  }

  public SourceOptions withApproximateCollations(boolean allowed) {
    return with(copy -> copy.approximateCollations = allowed);
  }

  public SourceOptions withProgress(Progress listener) {
    return with(copy -> copy.progress = listener);
  }

  public SourceRequest request() {
    return new SourceRequest(
        location,
        tablespaces,
        walLocation,
        stanza,
        passphrase,
        environment,
        tempDirectory,
        new DiskQuota(tempLimit),
        fetchCache,
        followed);
  }

  boolean isFollowed() {
    return followed;
  }

  HistoryPoint bound() {
    return HistoryPoint.until(untilTime, untilLsn);
  }

  @Nullable String backup() {
    return backup;
  }

  @Nullable Integer timeline() {
    return timeline;
  }

  boolean approximateCollations() {
    return approximateCollations;
  }

  Progress progress() {
    return progress;
  }
}
