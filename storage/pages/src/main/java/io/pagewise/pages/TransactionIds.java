package io.pagewise.pages;

import io.pagewise.pages.control.PreparedTransaction;
import io.pagewise.pages.heap.TransactionLog;
import io.pagewise.pages.page.PageSource;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.Optional;

/// The ids that had been given out at one point, and what became of their transactions. One that
/// was open there has been rolled back, unless it was prepared.
public final class TransactionIds {
  private static final int FIRST_NORMAL = 3;

  private final ReplayedBackup backup;
  private final PageSource.Horizon horizon;
  private final TransactionLog log;

  TransactionIds(ReplayedBackup backup, PageSource.Horizon horizon, TransactionLog log) {
    this.backup = backup;
    this.horizon = horizon;
    this.log = log;
  }

  /// With its epoch.
  public long next() {
    return widen(horizon.nextXid());
  }

  public long widen(int xid) {
    return backup.control().checkpoint().widen(xid);
  }

  public int age(int xid) {
    return Integer.compareUnsigned(xid, FIRST_NORMAL) < 0
        ? Integer.MAX_VALUE
        : horizon.nextXid() - xid;
  }

  public int multixactAge(int multixact) {
    return multixact == 0 ? Integer.MAX_VALUE : horizon.nextMultixact() - multixact;
  }

  /// As `pg_xact_status` words it. Empty for an id that is too old to know.
  public Optional<String> status(long xid) {
    if (Long.compareUnsigned(xid, next()) >= 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE,
          "transaction ID " + Long.toUnsignedString(xid) + " is in the future");
    }
    int own = (int) xid;
    boolean special = Integer.compareUnsigned(own, FIRST_NORMAL) < 0;
    if (own == 0 || (!special && xid < widen((int) backup.controlNumber("oldest_xid")))) {
      return Optional.empty();
    }
    if (log.committed(own)) {
      return Optional.of("committed");
    }
    boolean open =
        prepared().stream()
            .anyMatch(each -> each.xid() == own || each.subtransactions().contains(own));
    return Optional.of(open ? "in progress" : "aborted");
  }

  public List<PreparedTransaction> prepared() {
    if (backup.recovery().isPresent() && backup.controlNumber("max_prepared_transactions") > 0) {
      throw PagewiseException.unsupported("listing prepared transactions after a replay of WAL")
          .withHint("Their changes are not visible until they commit.");
    }
    return backup.prepared();
  }
}
