package io.pagewise.pages.overlay;

import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.redo.HeapRecord;
import io.pagewise.pages.redo.Redo;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.source.file.Once;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.memory.Pin;
import java.util.function.Supplier;

/// What each WAL record did to the stored files, under its position. It only grows: one thread adds
/// every record in order, while any may read the [Overlay] of a record that was added.
///
/// Adding a record changes no page. It notes the record under each block that it touches, so
/// opening a backup costs one pass over its WAL, whatever the size of its tables.
public final class WalIndex implements AutoCloseable {
  private static final int LAST_TRANSACTION_OPERATION = 0x60;
  private static final long LEAST_REBUILT = 256L << 20;
  private static final long MOST_REBUILT = 4L << 30;
  private static final long VERSIONS_IN_MEMORY = 8 << 20;
  private static final long MOST_VERSIONS = 1 << 30;

  private final StoredPages stored;
  private final Supplier<WalSegments> wal;
  private final SpillArea area;
  private final FileChanges files;
  private final StatusChanges statuses;
  private final CommitJournal journal;
  private final RebuiltPages rebuilt;
  private final TemporaryFiles temporary;

  /// @param wal has every record that was added
  /// @param memoryLimit the bytes of index, and again of rebuilt pages, after which it spills
  /// @param nextXid that of the checkpoint at which the records start
  public WalIndex(
      StoredPages stored,
      Supplier<WalSegments> wal,
      TemporaryFiles temporary,
      long memoryLimit,
      int nextXid) {
    this.temporary = temporary;
    this.stored = stored;
    this.wal = wal;
    this.area = new SpillArea(temporary, memoryLimit);
    this.files = new FileChanges(stored, area);
    this.statuses = new StatusChanges(stored, area);
    this.journal = new CommitJournal(area, nextXid);
    this.rebuilt =
        new RebuiltPages(
            () -> new SpillArea(temporary, memoryLimit),
            Once.lazily(() -> Math.clamp(temporary.freeSpace() / 4, LEAST_REBUILT, MOST_REBUILT)));
  }

  /// The cluster as it was after the record from `position` up to `end`.
  public PageSource at(long position, long end, PageSource.Horizon horizon) {
    return new Overlay(
        stored,
        files,
        statuses,
        new ReplayedFork.Replay(wal, area, rebuilt, end),
        position,
        horizon);
  }

  public CommitJournal journal() {
    return journal;
  }

  /// A reader of the records up to a position, for the caller to close.
  public ForwardReplay replayForward(long end) {
    return new ForwardReplay(
        files,
        stored,
        wal.get(),
        end,
        hold(),
        new RowVersions(() -> new SpillArea(temporary, VERSIONS_IN_MEMORY), MOST_VERSIONS));
  }

  /// The position of the record that committed a transaction, up to a position, or 0.
  public long commitOf(int xid, long position) {
    try (Pin _ = hold()) {
      return statuses.commitOf(xid, position);
    }
  }

  /// If this fails, no overlay sees the part that was done, and the record may be added again.
  public void add(WalRecord record) {
    if (HeapRecord.matches(record)) {
      var heap = new HeapRecord(record);
      files.addPageChanges(record, heap.changesVersions());
      files.addVisibilityEdits(record);
      journal.addRows(record, heap);
    } else {
      files.addPageChanges(record, false);
      addOther(record);
    }
  }

  private void addOther(WalRecord record) {
    switch (record.resource()) {
      case BTREE -> Redo.requireKnown(record);
      case TRANSACTION -> addTransaction(record);
      case STORAGE -> {
        files.applyStorage(record);
        FileChanges.truncatedFile(record).ifPresent(file -> journal.addTruncation(record, file));
      }
      case STANDBY -> journal.addStandby(record);
      case DATABASE -> files.applyDatabase(record);
      case TABLESPACE -> files.applyTablespace(record);
      case RELATION_MAP -> files.applyRelationMap(record);
      case TRANSACTION_STATUS -> statuses.applyTransactionStatus(record);
      case MULTIXACT -> statuses.applyMultixact(record);
      case UNKNOWN -> throw record.unknown();
      // These change only the pages noted above. One of an extension fails when its page is read.
      case HEAP, HEAP2, LOG, SEQUENCE, GENERIC, HASH, GIN, GIST, SPGIST, BRIN, EXTENSION -> {}
      // These change nothing that a query reads.
      case COMMIT_TIMESTAMP, REPLICATION_ORIGIN, LOGICAL_MESSAGE -> {}
    }
  }

  /// A prepared transaction needs nothing until it ends, and that record repeats all that matters.
  private void addTransaction(WalRecord record) {
    if (TransactionEnd.matches(record)) {
      TransactionEnd ended = TransactionEnd.read(record);
      statuses.end(record.start(), ended);
      for (RelationFile file : ended.removedFiles()) {
        files.remove(record.start(), file);
      }
      journal.end(record, ended);
    } else if ((record.operation() & 0x70) > LAST_TRANSACTION_OPERATION) {
      throw record.unknown();
    }
  }

  /// Keeps the index's memory for a thread that adds records while another may close it.
  public Pin hold() {
    return area.hold();
  }

  /// Reads that are under way finish, and later ones raise an error.
  @Override
  public void close() {
    rebuilt.close();
    area.close();
  }
}
