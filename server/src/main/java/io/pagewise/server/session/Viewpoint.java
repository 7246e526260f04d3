package io.pagewise.server.session;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.History;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.recovery.HistoryPoint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/// The point that is served to a session's transaction, and the others that it visits.
final class Viewpoint {
  private static final int MOST_HELD = 16;

  private final History history;

  /// Held so that binding, planning and running a query share what is loaded from them.
  private final LinkedHashMap<HistoryPoint, Snapshot> visited = new LinkedHashMap<>();

  private final List<SharedSnapshots.Export> exports = new ArrayList<>();
  private final List<History.Lease> borrowed = new CopyOnWriteArrayList<>();
  private volatile History.@Nullable Lease lease;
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

  /// Lets other sessions take its point until the transaction ends, and returns the id for that.
  synchronized String offer(SharedSnapshots.Export export) {
    for (SharedSnapshots.Export earlier : exports) {
      if (earlier.served() == export.served() && earlier.asOf().equals(export.asOf())) {
        return earlier.id();
      }
    }
    exports.add(export);
    return export.id();
  }

  /// Serves another session a point that was offered, for the rest of its transaction.
  synchronized Optional<SharedSnapshots.Export> lend(String id, Viewpoint borrower) {
    Optional<SharedSnapshots.Export> export =
        exports.stream().filter(each -> each.id().equals(id)).findAny();
    if (export.isPresent()) {
      borrower.borrowed.add(requireNonNull(lease).copy());
      borrower.served = export.get().served();
    }
    return export;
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
    exports.clear();
    History.Lease own = lease;
    if (own != null && !stillReading) {
      own.close();
      lease = null;
      borrowed.forEach(History.Lease::close);
      borrowed.clear();
    }
  }
}
