package io.pagewise.pages.overlay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.pages.heap.VisibilityMap;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.redo.VisibilityRedo;
import io.pagewise.pages.stored.RelationMap;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.memory.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What WAL did to relation files, relation maps and database folders. One thread adds to it while
/// any may look at earlier positions.
final class FileChanges {
  private static final int CREATE_FILE = 0x10;
  private static final int TRUNCATE_FILE = 0x20;

  private static final int TRUNCATES_MAIN = 1;
  private static final int TRUNCATES_VISIBILITY = 2;
  private static final int TRUNCATES_FREE_SPACE = 4;

  private final StoredPages stored;
  private final SpillArea area;
  private final Function<RelationFile, Versioned<FolderHistory>> asStored;
  private final ConcurrentMap<Integer, Versioned<String>> tablespaceLocations =
      new ConcurrentHashMap<>();
  private final ConcurrentMap<RelationFile, Versioned<FolderHistory>> folders =
      new ConcurrentHashMap<>();

  private record Recent(RelationFile file, Fork fork, ForkHistory history) {}

  /// Spares the thread that adds three look-ups for nearly every record.
  private final @Nullable Recent[] recent = new Recent[256];

  FileChanges(StoredPages stored, SpillArea area) {
    this.stored = stored;
    this.area = area;
    this.asStored = key -> new Versioned<>(new FolderHistory(area, 0, key));
  }

  FolderHistory folderAt(int tablespace, int database, long position) {
    return versions(tablespace, database).at(position);
  }

  /// The databases whose folder in a tablespace WAL may have changed.
  IntStream databasesIn(int tablespace) {
    return folders.keySet().stream()
        .filter(key -> key.tablespace() == tablespace)
        .mapToInt(RelationFile::database);
  }

  /// Main data: the tablespace and its location. A drop needs nothing, as its folders went before.
  void applyTablespace(WalRecord record) {
    if (record.operation() == 0) {
      byte[] location = record.mainData(4);
      tablespaceLocations
          .computeIfAbsent(record.i32(0), _ -> new Versioned<>(""))
          .set(record.start(), Bytes.cString(location, 0, location.length, UTF_8));
    }
  }

  Optional<String> tablespaceLocation(int tablespace, long position) {
    return Optional.ofNullable(tablespaceLocations.get(tablespace))
        .map(locations -> locations.at(position))
        .filter(location -> !location.isEmpty());
  }

  void addPageChanges(WalRecord record, boolean changesRows) {
    for (int i = 0; i < record.changeCount(); i++) {
      BlockChange change = record.changeAt(i);
      // A visibility map's page is replaced only by an image, and is otherwise edited by flags.
      if (change.fork() != Fork.VISIBILITY || change.image() != null) {
        history(change)
            .add(change.block(), record.start(), change.id(), change.replacesPage(), changesRows);
      }
    }
  }

  void addVisibilityEdits(WalRecord record) {
    List<VisibilityRedo.Edit> edits = VisibilityRedo.edits(record);
    for (int i = 0; i < edits.size(); i++) {
      VisibilityRedo.Edit edit = edits.get(i);
      history(edit.file(), Fork.VISIBILITY).add(edit.mapBlock(), record.start(), 0, false);
    }
  }

  void remove(long position, RelationFile file) {
    for (Fork fork : Fork.values()) {
      history(file, fork).remove(position);
    }
  }

  /// The file whose main fork a storage record cuts short, if it does.
  static Optional<RelationFile> truncatedFile(WalRecord record) {
    return record.operation() == TRUNCATE_FILE && (record.i32(16) & TRUNCATES_MAIN) != 0
        ? Optional.of(record.file(4))
        : Optional.empty();
  }

  void applyStorage(WalRecord record) {
    switch (record.operation()) {
      case CREATE_FILE ->
          history(record.file(0), Fork.values()[record.i32(12)]).create(record.start());
      case TRUNCATE_FILE ->
          truncate(record, Integer.toUnsignedLong(record.i32(0)), record.file(4), record.i32(16));
      default -> throw record.unknown();
    }
  }

  private void truncate(WalRecord record, long blocks, RelationFile file, int flags) {
    if ((flags & TRUNCATES_MAIN) != 0) {
      history(file, Fork.MAIN).truncate(record.start(), blocks);
    }
    // The free space map is not logged, and no query needs it.
    if ((flags & TRUNCATES_FREE_SPACE) != 0) {
      history(file, Fork.FREE_SPACE).remove(record.start());
    }
    if ((flags & TRUNCATES_VISIBILITY) != 0) {
      ForkHistory map = history(file, Fork.VISIBILITY);
      map.truncate(record.start(), Math.ceilDiv(blocks, VisibilityMap.BLOCKS_PER_PAGE));
      if (blocks % VisibilityMap.BLOCKS_PER_PAGE != 0) {
        map.add(blocks / VisibilityMap.BLOCKS_PER_PAGE, record.start(), 0, false);
      }
    }
  }

  /// Main data: the database, its tablespace, a length, and the new file.
  void applyRelationMap(WalRecord record) {
    if (record.operation() != 0) {
      throw record.unknown();
    }
    folder(record.i32(4), record.i32(0))
        .setRelationMap(
            record.start(),
            RelationMap.read(record.mainData(12), record.toString(), record.version()));
  }

  /// Main data: the database, and then its tablespace and the template's database and tablespace,
  /// or for a drop a counted list of tablespaces.
  void applyDatabase(WalRecord record) {
    Arrays.fill(recent, null);
    int database = record.i32(0);
    int drop = record.version().hasDatabaseStrategies() ? 0x20 : 0x10;
    if (record.operation() == 0) {
      copyFolder(record.start(), folder(record.i32(12), record.i32(8)), record.i32(4), database);
    } else if (record.operation() == drop) {
      for (int i = 0; i < record.i32(4); i++) {
        versions(record.i32(8 + 4 * i), database)
            .set(record.start(), new FolderHistory(area, record.start(), null));
      }
    } else if (record.operation() > drop) {
      throw record.unknown();
    }
    // The remaining kind only makes a folder, and logs each file in it separately.
  }

  private void copyFolder(long position, FolderHistory template, int tablespace, int database) {
    RelationFile origin = template.origin();
    // A template that was dropped or moved before the backup reached it leaves the copy itself.
    boolean lost = origin != null && !stored.hasFolder(origin);
    versions(tablespace, database)
        .set(position, template.copy(position, lost ? key(tablespace, database) : origin));
  }

  private ForkHistory history(BlockChange change) {
    int slot = change.fileNumber() & (recent.length - 1);
    Recent known = recent[slot];
    if (known == null || known.fork != change.fork() || !change.isIn(known.file)) {
      RelationFile file = change.file();
      known = new Recent(file, change.fork(), history(file, change.fork()));
      recent[slot] = known;
    }
    return known.history;
  }

  private ForkHistory history(RelationFile file, Fork fork) {
    return folder(file.tablespace(), file.database()).history(file.number(), fork);
  }

  private FolderHistory folder(int tablespace, int database) {
    return versions(tablespace, database).latest();
  }

  private Versioned<FolderHistory> versions(int tablespace, int database) {
    return folders.computeIfAbsent(key(tablespace, database), asStored);
  }

  private static RelationFile key(int tablespace, int database) {
    return new RelationFile(tablespace, database, 0);
  }
}
