package io.pagewise.pages.wal;

import io.pagewise.pages.control.ServerVersion;
import io.pagewise.source.archive.WalFile;
import io.pagewise.source.file.StoredFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;

/// The WAL along one line of timelines, as numbered segments. Safe for use by many threads.
public final class WalSegments {
  private static final int MOST_AHEAD = 8;

  /// @param end where its WAL stops being ours, if it belongs to a timeline that was left
  record Segment(SegmentCopy best, List<SegmentCopy> copies, long end) {}

  /// How far a copy can be read by itself.
  ///
  /// @param recordsEnd the position after its last whole record
  record Reach(long recordsEnd, WalReader.End stop) {}

  private final WalFiles files;
  private final WalFormat format;
  private final Timelines timelines;
  private final ConcurrentMap<Long, Optional<Segment>> opened = new ConcurrentHashMap<>();
  private volatile boolean costly;

  WalSegments(WalFiles files, WalFormat format, Timelines timelines) {
    this.files = files;
    this.format = format;
    this.timelines = timelines;
  }

  public ServerVersion version() {
    return format.version();
  }

  public int segmentSize() {
    return format.segmentSize();
  }

  public Timelines timelines() {
    return timelines;
  }

  public WalFiles files() {
    return files;
  }

  /// The same line of timelines, with other files from a segment on.
  WalSegments with(List<WalFile> listed, long firstSegment) {
    var later = new WalSegments(files.with(listed, firstSegment), format, timelines);
    opened.forEach(
        (number, segment) -> {
          if (number < firstSegment) {
            later.opened.put(number, segment);
          }
        });
    later.costly = costly;
    return later;
  }

  /// The name of the segment that holds a position.
  public String nameAt(long position) {
    return format.segmentName(timelineOf(position / segmentSize()), position / segmentSize());
  }

  /// The error for WAL that should have gone on where a reader stopped.
  public PagewiseException broken(String problem, WalReader.End end) {
    return new PagewiseException(
        end.missing() ? SqlState.UNDEFINED_FILE : SqlState.DATA_CORRUPTED,
        problem + ": in segment " + nameAt(end.position()) + ", " + end.cause());
  }

  /// The error for WAL that was read before, and cannot be now.
  public PagewiseException lost(WalReader.End end) {
    return broken("WAL that was replayed is no longer there", end)
        .withHint("Put that segment back in the archive as it was.");
  }

  /// The start of the last segment that follows a position without a gap, judged cheaply.
  public long lastSegmentFrom(long position) {
    long number = position / segmentSize();
    while (seemsWritten(number + 1)) {
      number++;
    }
    return number * segmentSize();
  }

  private boolean seemsWritten(long number) {
    return files.of(timelineOf(number), number).stream()
        .map(WalFiles.Entry::file)
        .anyMatch(
            file ->
                file.inPlace()
                    .map(plain -> state(plain, number * segmentSize()) == WalPage.State.WRITTEN)
                    .orElse(true));
  }

  /// The segments of the line that have a file.
  public NavigableSet<Long> numbers() {
    return files.from(0).stream()
        .filter(entry -> entry.readable() && entry.timeline() == timelineOf(entry.number()))
        .map(WalFiles.Entry::number)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /// Whether the WAL does not fit in the cache, so that it should be read in order.
  public boolean isCostlyToRevisit() {
    return costly;
  }

  /// What a segment's file has for the page at a position.
  WalPage.State state(StoredFile file, long page) {
    long offset = page % segmentSize();
    return offset + WalPage.SIZE > file.length()
        ? WalPage.State.UNUSED
        : WalPage.state(file.read(offset, WalPage.SHORT_HEADER), page, version(), timelines);
  }

  Optional<Segment> segment(long number) {
    Optional<Segment> segment = opened.computeIfAbsent(number, this::open);
    if (segment.isPresent() && segment.get().best.file().isCostlyToRevisit()) {
      costly = true;
    }
    return segment;
  }

  /// The further a reader has come, the further it is likely to go.
  private void prefetchFrom(long number) {
    for (int ahead = 0;
        ahead <= MOST_AHEAD && (ahead < 3 || opened.containsKey(number + 2 - ahead));
        ahead++) {
      for (WalFiles.Entry entry : files.of(timelineOf(number + ahead), number + ahead)) {
        if (entry.origin() == SegmentCopy.Origin.FINISHED) {
          entry.file().prefetch(segmentSize(), ahead);
        }
      }
    }
  }

  /// A new timeline's first segment repeats its parent's up to the switch, so it is preferred.
  private Optional<Segment> open(long number) {
    prefetchFrom(number);
    long start = number * segmentSize();
    long end = start + segmentSize();
    for (Timelines.Branch branch : timelines.branches().reversed()) {
      if (branch.start() >= end) {
        continue;
      }
      List<SegmentCopy> copies =
          files.of(branch.timeline(), number).stream().map(files::open).toList();
      if (!copies.isEmpty()) {
        return Optional.of(new Segment(best(copies, number, end), copies, end));
      }
      end = branch.start();
      if (end <= start) {
        break;
      }
    }
    return Optional.empty();
  }

  /// The copy that holds the most WAL. A source can have the start of a segment that the archive
  /// has in full, and the other way round. Only reading tells, since the old bytes of a recycled
  /// file follow a standby's last record on the same page.
  private SegmentCopy best(List<SegmentCopy> copies, long number, long end) {
    SegmentCopy best = copies.getFirst();
    for (SegmentCopy other : copies.subList(1, copies.size())) {
      if (other.hasSameBytes(best)) {
        continue;
      }
      Reach held = reach(best, number, end);
      Reach offered = reach(other, number, end);
      int order = Long.compare(offered.recordsEnd, held.recordsEnd);
      if (order == 0) {
        order = Long.compare(offered.stop.position(), held.stop.position());
      }
      if (order > 0 || (order == 0 && other.origin() == SegmentCopy.Origin.FINISHED)) {
        best = other;
      }
    }
    return best;
  }

  Reach reach(SegmentCopy copy, long number, long end) {
    var alone = Optional.of(new Segment(copy, List.of(copy), end));
    var reader = new WalReader(this, wanted -> wanted == number ? alone : Optional.empty(), 0);
    reader.seekFromPage(number * segmentSize());
    long recordsEnd = 0;
    for (WalRecord record = reader.next(); record != null; record = reader.next()) {
      recordsEnd = record.end();
    }
    return new Reach(recordsEnd, reader.end());
  }

  int timelineOf(long number) {
    return timelines.at((number + 1) * segmentSize() - 1);
  }
}
