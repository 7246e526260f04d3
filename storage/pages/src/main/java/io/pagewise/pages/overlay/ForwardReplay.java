package io.pagewise.pages.overlay;

import io.pagewise.pages.wal.WalSegments;
import io.pagewise.pages.wal.WalRecord;
import org.jspecify.annotations.Nullable;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.pages.redo.Redo;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.memory.Pin;
import java.util.IdentityHashMap;
import io.pagewise.pages.wal.WalReader;
import io.pagewise.types.error.Stoppable;

/// Reads the records of chosen tables, and the row versions that they name. For one thread.
///
/// Each table's pages only move forward, and only as far as the record at hand. So they may stand
/// past a record when its rows are asked for. That does no harm as long as transactions are read in
/// the order of their commits, since no row version that one made or ended can be pruned before it
/// commits.
public final class ForwardReplay implements AutoCloseable {
  /// Interleaved transactions each pass over the others' records.
  private static final int RECENT_RECORDS = 512;

  private final FileChanges files;
  private final StoredPages stored;
  private final WalSegments wal;
  private final Pin index;
  private final WorkingPages pages;
  private final WalReader reader;
  private final @Nullable WalRecord[] recent = new WalRecord[RECENT_RECORDS];
  private final IdentityHashMap<ForkHistory, Table> tables = new IdentityHashMap<>();

  /// Takes over the pin and the pages.
  ForwardReplay(FileChanges files, StoredPages stored, WalSegments wal, Pin index, WorkingPages pages) {
    this.files = files;
    this.stored = stored;
    this.wal = wal;
    this.index = index;
    this.pages = pages;
    this.reader = new WalReader(wal, 0);
  }

  /// A record that is in the index.
  public WalRecord record(long position) {
    int slot = (int) (position >>> 5) & (RECENT_RECORDS - 1);
    WalRecord record = recent[slot];
    if (record == null || record.start() != position) {
      record = reader.reread(position);
      recent[slot] = record;
    }
    return record;
  }

  /// The records of a tally's file, from a position up to the tally's last. Some may be of other
  /// transactions.
  public Cursor records(Tally tally, long from) {
    RelationFile file = tally.file();
    FolderHistory folder = files.folderAt(file.tablespace(), file.database(), tally.first());
    ForkHistory history = folder.touched(file.number(), Fork.MAIN);
    Table table = tables.get(history);
    if (table == null) {
      table = new Table((long) tables.size() << 32, file, folder, history.chains());
      tables.put(history, table);
    }
    return new Cursor(table, table.countBefore(Math.max(from, tally.first())), tally.last());
  }

  /// A place in one file's records.
  public final class Cursor {
    private final Table table;
    private final long last;
    private long next;
    private long position;

    private Cursor(Table table, long next, long last) {
      this.table = table;
      this.next = next;
      this.last = last;
    }

    /// Moves to the next record, or returns null at the end.
    public @Nullable WalRecord next() {
      while (position < last && next < table.entries.size()) {
        long following = table.entries.position(next++);
        if (following > position) {
          position = following;
          return position > last ? null : record(position);
        }
      }
      return null;
    }

    /// A copy of a row version that the record at hand made or ended.
    public byte[] tuple(long block, int item) {
      table.advanceTo(next);
      return Redo.item(table.page(block), item);
    }
  }

  private final class Table {
    final EventList entries;
    private final long key;
    private final RelationFile file;
    private final FolderHistory folder;
    private final BlockChains chains;

    /// How many entries its pages reflect, and the position of the last.
    private long applied;

    private long position;

    Table(long key, RelationFile file, FolderHistory folder, BlockChains chains) {
      this.key = key;
      this.file = file;
      this.folder = folder;
      this.chains = chains;
      this.entries = chains.inOrder();
    }

    long countBefore(long wanted) { return entries.countUpTo(wanted - 1, applied); }

    void advanceTo(long count) {
      if (applied == 0) {
        applied = count;
        position = entries.position(count - 1);
      }
      for (; applied < count; applied++) {
        long next = entries.position(applied);
        if (next > position) {
          Stoppable.checkAfter((int) applied & 0xFFF);
          position = next;
          apply(record(next));
        }
      }
    }

    private void apply(WalRecord record) {
      for (BlockChange change : record.changes()) {
        byte[] page = change.fork() == Fork.MAIN && change.file().equals(file) ? pages.find(key | change.block()) : null;
        if (page != null) { Redo.apply(record, change, page); }
      }
    }

    byte[] page(long block) {
      byte[] page = pages.find(key | block);
      if (page == null) {
        var rebuilder = new PageRebuilder(wal, Fork.MAIN, this::storedPage);
        rebuilder.add(block, BlockChains.recipe(BlockChains.rewind(chains.newest(block), position), 0, 0));
        page = rebuilder.rebuild().getFirst().bytes();
        pages.add(key | block, page);
      }
      return page;
    }

    /// It may be newer than the record at hand, but not than the commit.
    private byte[] storedPage(long block) {
      return ReplayedFork.copyOfPage(folder.storedFork(stored, file.number(), Fork.MAIN).orElse(null), block, Long.MAX_VALUE);
    }
  }

  @Override
  public void close() {
    pages.close();
    index.close();
  }
}
