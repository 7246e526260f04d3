package io.pagewise.pages.recovery;

import io.pagewise.pages.wal.WalReader;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import java.util.ArrayList;
import java.util.List;

/// The state of replay at intervals, so that finding a point reads only the WAL since the last
/// milestone before it. Safe for use by many threads.
final class Milestones {
  /// The bytes of WAL between two of them.
  private static final int SPACING = 1 << 20;

  private final List<ReplayState> states = new ArrayList<>();

  /// Only the thread that reads WAL uses it.
  private long last;

  /// A reader of changes asks for one point after another.
  private volatile ReplayState lastFound;

  Milestones(ReplayState start) {
    states.add(start);
    last = start.position();
    lastFound = start;
  }

  /// Keeps the clock's state, if it is far enough from the last.
  void offer(ReplayClock clock) {
    if (clock.position() > last + SPACING) {
      last = clock.position();
      synchronized (this) {
        states.add(clock.state());
      }
    }
  }

  long last() {
    return last;
  }

  /// Where replay to a point stops. Raises 55000 if that is after `newest`.
  ///
  /// @param bounded whether the user chose to stop at `newest`
  ReplayState find(HistoryPoint point, ReplayState newest, WalSegments wal, boolean bounded) {
    ReplayState from = before(point);
    ReplayState recent = lastFound;
    from = recent.position() > from.position() && !point.precedes(recent.moment()) ? recent : from;
    var search = new ReplayClock(from.position() > newest.position() ? newest : from);
    var reader = new WalReader(wal, search.position());
    for (WalRecord record = reader.next(); record != null; record = reader.next()) {
      if (point.stopsBefore(record)) {
        return lastFound = search.state();
      }
      if (record.start() > newest.position()) {
        break;
      }
      search.pass(record);
      if (point.stopsAfter(record)) {
        return lastFound = search.state();
      }
    }
    if (search.position() < newest.position()) {
      throw wal.lost(reader.end());
    }
    throw bounded
        ? ReplayErrors.pastTheBound(point, newest.moment())
        : ReplayErrors.pastTheEnd(point, newest.moment(), wal.nameAt(reader.end().position()));
  }

  /// The last that replay to a point gets to, or else the first.
  private synchronized ReplayState before(HistoryPoint point) {
    int low = 0;
    for (int high = states.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (point.precedes(states.get(middle).moment())) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    return states.get(low);
  }
}
