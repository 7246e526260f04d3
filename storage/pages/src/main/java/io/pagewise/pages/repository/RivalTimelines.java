package io.pagewise.pages.repository;

import io.pagewise.pages.recovery.HistoryPoint;
import io.pagewise.pages.recovery.Moment;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.types.error.PagewiseException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/// Finds other timelines that have writes at the point that was asked for. After a restore, people
/// come to look for the writes that it discarded.
public final class RivalTimelines {
  private RivalTimelines() {}

  /// A warning for each.
  ///
  /// @param wal the line that was followed
  /// @param reached where replay to the point stopped on it
  public static List<String> warnings(WalSegments wal, HistoryPoint point, Moment reached) {
    List<String> warnings = new ArrayList<>();
    int ours = wal.timelines().at(reached.position());
    wal.files()
        .archived()
        .forEach(
            (timeline, numbers) -> {
              try {
                rivalEnd(wal, timeline, numbers, point, reached)
                    .ifPresent(
                        end ->
                            warnings.add(
                                "this is timeline %d, but timeline %d has other writes %s, up to %s; to see those, add --timeline %d"
                                    .formatted(
                                        ours,
                                        timeline,
                                        point instanceof HistoryPoint.Latest
                                            ? "that are later"
                                            : "by that point",
                                        end,
                                        timeline)));
              } catch (PagewiseException e) {
                warnings.add(
                    "timeline %d may have other writes by that point, to be seen with --timeline %d: %s"
                        .formatted(timeline, timeline, e.message()));
              }
            });
    return warnings;
  }

  private static Optional<Moment> rivalEnd(
      WalSegments wal,
      int timeline,
      NavigableSet<Long> numbers,
      HistoryPoint point,
      Moment reached) {
    long position = reached.position();
    if (wal.timelines().at(position) == timeline) {
      return Optional.empty();
    }
    WalSegments other = wal.files().line(timeline);
    boolean onSharedHistory = other.timelines().at(position) == wal.timelines().at(position);
    long ownStart =
        Math.max(
            numbers.first() * wal.segmentSize(),
            wal.timelines().leftAt(timeline).orElse(other.timelines().lastStart()));
    if (timeline == wal.timelines().last()
        || (onSharedHistory && wal.timelines().includes(timeline))
        || ownStart / wal.segmentSize() > numbers.last()) {
      return Optional.empty();
    }
    WalSpan.End end = WalSpan.end(other, ownStart, numbers.last()).orElse(null);
    Instant lastTime = end == null ? null : end.time();
    if (end == null || lastTime == null) {
      return Optional.empty();
    }
    boolean covers =
        switch (point) {
          case HistoryPoint.Position(long lsn) -> ownStart <= lsn && lsn <= end.position();
          case HistoryPoint.Time(Instant time) ->
              lastTime.isAfter(reached.time())
                  && !WalSpan.firstTime(other, ownStart).orElse(reached.time()).isAfter(time);
          default -> lastTime.isAfter(reached.time());
        };
    return covers ? Optional.of(new Moment(end.position(), lastTime)) : Optional.empty();
  }
}
