package io.pagewise.server.session;

import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.recovery.HistoryPoint;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/// The point that is served to a session's transaction, and the others that it visits.
final class Viewpoint {
  private static final int MOST_HELD = 16;

  private final History history;

  /// Held so that binding, planning and running a query share what is loaded from them.
  private final LinkedHashMap<HistoryPoint, Snapshot> visited = new LinkedHashMap<>();

  private History.@Nullable Lease lease;
  private volatile Snapshot served;

  Viewpoint(History history) {
    this.history = history;
    this.lease = history.lease();
    this.served = history.latest();
  }

  Snapshot served() {
    return served;
  }

  /// Takes up the newest point, and returns whether it is another.
  boolean begin() {
    lease = lease != null ? lease : history.lease();
    Snapshot before = served;
    served = history.latest();
    return served != before;
  }

  Snapshot visit(HistoryPoint point) {
    Snapshot known = held(point);
    return known != null ? known : hold(point, served.at(point));
  }

  private synchronized @Nullable Snapshot held(HistoryPoint point) {
    return visited.get(point);
  }

  private synchronized Snapshot hold(HistoryPoint point, Snapshot snapshot) {
    visited.putLast(point, snapshot);
    if (visited.size() > MOST_HELD) {
      visited.pollFirstEntry();
    }
    return snapshot;
  }

  /// @param stillReading whether a cursor outlives the transaction
  synchronized void end(boolean stillReading) {
    visited.clear();
    if (lease != null && !stillReading) {
      lease.close();
      lease = null;
    }
  }
}
