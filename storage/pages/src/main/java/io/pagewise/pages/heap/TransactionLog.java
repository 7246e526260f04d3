package io.pagewise.pages.heap;

import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.page.StatusLog;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Bytes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What became of each transaction and multixact. Missing data raises [DamagedPageException].
public final class TransactionLog {
  private static final int FIRST_NORMAL_XID = 3;

  /// Lock modes from this one up changed the row.
  private static final int FIRST_UPDATE_MODE = 4;

  private static final int CACHED_PAGES = 1024;

  @SuppressWarnings("ArrayRecordComponent")
  private record Cached(StatusLog log, int number, byte[] bytes) {}

  private final PageSource source;
  private final PageSource.Horizon horizon;
  private final @Nullable Cached[] cache = new Cached[CACHED_PAGES];

  private final Set<Integer> own;

  public TransactionLog(PageSource source) {
    this(source, Set.of());
  }

  /// @param own open transactions that count as committed, as they do to themselves
  public TransactionLog(PageSource source, Set<Integer> own) {
    this.own = own;
    this.source = source;
    this.horizon = source.horizon();
  }

  /// Whether an id had not been given out yet. Ids wrap around, so half of them are in the future.
  boolean isFuture(int xid) {
    return xid - horizon.nextXid() >= 0 && !isSpecial(xid);
  }

  public boolean committed(int xid) {
    if (isSpecial(xid)) {
      return xid != 0;
    }
    if (isFuture(xid)) {
      return false;
    }
    int at = Integer.remainderUnsigned(xid, StatusLog.TRANSACTIONS_PER_PAGE) / 4;
    byte[] page =
        page(
            StatusLog.TRANSACTIONS,
            Integer.divideUnsigned(xid, StatusLog.TRANSACTIONS_PER_PAGE),
            at,
            xid);
    return (page[at] >> ((xid & 3) * 2) & 3) == StatusLog.COMMITTED
        || (!own.isEmpty() && own.contains(xid));
  }

  /// The member of a multixact that updated or deleted the row, or 0 if all only locked it.
  int updater(int multixact) {
    if (multixact == 0 || multixact - horizon.nextMultixact() >= 0) {
      throw new DamagedPageException(
          "multixact " + Integer.toUnsignedString(multixact) + " was never created");
    }
    int first = firstMember(multixact);
    int next = multixact + 1;
    // Numbering skips 0 when it wraps around.
    boolean newest = next == horizon.nextMultixact() || (next == 0 && horizon.nextMultixact() == 1);
    int end = newest ? horizon.nextMember() : firstMember(next == 0 ? 1 : next);
    if (first == 0 || (end == 0 && !newest) || end - first <= 0) {
      throw new DamagedPageException(
          "\"pg_multixact/offsets\" has no valid entry for multixact "
              + Integer.toUnsignedString(multixact));
    }
    for (int member = first; member != end; member++) {

      int at = StatusLog.memberXidOffset(member);
      byte[] page =
          page(
              StatusLog.MULTIXACT_MEMBERS,
              Integer.divideUnsigned(member, StatusLog.MEMBERS_PER_PAGE),
              at + 3,
              multixact);
      if (page[StatusLog.memberModeOffset(member)] >= FIRST_UPDATE_MODE) {
        return Bytes.i32(page, at);
      }
    }
    return 0;
  }

  private int firstMember(int multixact) {
    int at = Integer.remainderUnsigned(multixact, StatusLog.OFFSETS_PER_PAGE) * 4;
    return Bytes.i32(
        page(
            StatusLog.MULTIXACT_OFFSETS,
            Integer.divideUnsigned(multixact, StatusLog.OFFSETS_PER_PAGE),
            at + 3,
            multixact),
        at);
  }

  /// Ids 1 and 2 stand for bootstrap and frozen rows, and 0 for none.
  private static boolean isSpecial(int xid) {
    return xid >= 0 && xid < FIRST_NORMAL_XID;
  }

  @SuppressWarnings("EnumOrdinal")
  private byte[] page(StatusLog log, int number, int lastByteNeeded, int id) {
    int slot = (number + log.ordinal() * (CACHED_PAGES / 3)) & (CACHED_PAGES - 1);
    Cached cached = cache[slot];
    if (cached == null || cached.number != number || cached.log != log) {
      cached = new Cached(log, number, source.statusPage(log, number));
      cache[slot] = cached;
    }
    if (lastByteNeeded >= cached.bytes.length) {
      throw new DamagedPageException(
          "the status of %s %s is unknown, because file \"%s\" is missing or truncated"
              .formatted(
                  log == StatusLog.TRANSACTIONS ? "transaction" : "multixact",
                  Integer.toUnsignedString(id),
                  log.path(number)));
    }
    return cached.bytes;
  }
}
