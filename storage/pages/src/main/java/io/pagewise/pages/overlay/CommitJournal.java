package io.pagewise.pages.overlay;

import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.redo.HeapRecord;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The committed transactions in order, each with a [Tally] for every file whose rows it changed.
/// One thread adds records while any may read. An entry is a series of numbers, 7 bits to a byte:
///
///     position    time    xid    flags    count of tallies
///     each tally: file id, inserted, updated, deleted, truncations, position - first, last - first
public final class CommitJournal {
  private static final int HAS_SUBTRANSACTIONS = 1;
  private static final int CHANGES_CATALOGS = 2;
  private static final int LONGEST_NUMBER = 10;
  private static final int NUMBERS_IN_TALLY = 7;
  private static final long CONTINUATION_BITS = 0x8080_8080_8080_8080L;
  private static final int RUNNING_TRANSACTIONS = 0x10;

  /// @param time a `timestamptz`
  /// @param xid that of the top transaction
  public record Entry(
      long position,
      long time,
      int xid,
      boolean hasSubtransactions,
      boolean changesCatalogs,
      List<Tally> tallies) {}

  private final SpillArea area;
  private final int firstWholeXid;
  private final ByteLog log;

  /// For every so many entries, where the one at a position starts in the log.
  private final EventList marks;

  private volatile RelationFile[] files = new RelationFile[16];

  // Only the thread that adds uses these.
  private final Map<RelationFile, Integer> fileIds = new HashMap<>();
  private final OpenTransactions open = new OpenTransactions(this::fileId);
  private byte[] entry = new byte[256];
  private int length;
  private long nextMark;

  /// @param firstWholeXid the oldest transaction that began after the first record
  CommitJournal(SpillArea area, int firstWholeXid) {
    this.area = area;
    this.firstWholeXid = firstWholeXid;
    this.log = new ByteLog(area);
    this.marks = new EventList(area);
  }

  /// Whether a transaction may have written before the first record, so that its tallies fall
  /// short.
  public boolean beganEarlier(int xid) {
    return xid - firstWholeXid < 0;
  }

  void addRows(WalRecord record) {
    var heap = new HeapRecord(record);
    RowOperation operation = heap.rowOperation();
    if (operation != null) {
      Tally tally = open.tally(record, record.change(0).file());
      switch (operation) {
        case INSERT -> tally.inserted += heap.rowCount();
        case UPDATE -> tally.updated++;
        case DELETE -> tally.deleted++;
        case TRUNCATE -> throw record.malformed();
      }
    }
  }

  void addTruncation(WalRecord record, RelationFile file) {
    if (record.xid() != 0) {
      open.tally(record, file).truncations++;
    }
  }

  /// The record that lists the running transactions has the oldest at 16.
  void addStandby(WalRecord record) {
    if (record.operation() == RUNNING_TRANSACTIONS) {
      open.forgetOlderThan(record.i32(16));
    }
  }

  void end(WalRecord record, TransactionEnd end) {
    if (end.committed()) {
      List<Tally> tallies = open.sum(end.xids());
      if (!tallies.isEmpty() || end.changesCatalogs() || beganEarlier(end.xid())) {
        append(record, end, tallies);
      }
    }
    open.forget(end.xids());
  }

  private void append(WalRecord record, TransactionEnd end, List<Tally> tallies) {
    int most = (5 + NUMBERS_IN_TALLY * tallies.size()) * LONGEST_NUMBER;
    entry = entry.length < most ? new byte[most] : entry;
    length = 0;
    put(record.start());
    put(TransactionEnd.timestamp(record));
    put(Integer.toUnsignedLong(end.xid()));
    put(
        (end.xids().size() > 1 ? HAS_SUBTRANSACTIONS : 0)
            | (end.changesCatalogs() ? CHANGES_CATALOGS : 0));
    put(tallies.size());
    for (Tally tally : tallies) {
      put(tally.fileId);
      put(tally.inserted);
      put(tally.updated);
      put(tally.deleted);
      put(tally.truncations);
      put(record.start() - tally.first);
      put(tally.last - tally.first);
    }
    if (log.size() >= nextMark) {
      marks.add(record.start(), log.size());
      nextMark = log.size() + ByteLog.BLOCK_SIZE / 16;
    }
    log.append(entry, length);
  }

