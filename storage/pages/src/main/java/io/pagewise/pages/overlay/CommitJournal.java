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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The committed transactions in order, each with a [Tally] for every file whose rows it changed.
/// One thread adds records while any may read. An entry is a series of 64-bit words:
///
///     position    time    xid, with the flags from bit 32 and the count of tallies from bit 34
///
/// and then each tally. One with small numbers is a negative word, with these bits from the lowest:
///
///     13 file id   4 inserted   4 updated   4 deleted   22 position - first   16 last - first
///
/// Any other is seven words: file id, inserted, updated, deleted, truncations, first and last.
public final class CommitJournal {
  private static final long HAS_SUBTRANSACTIONS = 1L << 32;
  private static final long CHANGES_CATALOGS = 1L << 33;
  private static final int COUNT_SHIFT = 34;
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

  void addRows(WalRecord record, HeapRecord heap) {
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
    int most = (3 + 7 * tallies.size()) * Long.BYTES;
    entry = entry.length < most ? new byte[most] : entry;
    length = 0;
    put(record.start());
    put(TransactionEnd.timestamp(record));
    put(
        Integer.toUnsignedLong(end.xid())
            | (end.xids().size() > 1 ? HAS_SUBTRANSACTIONS : 0)
            | (end.changesCatalogs() ? CHANGES_CATALOGS : 0)
            | (long) tallies.size() << COUNT_SHIFT);
    for (Tally tally : tallies) {
      put(tally, record.start());
    }
    if (log.size() >= nextMark) {
      marks.add(record.start(), log.size());
      nextMark = log.size() + ByteLog.BLOCK_SIZE / 16;
    }
    log.append(entry, length);
  }

  private void put(Tally tally, long position) {
    long age = position - tally.first;
    long span = tally.last - tally.first;
    long counts = tally.inserted | tally.updated | tally.deleted;
    if ((tally.fileId >> 13 | counts >> 4 | tally.truncations | age >> 22 | span >> 16) == 0) {
      put(
          Long.MIN_VALUE
              | tally.fileId
              | tally.inserted << 13
              | tally.updated << 17
              | tally.deleted << 21
              | age << 25
              | span << 47);
      return;
    }
    put(tally.fileId);
    put(tally.inserted);
    put(tally.updated);
    put(tally.deleted);
    put(tally.truncations);
    put(tally.first);
    put(tally.last);
  }

  private void put(long word) {
    Bytes.put64(entry, length, word);
    length += Long.BYTES;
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

    private Entry entry() {
      long position = word();
      long time = word();
      long head = word();
      int count = (int) (head >>> COUNT_SHIFT);
      List<Tally> tallies = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        long first = word();
        tallies.add(first < 0 ? smallTally(first, position) : tally((int) first));
      }
      return new Entry(
          position,
          time,
          (int) head,
          (head & HAS_SUBTRANSACTIONS) != 0,
          (head & CHANGES_CATALOGS) != 0,
          tallies);
    }

    private Tally smallTally(long bits, long position) {
      int id = (int) bits & 0x1FFF;
      var tally = new Tally(id, files[id], position - (bits >> 25 & 0x3F_FFFF));
      tally.inserted = bits >> 13 & 0xF;
      tally.updated = bits >> 17 & 0xF;
      tally.deleted = bits >> 21 & 0xF;
      tally.last = tally.first + (bits >> 47 & 0xFFFF);
      return tally;
    }

    private Tally tally(int id) {
      var tally = new Tally(id, files[id], 0);
      tally.inserted = word();
      tally.updated = word();
      tally.deleted = word();
      tally.truncations = word();
      tally.first = word();
      tally.last = word();
      return tally;
    }

    private long word() {
      if (at == filled) {
        filled = log.read(offset, buffer);
        offset += filled;
        at = 0;
      }
      at += Long.BYTES;
      return Bytes.i64(buffer, at - Long.BYTES);
    }
  }
}
