package io.pagewise.source.backup;

import static java.util.Objects.requireNonNull;

import io.pagewise.source.archive.WalArchive;
import io.pagewise.source.archive.WalFileNames;
import io.pagewise.source.archive.WalFolder;
import io.pagewise.source.basebackup.BackupChain;
import io.pagewise.source.basebackup.BaseBackup;
import io.pagewise.source.cache.Fetcher;
import io.pagewise.source.file.Once;
import io.pagewise.source.file.Progress;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.source.pgbackrest.BackRestArchives;
import io.pagewise.source.repository.BackupInfo;
import io.pagewise.source.repository.Repository;
import io.pagewise.source.store.Location;
import io.pagewise.source.store.Stores;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.nio.file.Files;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a user named: one backup or data directory, or a repository of backups. It owns their
/// memory, their local copies and their connections.
public final class OpenSource implements AutoCloseable {
  private final SourceRequest request;
  private final Fetcher fetcher;
  private final Location place;
  private final @Nullable BaseBackup single;
  private volatile Repositories.@Nullable Found found;
  private final Once<Long, Optional<WalArchive>> archives = new Once<>(this::findArchive);

  public OpenSource(SourceRequest request) {
    this.request = request;
    this.fetcher =
        new Fetcher(
            new TemporaryFiles(
                request.tempDirectory(),
                Stores.pathOf(request.location()).orElse(null),
                request.quota()),
            request.fetchCache(),
            request.environment());
    try {
      this.place = fetcher.stores().locate(request.location());
      Location.Listing entries = place.peek();
      this.single = BaseBackup.named(place, entries, request.tablespaces(), fetcher).orElse(null);
      this.found =
          single != null
              ? null
              : new Repositories(request, fetcher)
                  .find(place, entries)
                  .orElseThrow(() -> LayoutErrors.unrecognised(place, entries));
      refuseIdleFlags();
    } catch (RuntimeException e) {
      fetcher.close();
      throw e;
    }
  }

  private void refuseIdleFlags() {
    if (found != null && !request.tablespaces().isEmpty()) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE, "--tablespace does not apply to a repository")
          .withHint("It holds the tablespaces too, so leave out the option.");
    }
    if (found == null && request.walLocation() == null && request.stanza() != null) {
      throw notRepository("--stanza");
    }
  }

  /// The error for a flag that only a repository can take.
  public PagewiseException notRepository(String flag) {
    return new PagewiseException(
            SqlState.INVALID_PARAMETER_VALUE,
            flag + " does not apply to \"" + place + "\", which is one backup")
        .withHint("Give -D a repository of pgBackRest, WAL-G or Barman, or leave out the option.");
  }

  public Optional<Repository> repository() {
    return Optional.ofNullable(found).map(Repositories.Found::repository);
  }

  /// Has [#repository] list the backups that there are now.
  public void refresh() {
    if (found != null) {
      Location.Listing entries = place.peek();
      found =
          new Repositories(request, fetcher)
              .find(place, entries)
              .orElseThrow(() -> LayoutErrors.unrecognised(place, entries));
    }
  }

  /// To be called when one of its backups is no longer read.
  public void trim() {
    fetcher.mappings().trim();
  }

  /// The backup whose own folder in a repository was named.
  public Optional<String> namedBackup() {
    return Optional.ofNullable(found).map(Repositories.Found::label);
  }

  /// Opens a source that is no repository.
  public Backup open(Progress progress) {
    SourceFiles files =
        BackupChain.beside(requireNonNull(single), request.tablespaces(), fetcher, progress)
            .files();
    place.path().ifPresent(directory -> LiveServer.refuse(directory, files));
    return new Backup(place, files, this::archive);
  }

  /// Opens one of the repository's backups.
  public Backup open(BackupInfo backup, Progress progress) {
    Repository repository = repository().orElseThrow();
    return new Backup(repository.place(), repository.open(backup, progress), this::archive);
  }

  /// A cluster's WAL: that of the repository, and that which the user named.
  ///
  /// @param systemIdentifier 0 if it is not known
  public Optional<WalArchive> archive(long systemIdentifier) {
    return archives.get(systemIdentifier);
  }

  private Optional<WalArchive> findArchive(long systemIdentifier) {
    return Stream.concat(
            repository().map(repository -> repository.archive(systemIdentifier)).stream(),
            Stream.ofNullable(request.walLocation())
                .map(location -> namedArchive(fetcher.stores().locate(location), systemIdentifier)))
        .reduce(WalArchive::and);
  }

  private WalArchive namedArchive(Location folder, long systemIdentifier) {
    Location.Listing entries = folder.peek();
    return BackRestArchives.named(folder, entries, systemIdentifier, request.cipher(), fetcher)
        .or(() -> WalFolder.named(folder, entries, fetcher))
        .or(
            () ->
                new Repositories(request, fetcher)
                    .find(folder, entries)
                    .map(other -> other.repository().archive(systemIdentifier))
                    .filter(OpenSource::hasSegments))
        .or(
            () ->
                Optional.of(new WalFolder(folder, null, fetcher))
                    .filter(_ -> request.followed() && isEmptyFolder(folder, entries)))
        .orElseThrow(() -> LayoutErrors.noSegments(folder, entries));
  }

  private static boolean isEmptyFolder(Location folder, Location.Listing entries) {
    return entries.isEmpty() && folder.path().filter(Files::isDirectory).isPresent();
  }

  private static boolean hasSegments(WalArchive archive) {
    return archive.list(WalFileNames.LAST).stream()
        .anyMatch(file -> WalFileNames.SEGMENT.matcher(file.name()).matches());
  }

  /// Room for what is rebuilt from this source.
  public TemporaryFiles temporary() {
    return fetcher.temporary();
  }

  /// Has every file on disk looked at again when it is next used.
  public void recheck() {
    fetcher.mappings().recheck();
  }

  /// Pins that are open stay valid.
  @Override
  public void close() {
    fetcher.close();
  }
}
