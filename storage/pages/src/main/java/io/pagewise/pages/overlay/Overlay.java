package io.pagewise.pages.overlay;

import io.pagewise.pages.control.ServerVersion;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.ForkPages;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.page.StatusLog;
import io.pagewise.pages.stored.SegmentedFork;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.memory.Pin;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The stored files as they would be after recovery to one record of a [WalIndex].
final class Overlay implements PageSource {
  private final StoredPages stored;
  private final FileChanges files;
  private final StatusChanges statuses;
  private final ReplayedFork.Replay replay;
  private final long position;
  private final Horizon horizon;

  Overlay(
      StoredPages stored,
      FileChanges files,
      StatusChanges statuses,
      ReplayedFork.Replay replay,
      long position,
      Horizon horizon) {
    this.stored = stored;
    this.files = files;
    this.statuses = statuses;
    this.replay = replay;
    this.position = position;
    this.horizon = horizon;
  }

  @Override
  public ServerVersion version() {
    return stored.version();
  }

  @Override
  public Horizon horizon() {
    return horizon;
  }

  /// An unlogged relation has an init fork, and recovery resets it to that.
  @Override
  public Optional<ForkPages> fork(RelationFile file, Fork fork) {
    Optional<ForkPages> initial = replayed(file, Fork.INIT);
    if (initial.isEmpty()) {
      return fork == Fork.INIT ? initial : replayed(file, fork);
    }
    return fork == Fork.MAIN || fork == Fork.INIT ? initial : Optional.empty();
  }

  private Optional<ForkPages> replayed(RelationFile file, Fork fork) {
    FolderHistory folder = files.folderAt(file.tablespace(), file.database(), position);
    SegmentedFork segments = folder.storedFork(stored, file.number(), fork).orElse(null);
    ForkState state = state(folder, file.number(), fork);
    if (!state.exists(segments != null, fork)) {
      return Optional.empty();
    }
    return Optional.of(new ReplayedFork(replay, fork, file.path(fork, version()), segments, state));
  }

  private ForkState state(FolderHistory folder, int number, Fork fork) {
    try (Pin _ = replay.area().hold()) {
      return folder.state(number, fork, position);
    }
  }

  @Override
  public long lastChange(RelationFile file, long firstBlock, long endBlock) {
    FolderHistory folder = files.folderAt(file.tablespace(), file.database(), position);
    try (Pin _ = replay.area().hold()) {
      return Math.max(
          folder.since(),
          folder.state(file.number(), Fork.MAIN, position).lastChange(firstBlock, endBlock));
    }
  }

  @Override
  public byte[] statusPage(StatusLog log, int page) {
    try (Pin _ = replay.area().hold()) {
      return statuses.page(log, page, position);
    }
  }

  @Override
  public void expect(List<RelationFile> relations) {
    stored.expect(relations);
  }

  @Override
  public Map<Integer, Integer> relationMap(int tablespace, int database) {
    FolderHistory folder = files.folderAt(tablespace, database, position);
    Map<Integer, Integer> logged = folder.relationMap(position).orElse(null);
    RelationFile origin = folder.origin();
    if (logged != null) {
      return logged;
    }
    if (origin == null) {
      throw missing(
          RelationFile.folder(tablespace, database, version()),
          "a database that was being dropped");
    }
    return stored.relationMap(origin.tablespace(), origin.database());
  }

  @Override
  public long folderSize(int tablespace, int database) {
    if (database != 0) {
      return replayedSize(tablespace, database);
    }
    boolean shared = tablespace == RelationFile.GLOBAL_TABLESPACE;
    return shared
        ? replayedSize(tablespace, 0)
        : stored.folderSize(tablespace, 0)
            + files
                .databasesIn(tablespace)
                .mapToLong(
                    changed ->
                        replayedSize(tablespace, changed) - stored.folderSize(tablespace, changed))
                .sum();
  }

  private long replayedSize(int tablespace, int database) {
    FolderHistory folder = files.folderAt(tablespace, database, position);
    RelationFile origin = folder.origin();
    long size = origin == null ? 0 : stored.folderSize(origin.tablespace(), origin.database());
    for (Fork fork : Fork.values()) {
      for (int number : folder.numbers(fork)) {
        if (state(folder, number, fork).isUntouched()) {
          continue;
        }
        long blocks =
            replayed(new RelationFile(tablespace, database, number), fork)
                .map(ForkPages::blockCount)
                .orElse(0L);
        size +=
            (blocks
                    - folder
                        .storedFork(stored, number, fork)
                        .map(SegmentedFork::blockCount)
                        .orElse(0L))
                * Page.SIZE;
      }
    }
    return size;
  }

  @Override
  public String tablespaceLocation(int tablespace) {
    return files
        .tablespaceLocation(tablespace, position)
        .orElseGet(() -> stored.tablespaceLocation(tablespace));
  }

  @Override
  public PagewiseException missing(String path, String owner) {
    return stored.missing(path, owner);
  }
}
