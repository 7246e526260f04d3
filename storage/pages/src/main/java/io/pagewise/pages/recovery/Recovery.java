package io.pagewise.pages.recovery;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.control.Checkpoint;
import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.overlay.WalIndex;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.stored.StoredPages;
import io.pagewise.pages.wal.GrowingWal;
import io.pagewise.pages.wal.LogRecords;
import io.pagewise.pages.wal.WalEnd;
import io.pagewise.pages.wal.WalFiles;
import io.pagewise.pages.wal.WalFormat;
import io.pagewise.pages.wal.WalReader;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.pages.wal.WalSegments;
import io.pagewise.source.archive.WalArchive;
import io.pagewise.source.file.Progress;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.source.file.Turns;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.memory.Pin;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Reads WAL into a [WalIndex], and finds the consistent states in it. Safe for use by many
/// threads.
public final class Recovery implements AutoCloseable {
  private static final String TASK = "Reading WAL";

  private final StartingPoint start;
  private final boolean archived;
  private final HistoryPoint bound;
  private final ReplayState origin;
  private final WalIndex index;
  private final Milestones milestones;
  private final Checkpoint checkpoint;
  private final NamedPoints names;
  private final GrowingWal wal;
  private volatile @Nullable Range range;

  /// A query that waits for it can be cancelled, unlike one that waits for a monitor.
  private final Turns reading = new Turns();

  // Only the thread that reads WAL uses these.
  private final ReplayClock clock;
  private final Consistency consistency;

  /// What can be reached.
  ///
  /// @param newest the last record in the index
  /// @param lastAtHand the last record of the WAL, which is later if there is a bound
  private record Range(Moment earliest, ReplayState newest, Moment lastAtHand) {}

  /// What replay reads from.
  public record Source(
      SourceFiles files, ControlFile control, StoredPages stored, TemporaryFiles temporary) {
    WalFiles wal(WalArchive archive, StartingPoint start, Request request) {
      var places =
          new WalFiles.Places(
              files, archive, WalFormat.of(control), start.redo(), request.timeline);
      return new WalFiles(places, request.mode == ReplayMode.FOLLOWING).requireSameCluster();
    }

    WalFiles ownWal(@Nullable Integer followed) {
      return new WalFiles(new WalFiles.Places(files, null, WalFormat.of(control), 0, followed));
    }
  }

  /// @param bound no later point can be reached
  /// @param timeline the one to follow, or null for the newest
  public record Request(
      HistoryPoint bound, @Nullable Integer timeline, ReplayMode mode, Progress progress) {}

  private Recovery(
      Source source, StartingPoint start, @Nullable WalArchive archive, Request request) {
    this.start = start;
    this.archived = archive != null;
    this.bound = request.bound;
    this.wal =
        new GrowingWal(
            follow(
                archive == null
                    ? source.ownWal(request.timeline)
                    : source.wal(archive, start, request),
                start));
    this.checkpoint = readCheckpoint(wal(), start);
    this.origin =
        new ReplayState(
            new Moment(checkpoint.redo(), checkpoint.time()),
            checkpoint.redo(),
            new PageSource.Horizon(
                checkpoint.nextXid(), checkpoint.nextMultixact(), checkpoint.nextMember()));
    this.index =
        new WalIndex(
            source.stored, wal, source.temporary, request.mode.memory, checkpoint.nextXid());
    this.names = new NamedPoints(checkpoint, index);
    this.milestones = new Milestones(origin);
    this.clock = new ReplayClock(origin);
    this.consistency = new Consistency(start, archived, source.control.minimalWal(), clock);
  }

  /// Replays a source, unless it was shut down cleanly and nothing more is asked for.
  public static Optional<Recovery> run(
      Source source, @Nullable WalArchive archive, Request request) {
    StartingPoint start = StartingPoint.of(source.files, source.control);
    boolean goesFurther =
        archive != null
            || request.timeline != null
            || !(request.bound instanceof HistoryPoint.Latest);
    if (start.kind() == SourceKind.SHUT_DOWN && !goesFurther) {
      return Optional.empty();
    }
    if (start.kind() == SourceKind.CRASH_IMAGE && goesFurther) {
      start = start.reaching(findEnd(follow(source.ownWal(null), start), start));
    }
    var recovery = new Recovery(source, start, archive, request);
    try {
      if (request.mode == ReplayMode.WHOLE) {
        recovery.replay(request.progress);
      } else {
        recovery.becomeConsistent();
      }
    } catch (RuntimeException e) {
      recovery.close();
      throw e;
    }
    return Optional.of(recovery);
  }

