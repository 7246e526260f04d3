package io.pagewise.types.value;

import java.util.List;

/// A `pg_snapshot` or `txid_snapshot`: the transactions before `xmax` had ended, but for `running`.
public record XidSnapshot(long xmin, long xmax, List<Long> running) {
  public boolean sees(long xid) {
    return Long.compareUnsigned(xid, xmax) < 0 && !running.contains(xid);
  }
}
