package io.pagewise.pages.recovery;

import io.pagewise.pages.control.Checkpoint;
import io.pagewise.pages.overlay.WalIndex;
import io.pagewise.pages.wal.LogRecords;
import io.pagewise.pages.wal.WalRecord;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;

/// Finds the records that points name in one index. Safe for use by many threads.
final class NamedPoints {
  private final Checkpoint start;
  private final WalIndex index;
  private final ConcurrentMap<String, List<Long>> restorePoints = new ConcurrentHashMap<>();

  NamedPoints(Checkpoint start, WalIndex index) {
    this.start = start;
    this.index = index;
  }

  void add(WalRecord record) {
    String name = LogRecords.restorePoint(record);
    if (name != null) {
      restorePoints.computeIfAbsent(name, _ -> new CopyOnWriteArrayList<>()).add(record.start());
    }
  }

  /// Empty if no record up to a position is the one.
  Optional<HistoryPoint> find(HistoryPoint.Named point, long upTo) {
    return switch (point) {
      case HistoryPoint.BeforeCommit(long xid) -> {
        long commit =
            xid >>> 32 == 0 || start.widen((int) xid) == xid ? index.commitOf((int) xid, upTo) : 0;
        yield commit == 0 ? Optional.empty() : Optional.of(new HistoryPoint.BeforeRecord(commit));
      }
      case HistoryPoint.RestorePoint(String name) -> {
        List<Long> found =
            restorePoints.getOrDefault(name, List.of()).stream()
                .filter(position -> position <= upTo)
                .toList();
        if (found.size() > 1) {
          throw ReplayErrors.ambiguous(name, found);
        }
        yield found.stream().findFirst().map(HistoryPoint.Position::new);
      }
    };
  }
}