  /// Takes in the WAL that has reached the archive since, and returns whether there was any. What
  /// comes before a gap or a bad record is kept, though an error is raised.
  public boolean catchUp(Progress progress) {
    return archived
        && !isBounded()
        && reading.take(
            () -> {
              long before = clock.position();
              wal.refreshAfter(before)
                  .ifPresent(
                      reader -> {
                        extend(reader, bound, progress);
                        wal.markRead();
                      });
              return clock.position() > before;
            });
  }

  /// Reads on as far as a point, in the files that were listed. It keeps what it read, as
  /// [#catchUp] does.
  public void readUpTo(HistoryPoint point, Progress progress) {
    Moment newest = newest().moment();
    if (!point.precedes(newest) && !point.equals(new HistoryPoint.Position(newest.position()))) {
      var _ =
          reading.take(
              () -> {
                extend(GrowingWal.readerAfter(wal(), clock.position()), point, progress);
                return true;
              });
    }
  }

  /// Runs `change` if another replay has come at least as far, so that time never goes back for
  /// whoever changes to that. Returns whether it did.
  public boolean handOverTo(Recovery next, Runnable change) {
    return reading.take(
        () -> {
          if (next.newest().position() < clock.position()) {
            var _ = next.catchUp(Progress.NONE);
          }
          boolean reaches = next.newest().position() >= clock.position();
          if (reaches) {
            change.run();
          }
          return reaches;
        });
  }

  private void extend(WalReader reader, HistoryPoint limit, Progress progress) {
    try (Pin _ = index.hold()) {
      if (!readIntoIndex(reader, limit, progress)) {
        WalEnd.require(wal(), reader.end(), clock.position());
      }
    } finally {
      ReplayState newest = clock.state();
      range = new Range(earliest(), newest, newest.moment());
    }
  }

  public Moment earliest() {
    return range().earliest;
  }

  /// The last record in the index.
  public ReplayState newest() {
    return range().newest;
  }

  /// The point that a name stands for, if its record is in the index by a position.
  public Optional<HistoryPoint> lookUp(HistoryPoint.Named point, long upTo) {
    return names.find(point, upTo);
  }

  /// Whether the WAL before this replay could hold the record.
  public boolean mayLieEarlier(HistoryPoint.Named point) {
    return !(point instanceof HistoryPoint.BeforeCommit(long xid))
        || (index.journal().beganEarlier((int) xid) && xid < checkpoint.fullNextXid());
  }

  /// Where replay to a point stops. Raises an error unless that is a consistent state in the index.
  public ReplayState find(HistoryPoint point) {
    Range known = range();
    if (point instanceof HistoryPoint.Latest) {
      return known.newest;
    }
    ReplayState found =
        point.precedes(origin.moment())
            ? null
            : milestones.find(point, known.newest, wal(), isBounded());
    if (found == null || found.position() < known.earliest.position()) {
      throw ReplayErrors.tooEarly(point, known.earliest);
    }
    return found;
  }

  public PageSource pages(ReplayState state) {
    return index.at(state.position(), state.end(), state.horizon());
  }

  /// Places a moment in what can now be reached.
  public Recovered locate(Moment moment) {
    Range known = range();
    return new Recovered(
        start.kind(),
        wal().timelines().at(moment.position()),
        moment,
        known.earliest,
        known.lastAtHand);
  }

  /// The WAL that was followed.
  public WalSegments wal() {
    return wal.get();
  }

  public WalIndex index() {
    return index;
  }

  /// The one at which replay began.
  public Checkpoint checkpoint() {
    return checkpoint;
  }

  private Range range() {
    return requireNonNull(range);
  }

  private boolean isBounded() {
    return !(bound instanceof HistoryPoint.Latest);
  }

  private static WalSegments follow(WalFiles files, StartingPoint start) {
    return files.follow(start.timeline(), Math.max(start.checkpoint() + 1, start.minimumEnd()));
  }

