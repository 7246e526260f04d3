package io.pagewise.pages.wal;

import io.pagewise.pages.wal.SegmentCopy.Origin;
import io.pagewise.source.archive.WalArchive;
import io.pagewise.source.archive.WalFile;
import io.pagewise.source.archive.WalFileNames;
import io.pagewise.source.file.PrivateCopy;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.StoredFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The WAL segments and history files that a source's `pg_wal` and an archive had when they were
/// listed.
public final class WalFiles {
  /// A segment's file as it was listed.
  ///
  /// @param readable whether its name is of a format that can be read
  record Entry(int timeline, long number, WalFile file, Origin origin, boolean readable) {}

  /// Where to look.
  ///
  /// @param from a position before which no WAL is needed
  /// @param timeline the one to follow, or null for the newest
  public record Places(
      @Nullable SourceFiles source,
      @Nullable WalArchive archive,
      WalFormat format,
      long from,
      @Nullable Integer timeline) {}

  private final Places places;
  private final WalFormat format;

  /// Whether the archive is being followed, so that a short file is one that is still being copied.
  private final boolean growing;

  private final NavigableMap<Long, List<Entry>> segments = new TreeMap<>();
  private final TimelineHistories histories;

  private final List<WalFile> own;

  /// The private copies of unfinished files that have been opened, and their segments.
  private final Map<PrivateCopy, Long> copies = new ConcurrentHashMap<>();

  public WalFiles(Places places) {
    this(places, false);
  }

  public WalFiles(Places places, boolean growing) {
    this(
        places,
        growing,
        listOwn(places.source),
        listArchive(places, places.from / places.format.segmentSize()));
  }

  private WalFiles(Places places, boolean growing, List<WalFile> own, List<WalFile> archived) {
    this.places = places;
    this.format = places.format;
    this.growing = growing;
    this.own = own;
    List<WalFile> files = Stream.concat(own.stream(), archived.stream()).toList();
    files.forEach(this::add);
    this.histories = new TimelineHistories(files);
  }

  private static List<WalFile> listOwn(@Nullable SourceFiles source) {
    List<WalFile> files = new ArrayList<>();
    if (source != null) {
      for (String name : source.list("pg_wal")) {
        source.find("pg_wal/" + name).ifPresent(file -> files.add(new WalFile.Own(name, file)));
      }
    }
    return files;
  }

  private static List<WalFile> listArchive(Places places, long firstSegment) {
    return places.archive == null
        ? List.of()
        : places.archive.list(places.format.segmentName(0, firstSegment).substring(8));
  }

  /// The archive's history files, and its segments from one on, as they are now.
  List<WalFile> listAgain(long firstSegment) {
    String first = format.segmentName(0, firstSegment).substring(8);
    return listArchive(places, firstSegment).stream()
        .filter(
            file ->
                file.name().length() < 24
                    || file.name().substring(8, 24).compareTo(first) >= 0
                    || WalFileNames.HISTORY.matcher(file.name()).matches())
        .toList();
  }

  /// These files, but from a segment on those of [#listAgain].
  WalFiles with(List<WalFile> listed, long firstSegment) {
    var later = new WalFiles(places, true, own, listed);
    later.segments.putAll(segments.headMap(firstSegment));
    return later;
  }

  /// The first segment of which an unfinished file has been opened.
  long firstUnfinished() {
    return copies.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
  }

  /// Frees the copies of unfinished files. Whoever still reads one is given its segment's file.
  void giveWayTo(LongFunction<StoredFile> bySegment) {
    copies.forEach((copy, number) -> copy.giveWayTo(() -> bySegment.apply(number)));
  }

  private void add(WalFile file) {
    String name = file.name();
    if (WalFileNames.SEGMENT_IN_ANY_FORMAT.matcher(name).matches()) {
      long number = format.segmentNumber(name);
      boolean readable = WalFileNames.SEGMENT.matcher(name).matches();
      segments
          .computeIfAbsent(number, _ -> new ArrayList<>())
          .add(
              new Entry(
                  HexFormat.fromHexDigits(name, 0, 8), number, file, originOf(file), readable));
    }
  }

