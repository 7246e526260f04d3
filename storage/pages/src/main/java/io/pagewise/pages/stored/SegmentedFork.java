package io.pagewise.pages.stored;

import static java.util.Objects.requireNonNull;

import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.page.ChecksumVerdicts;
import io.pagewise.pages.page.ForkPages;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.PageRun;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.source.file.StoredFile;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A fork's segment files: `16384`, `16384.1` and so on, of which all but the last are full.
///
/// Blocks that a short or missing segment should hold still count, and raise an error when they are
/// read. So damage is never taken for the end of the relation, and WAL replay can fill it in.
public final class SegmentedFork implements ForkPages {
  private final String path;
  private final @Nullable StoredFile[] segments;
  private final int blocksPerSegment;
  private final long bytes;
  private final ChecksumVerdicts verdicts;

  /// Whether a segment runs on into what should be the next one's blocks.
  private final boolean overlaps;

  private SegmentedFork(String path, List<@Nullable StoredFile> found, ControlFile control) {
    this.path = path;
    this.segments = found.toArray(new StoredFile[0]);
    this.blocksPerSegment = control.blocksPerSegment();

    long segmentBytes = (long) blocksPerSegment * Page.SIZE;
    this.bytes = (found.size() - 1) * segmentBytes + requireNonNull(found.getLast()).length();
    this.overlaps = anyLonger(found, segmentBytes);
    this.verdicts = new ChecksumVerdicts(wholeBlockCount(), control.checksums());
    if (requireNonNull(found.getLast()).length() > segmentBytes) {
      throw new PagewiseException(
              SqlState.DATA_CORRUPTED,
              "file \""
                  + path(bytes / Page.SIZE - blocksPerSegment)
                  + "\" is longer than a segment can be")
          .withHint("Copy the directory again from its source, or take a new backup.");
    }
  }

  private static boolean anyLonger(List<@Nullable StoredFile> files, long bytes) {
    for (StoredFile file : files) {
      if (file != null && file.length() > bytes) {
        return true;
      }
    }
    return false;
  }

  static Optional<SegmentedFork> open(String path, SourceFiles files, ControlFile control) {
    List<@Nullable StoredFile> found = new ArrayList<>();
    long segmentBytes = (long) control.blocksPerSegment() * Page.SIZE;
    int used = 0;
    // After a full segment, look past a few missing ones for a later one.
    for (int number = 0, last = 1; number <= last; number++) {
      StoredFile file = files.find(segmentPath(path, number)).orElse(null);
      found.add(file);
      // Truncation leaves empty segments behind.
      if (file != null && (number == 0 || file.length() > 0)) {
        used = number + 1;
        last = number + (file.length() >= segmentBytes ? 8 : 1);
      }
    }
    return used == 0
        ? Optional.empty()
        : Optional.of(new SegmentedFork(path, found.subList(0, used), control));
  }

  /// Counts a last page that is cut short.
  @Override
  public long blockCount() {
    checkUnchanged();
    return Math.ceilDiv(bytes, Page.SIZE);
  }

  public void checkUnchanged() {
    for (StoredFile segment : segments) {
      if (segment != null) {
        segment.checkUnchanged();
      }
    }
  }

  /// Whether a file has the whole of a block.
  public boolean holds(long block) {
    long number = block / blocksPerSegment;
    StoredFile segment = number < segments.length ? segments[(int) number] : null;
    return segment != null && (block % blocksPerSegment + 1) * Page.SIZE <= segment.length();
  }

  /// Leaves out a last page that is cut short, as a copy of a growing file can have.
  public long wholeBlockCount() {
    return bytes / Page.SIZE;
  }

  @Override
  public PageRun read(long firstBlock, int maxBlocks) {
    int number = firstBlock < blocksPerSegment ? 0 : (int) (firstBlock / blocksPerSegment);
    StoredFile segment = segments[number];
    if (segment == null) {
      throw new DamagedPageException("the file is missing");
    }
    long first = firstBlock - (long) number * blocksPerSegment;
    long available = Math.min(segment.length() / Page.SIZE, blocksPerSegment) - first;
    if (available <= 0) {
      throw new DamagedPageException("the file is truncated to " + segment.length() + " bytes");
    }
    int count = (int) Math.min(maxBlocks, available);
    if (count > 1) {
      long end = segment.contiguousEnd(first * Page.SIZE, (first + count) * Page.SIZE);
      count = (int) Math.max(1, end / Page.SIZE - first);
    }
    return PageRun.stored(
        segment.pin(first * Page.SIZE, (first + count) * Page.SIZE), count, verdicts);
  }

  @Override
  public boolean isInPlace(long block) {
    return !overlaps;
  }

  @Override
  public boolean isStreamed() {
    return segments[0] != null && segments[0].isStream();
  }

  @Override
  public void prefetch(long firstBlock, long endBlock) {
    if (holds(firstBlock)) {
      segmentOf(firstBlock).prefetch(offset(firstBlock, firstBlock), offset(firstBlock, endBlock));
    }
  }

  @Override
  public void prepareScan(long firstBlock, int count, long limit, boolean firstTime) {
    if (holds(firstBlock)) {
      segmentOf(firstBlock)
          .prepareScan(
              offset(firstBlock, firstBlock),
              offset(firstBlock, firstBlock + count),
              offset(firstBlock, limit),
              firstTime && !verdicts.isSound(firstBlock));
    }
  }

  /// Where a later block starts in the segment of `firstBlock`, or else where that segment ends.
  private long offset(long firstBlock, long block) {
    long inSegment = firstBlock % blocksPerSegment + block - firstBlock;
    return Math.min(inSegment * Page.SIZE, segmentOf(firstBlock).length());
  }

  private StoredFile segmentOf(long block) {
    return requireNonNull(segments[(int) (block / blocksPerSegment)]);
  }

  @Override
  public String path(long block) {
    return segmentPath(path, block / blocksPerSegment);
  }

  private static String segmentPath(String path, long number) {
    return number <= 0 ? path : path + "." + number;
  }
}