  private static Checkpoint readCheckpoint(WalSegments wal, StartingPoint start) {
    var reader = new WalReader(wal, start.checkpoint());
    WalRecord record = reader.next();
    if (record == null) {
      throw ReplayErrors.endsTooEarly(wal, reader.end());
    }
    if (!LogRecords.isCheckpoint(record)) {
      throw record.malformed();
    }
    return LogRecords.checkpoint(record);
  }

  private static long findEnd(WalSegments wal, StartingPoint start) {
    var reader = new WalReader(wal, readCheckpoint(wal, start).redo());
    long end = 0;
    for (WalRecord record = reader.next(); record != null; record = reader.next()) {
      end = record.end();
    }
    return end;
  }

  private void becomeConsistent() {
    Moment earliest = readUntilConsistent(new WalReader(wal(), origin.position()), this::add);
    range = new Range(earliest, clock.state(), earliest);
  }

  private Moment readUntilConsistent(WalReader reader, Consumer<WalRecord> taker) {
    while (consistency.reachedAt() == null) {
      WalRecord record = reader.next();
      if (record == null) {
        throw endsTooEarly(reader);
      }
      taker.accept(record);
      Stoppable.check();
    }
    return requireNonNull(consistency.reachedAt());
  }

  private void replay(Progress progress) {
    var reader = new WalReader(wal(), origin.position());
    boolean stopped = bound.precedes(origin.moment()) || readIntoIndex(reader, bound, progress);
    Moment earliest = consistency.reachedAt();
    if (earliest == null) {
      throw stopped
          ? ReplayErrors.tooEarly(bound, readUntilConsistent(reader, consistency::pass))
          : endsTooEarly(reader);
    }
    ReplayState newest = clock.state();
    if (!stopped) {
      WalEnd.require(wal(), reader.end(), clock.position());
      if (isBounded()) {
        throw ReplayErrors.pastTheEnd(
            bound, newest.moment(), wal().nameAt(reader.end().position()));
      }
    }
    // Without an archive, a crash image has only the one consistent point.
    if (start.kind() == SourceKind.CRASH_IMAGE && !archived) {
      earliest = newest.moment();
    }
    range = new Range(earliest, newest, stopped ? skimToEnd(reader, newest) : newest.moment());
  }

  /// Returns whether the limit was reached.
  private boolean readIntoIndex(WalReader reader, HistoryPoint limit, Progress progress) {
    long first = clock.position();
    long total = wal().lastSegmentFrom(first) + wal().segmentSize() - first;
    long before = milestones.last();
    try {
      return reader.readWhile(
          record -> {
            if (limit.stopsBefore(record)) {
              reader.seek(record.start());
              return false;
            }
            add(record);
            if (limit.stopsAfter(record)) {
              return false;
            }
            if (milestones.last() == record.start() && record.start() != before) {
              Stoppable.check();
              progress.update(TASK, Math.min(record.start() - first, total - 1), total);
            }
            return true;
          });
    } finally {
      if (milestones.last() != before) {
        progress.update(TASK, total, total);
      }
    }
  }

  private void add(WalRecord record) {
    try {
      consistency.refuseMinimalWal(record);
      index.add(record);
      names.add(record);
      consistency.pass(record);
      milestones.offer(clock);
    } catch (IndexOutOfBoundsException _) {
      throw record.malformed();
    }
  }

  private PagewiseException endsTooEarly(WalReader exhausted) {
    return start.exclusive()
        ? ReplayErrors.unfinishedBackup(wal(), exhausted.end())
        : ReplayErrors.endsTooEarly(wal(), exhausted.end());
  }

  /// Finds the last point that could be reached, reading only the end of a long archive.
  private Moment skimToEnd(WalReader reader, ReplayState from) {
    var skim = new ReplayClock(from);
    long nearEnd = wal().lastSegmentFrom(from.position()) - 2L * wal().segmentSize();
    try {
      if (nearEnd > from.position()) {
        reader.seekFromPage(nearEnd);
      }
      for (WalRecord record = reader.next(); record != null; record = reader.next()) {
        skim.pass(record);
      }
    } catch (PagewiseException _) {
      // Damage after the bound only shortens the range.
    }
    return skim.state().moment();
  }

  @Override
  public void close() {
    index.close();
  }
}
