package io.pagewise.pages.overlay;

import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.redo.HeapRecord;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.pages.wal.BlockChange;
import io.pagewise.pages.wal.WalReader;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Pin;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// Reads the records of chosen tables, and the row versions that they name. For one thread.
///
/// Each table's versions only move forward, and only as far as the record at hand. So they may
/// stand past a record when its rows are asked for. That does no harm as long as transactions are
/// read in the order of their commits, since no version that one made or ended can give up its
/// tuple id before it commits.
public final class ForwardReplay implements AutoCloseable {
  /// Interleaved transactions each pass over the others' records.
  private static final int RECENT_RECORDS = 1024;

  private static final int ENTRIES_AHEAD = 48;

  private final FileChanges files;
  private final StoredPages stored;
  private final WalSegments wal;
  private final long end;
  private final Pin index;
  private final RowVersions versions;
  private final WalReader reader;
  private final @Nullable WalRecord[] recent = new WalRecord[RECENT_RECORDS];
  private final IdentityHashMap<ForkHistory, Table> tables = new IdentityHashMap<>();
  private @Nullable Table latest;

  /// Takes over the pin and the versions.
  ///
  /// @param end the position of the last record that it may read
  ForwardReplay(
      FileChanges files,
      StoredPages stored,
      WalSegments wal,
      long end,
      Pin index,
      RowVersions versions) {
    this.end = end;
    this.files = files;
    this.stored = stored;
    this.wal = wal;
    this.index = index;
    this.versions = versions;
    this.reader = new WalReader(wal, 0);
  }

  /// A record that is in the index.
  public WalRecord record(long position) {
    int slot = (int) (position >>> 6) & (RECENT_RECORDS - 1);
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
    Table table = latest;
    if (table == null || table.folder != folder || !table.file.equals(file)) {
      table =
          tables.computeIfAbsent(
              folder.touched(file.number(), Fork.MAIN),
              history -> new Table(tables.size(), file, folder, history.chains()));
      latest = table;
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
        long entry = table.entries.address(next++);
        long following = BlockChains.position(entry);
        if (following > last) {
          return null;
        }
        if (following > position && BlockChains.changesRows(entry)) {
          position = following;
          return record(position);
        }
      }
      return null;
    }

    /// A copy of a row version that the record at hand made or ended.
    public byte[] tuple(long block, int item) {
      table.advance(next - 1, position);
      return versions.get(table.page(block), item);
    }
  }

  private final class Table {
    final EventList entries;
    private final int number;
    private final RelationFile file;
    private final FolderHistory folder;
    private final BlockChains chains;

    /// How many entries its versions reflect, and the position of the last.
    private long applied;

    private long position;
    private long warmed;

    Table(int number, RelationFile file, FolderHistory folder, BlockChains chains) {
      this.number = number;
      this.file = file;
      this.folder = folder;
      this.chains = chains;
      this.entries = chains.inOrder();
    }

    long countBefore(long wanted) {
      return entries.countUpTo(wanted - 1, applied);
    }

    /// @param index that of the record's first entry. No page is known at the first call, so it
    ///   begins there.
    void advance(long index, long upTo) {
      if (position >= upTo) {
        return;
      }
      for (applied = position == 0 ? index : applied; applied < entries.size(); applied++) {
        long entry = entries.address(applied);
        if (BlockChains.position(entry) > upTo) {
          break;
        }
        Stoppable.checkAfter((int) applied & 0xFFF);
        if (applied >= warmed) {
          warm();
        }
        if (hasVersions(entry)) {
          apply(entry);
        }
      }
      position = upTo;
    }

    private static boolean hasVersions(long entry) {
      return BlockChains.changesRows(entry) && BlockChains.changesPage(entry);
    }

    private void warm() {
      long[] pages = new long[2 * ENTRIES_AHEAD];
      int[] items = new int[pages.length];
      int count = 0;
      warmed = Math.min(applied + ENTRIES_AHEAD, entries.size());
      for (long i = applied; i < warmed && entries.position(i) <= end; i++) {
        HeapRecord heap =
            hasVersions(entries.address(i)) ? new HeapRecord(record(entries.position(i))) : null;
        long page =
            heap == null || heap.rowOperation() != RowOperation.UPDATE
                ? 0
                : versions.find(number, heap.oldBlock());
        if (heap != null && page != 0) {
          pages[count] = page;
          items[count++] = heap.oldItem();
          pages[count] = page;
          items[count++] = heap.newItem(0);
        }
      }
      versions.warm(pages, items, count);
    }

    private void apply(long entry) {
      WalRecord record = record(BlockChains.position(entry));
      BlockChange change = record.change(BlockChains.pageId(entry));
      long page = change.replacesPage() ? 0 : versions.find(number, change.block());
      if (page == 0) {
        load(change.block(), entry);
      } else if (change.id() == 0) {
        try {
          new HeapRecord(record)
              .forEachNewVersion(
                  item -> versions.get(page, item),
                  (tuple, item) -> versions.put(page, item, tuple));
        } catch (IndexOutOfBoundsException _) {
          throw record.malformed();
        }
      }
    }

    long page(long block) {
      long page = versions.find(number, block);
      return page != 0 ? page : load(block, BlockChains.rewind(chains.newest(block), position));
    }

    private long load(long block, long entry) {
      var rebuilder = new PageRebuilder(wal, Fork.MAIN, this::storedPage);
      rebuilder.add(block, BlockChains.recipe(entry, 0, 0));
      return versions.load(number, block, rebuilder.rebuild().getFirst().bytes());
    }

    /// It may be newer than the record at hand, but not than the commit.
    private byte[] storedPage(long block) {
      return ReplayedFork.copyOfPage(
          folder.storedFork(stored, file.number(), Fork.MAIN).orElse(null), block, Long.MAX_VALUE);
    }
  }

  @Override
  public void close() {
    versions.close();
    index.close();
  }
}
