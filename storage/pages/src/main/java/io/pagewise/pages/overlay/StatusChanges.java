package io.pagewise.pages.overlay;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.page.StatusLog;
import io.pagewise.pages.wal.NewMultixact;
import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.memory.Bytes;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What WAL did to the transaction and multixact logs. One thread adds to it while any may look at
/// earlier positions.
///
/// Each page has a list of writes, from which it is put together when it is asked for. A write is
/// [#ZEROES], or packs the entry's number in the page (16 bits), a status or lock mode (8 bits),
/// and a member's number or xid (32 bits).
final class StatusChanges {
  private static final int ZERO_PAGE = 0x00;
  private static final int ZERO_MEMBER_PAGE = 0x10;
  private static final int TRUNCATE = 0x10;
  private static final int TRUNCATE_MULTIXACTS = 0x30;

  private static final long ZEROES = -1;
  private static final int ENTRY_SHIFT = 40;
  private static final int STATUS_SHIFT = 32;

  private final PageSource stored;
  private final SpillArea area;
  private final Map<StatusLog, Map<Integer, EventList>> pages = new EnumMap<>(StatusLog.class);

  StatusChanges(PageSource stored, SpillArea area) {
    this.stored = stored;
    this.area = area;
    for (StatusLog log : StatusLog.values()) {
      pages.put(log, new ConcurrentHashMap<>());
    }
  }

  /// A page as it was after the record at a position.
  byte[] page(StatusLog log, int number, long position) {
    EventList writes = changed(log).get(number);
    if (writes == null) {
      return stored.statusPage(log, number);
    }
    long end = writes.countUpTo(position);
    long first = end;
    while (first > 0 && writes.value(first - 1) != ZEROES) {
      first--;
    }
    byte[] page = first > 0 ? new byte[Page.SIZE] : stored.statusPage(log, number);
    // A missing page stays missing. Taken for zeros, it would say that old rows never committed.
    for (long i = first; i < end && page.length == Page.SIZE; i++) {
      apply(log, writes.value(i), page);
    }
    return page;
  }

  private static void apply(StatusLog log, long write, byte[] page) {
    int entry = (int) (write >> ENTRY_SHIFT);
    int status = (int) (write >> STATUS_SHIFT) & 0xFF;
    switch (log) {
      case TRANSACTIONS -> {
        int shift = entry % 4 * 2;
        page[entry / 4] = (byte) ((page[entry / 4] & ~(3 << shift)) | status << shift);
      }
      case MULTIXACT_OFFSETS -> Bytes.put32(page, 4 * entry, (int) write);
      case MULTIXACT_MEMBERS -> {
        Bytes.put32(page, StatusLog.memberXidOffset(entry), (int) write);
        page[StatusLog.memberModeOffset(entry)] = (byte) status;
      }
    }
  }

  void end(long position, TransactionEnd end) {
    int status = end.committed() ? StatusLog.COMMITTED : StatusLog.ABORTED;
    for (int xid : end.xids()) {
      write(position, StatusLog.TRANSACTIONS, xid, status, 0);
    }
  }

  /// The position of the record that committed a transaction, up to a position, or 0.
  long commitOf(int xid, long position) {
    EventList writes =
        changed(StatusLog.TRANSACTIONS)
            .get(Integer.divideUnsigned(xid, StatusLog.TRANSACTIONS_PER_PAGE));
    long wanted =
        pack(
            Integer.remainderUnsigned(xid, StatusLog.TRANSACTIONS_PER_PAGE),
            StatusLog.COMMITTED,
            0);
    if (writes != null) {
      for (long i = writes.countUpTo(position) - 1; i >= 0; i--) {
        if (writes.value(i) == wanted) {
          return writes.position(i);
        }
      }
    }
    return 0;
  }

  /// Truncation removes only entries that no row needs.
  void applyTransactionStatus(WalRecord record) {
    switch (record.operation()) {
      case ZERO_PAGE -> zero(record, StatusLog.TRANSACTIONS);
      case TRUNCATE -> {}
      default -> throw record.unknown();
    }
  }

  void applyMultixact(WalRecord record) {
    switch (record.operation()) {
      case ZERO_PAGE -> zero(record, StatusLog.MULTIXACT_OFFSETS);
      case ZERO_MEMBER_PAGE -> zero(record, StatusLog.MULTIXACT_MEMBERS);
      case NewMultixact.OPERATION -> create(record.start(), new NewMultixact(record));
      case TRUNCATE_MULTIXACTS -> {}
      default -> throw record.unknown();
    }
  }

  private void create(long position, NewMultixact created) {
    int id = created.id();
    int member = created.firstMember();
    write(position, StatusLog.MULTIXACT_OFFSETS, id, 0, member);
    for (int i = 0; i < created.members(); i++, member++) {
      write(position, StatusLog.MULTIXACT_MEMBERS, member, created.lockMode(i), created.xid(i));
    }
    // The next one's start is this one's end, and its own record may never come. Both skip 0.
    write(
        position, StatusLog.MULTIXACT_OFFSETS, id == -1 ? 1 : id + 1, 0, member == 0 ? 1 : member);
  }

  /// Page numbers are 64 bits wide from version 17, and their low half comes first.
  private void zero(WalRecord record, StatusLog log) {
    writes(log, record.i32(0)).add(record.start(), ZEROES);
  }

  private void write(long position, StatusLog log, int id, int status, int value) {
    int perPage =
        switch (log) {
          case TRANSACTIONS -> StatusLog.TRANSACTIONS_PER_PAGE;
          case MULTIXACT_OFFSETS -> StatusLog.OFFSETS_PER_PAGE;
          case MULTIXACT_MEMBERS -> StatusLog.MEMBERS_PER_PAGE;
        };
    writes(log, Integer.divideUnsigned(id, perPage))
        .add(position, pack(Integer.remainderUnsigned(id, perPage), status, value));
  }

  private static long pack(int entry, int status, int value) {
    return (long) entry << ENTRY_SHIFT
        | (status & 0xFFL) << STATUS_SHIFT
        | Integer.toUnsignedLong(value);
  }

  private EventList writes(StatusLog log, int page) {
    EventList writes = changed(log).get(page);
    if (writes == null) {
      writes = new EventList(area);
      changed(log).put(page, writes);
    }
    return writes;
  }

  private Map<Integer, EventList> changed(StatusLog log) {
    return requireNonNull(pages.get(log));
  }
}