  private static Origin originOf(WalFile file) {
    if (file instanceof WalFile.Own) {
      return Origin.SOURCE;
    }
    return file.name().contains(".partial")
        ? Origin.PARTIAL
        : file.isInUse() ? Origin.IN_USE : Origin.FINISHED;
  }

  /// Replay might never open a file of another cluster's archive, and would just end early. So this
  /// opens the first that it would need, or else the last before that.
  public WalFiles requireSameCluster() {
    long first = places.from / format.segmentSize();
    Stream.concat(
            segments.tailMap(first, true).values().stream(),
            segments.headMap(first, false).descendingMap().values().stream())
        .flatMap(List::stream)
        .filter(entry -> entry.readable && entry.origin != Origin.SOURCE)
        .findFirst()
        .ifPresent(this::open);
    return this;
  }

  /// See [TimelineHistories#choose].
  public WalSegments follow(int timeline, long position) {
    return new WalSegments(this, format, histories.choose(places.timeline, timeline, position));
  }

  /// The WAL of a timeline and its ancestors.
  public WalSegments line(int timeline) {
    return new WalSegments(this, format, histories.line(timeline));
  }

  public TimelineHistories histories() {
    return histories;
  }

  /// The numbers of the archived segments that can be read, by timeline.
  public NavigableMap<Integer, NavigableSet<Long>> archived() {
    NavigableMap<Integer, NavigableSet<Long>> numbers = new TreeMap<>();
    for (Entry entry : from(places.from / format.segmentSize())) {
      if (entry.readable && entry.origin != Origin.SOURCE) {
        numbers.computeIfAbsent(entry.timeline, _ -> new TreeSet<>()).add(entry.number);
      }
    }
    return numbers;
  }

  /// The files of all timelines from a segment on, in order.
  List<Entry> from(long number) {
    return segments.tailMap(number, true).values().stream().flatMap(List::stream).toList();
  }

  /// The files of a segment that can be read, the source's own first.
  List<Entry> of(int timeline, long number) {
    return segments.getOrDefault(number, List.of()).stream()
        .filter(entry -> entry.readable && entry.timeline == timeline)
        .toList();
  }

  SegmentCopy open(Entry entry) {
    int size = format.segmentSize();
    Origin origin = entry.origin;
    // Its writer will change or rename it, while snapshots go on reading.
    boolean copied = origin == Origin.PARTIAL || (growing && !isWhole(entry.file));
    StoredFile file = copied ? entry.file.openUnfinished(size) : entry.file.open(size);
    if (file instanceof PrivateCopy copy) {
      copies.put(copy, entry.number);
    }
    if (growing && origin != Origin.SOURCE && (origin == Origin.PARTIAL || file.length() < size)) {
      origin = Origin.IN_USE;
    }
    requireSameCluster(file);
    return new SegmentCopy(file, origin);
  }

  private boolean isWhole(WalFile file) {
    try {
      return file.open(format.segmentSize()).length() >= format.segmentSize();
    } catch (PagewiseException e) {
      if (e.state() != SqlState.DATA_CORRUPTED) {
        throw e;
      }
      return false;
    }
  }

  private void requireSameCluster(StoredFile segment) {
    if (segment.length() < WalPage.LONG_HEADER) {
      return;
    }
    byte[] header = segment.read(0, WalPage.LONG_HEADER);
    long system = Bytes.i64(header, 24);
    if (Bytes.i32(header, 36) == WalPage.SIZE && system != format.systemIdentifier()) {
      throw new PagewiseException(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "WAL segment \"" + segment.name() + "\" belongs to another cluster")
          .withDetail(
              "Its system identifier is %s, and that of the data is %s."
                  .formatted(
                      Long.toUnsignedString(system),
                      Long.toUnsignedString(format.systemIdentifier())))
          .withHint("Use the WAL archive of the server that this backup was taken from.");
    }
  }
}