  private void put(long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      entry[length++] = (byte) (rest | 0x80);
    }
    entry[length++] = (byte) rest;
  }

  private int fileId(RelationFile file) {
    Integer known = fileIds.get(file);
    if (known != null) {
      return known;
    }
    int id = fileIds.size();
    RelationFile[] more = id == files.length ? Arrays.copyOf(files, 2 * id) : files;
    more[id] = file;
    files = more;
    fileIds.put(file, id);
    return id;
  }

  /// The transactions whose commit record starts after one position, and not after another.
  public Reader read(long after, long upTo) {
    try (Pin _ = area.hold()) {
      long passed = marks.countUpTo(after);
      return new Reader(passed == 0 ? 0 : marks.value(passed - 1), after, upTo);
    }
  }

  /// For one thread.
  public final class Reader {
    private final long after;
    private final long upTo;
    private final byte[] buffer = new byte[ByteLog.BLOCK_SIZE];
    private final BitSet ignored = new BitSet();
    private long offset;
    private int at;
    private int filled;

    private Reader(long offset, long after, long upTo) {
      this.offset = offset;
      this.after = after;
      this.upTo = upTo;
    }

    /// Null at the end.
    public @Nullable Entry next() {
      while (at < filled || offset < log.size()) {
        Entry next = entry();
        if (next.position > after) {
          return next.position > upTo ? null : next;
        }
      }
      return null;
    }

    /// Leaves a file's tallies out of later entries, except those that change catalogs.
    public void ignoreFileOf(Tally tally) {
      ignored.set(tally.fileId);
    }

    public void ignoreNoFile() {
      ignored.clear();
    }

    private Entry entry() {
      long position = number();
      long time = number();
      int xid = (int) number();
      long flags = number();
      int count = (int) number();
      List<Tally> tallies = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        int id = (int) number();
        if (ignored.get(id) && (flags & CHANGES_CATALOGS) == 0) {
          skip(NUMBERS_IN_TALLY - 1);
          continue;
        }
        var tally = new Tally(id, files[id], 0);
        tally.inserted = number();
        tally.updated = number();
        tally.deleted = number();
        tally.truncations = number();
        tally.first = position - number();
        tally.last = tally.first + number();
        tallies.add(tally);
      }
      return new Entry(
          position,
          time,
          xid,
          (flags & HAS_SUBTRANSACTIONS) != 0,
          (flags & CHANGES_CATALOGS) != 0,
          tallies);
    }

    private void skip(int numbers) {
      for (int left = numbers; left > 0; left -= ~buffer[at++] >>> 31) {
        if (at == filled) {
          refill();
        }
      }
    }

    /// Takes a number of up to eight bytes at once, since a loop's end would be mispredicted.
    private long number() {
      long word = at + Long.BYTES <= filled ? Bytes.i64(buffer, at) : -1;
      long lastBytes = ~word & CONTINUATION_BITS;
      if (lastBytes == 0) {
        return numberByBytes();
      }
      at += Long.numberOfTrailingZeros(lastBytes) / Byte.SIZE + 1;
      return Long.compress(word & (lastBytes ^ (lastBytes - 1)), ~CONTINUATION_BITS);
    }

    private long numberByBytes() {
      long number = 0;
      for (int shift = 0; ; shift += 7) {
        if (at == filled) {
          refill();
        }
        byte next = buffer[at++];
        number |= (next & 0x7FL) << shift;
        if (next >= 0) {
          return number;
        }
      }
    }

    private void refill() {
      filled = log.read(offset, buffer);
      offset += filled;
      at = 0;
    }
  }
}
