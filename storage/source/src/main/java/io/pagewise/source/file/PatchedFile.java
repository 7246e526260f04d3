package io.pagewise.source.file;

import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Pin;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A relation's file in an incremental backup: the pages that changed, laid over the file of the
/// backup before. A page that neither has is all zeros.
public final class PatchedFile implements StoredFile {
  public static final int PAGE = 8192;

  /// The changed pages, which follow each other in a file.
  ///
  /// @param blocks their numbers, ascending
  /// @param offset where the first of them starts
  public record Patch(StoredFile file, int[] blocks, long offset) {
    /// No segment of PostgreSQL's standard size has more, even if its size was raised 32 times.
    public static final int MOST_BLOCKS = 1 << 22;

    /// Reads the block numbers, each a u32, and checks that the pages fill the rest of the file.
    public static Patch read(
        StoredFile file, long numbersAt, long count, long offset, String place) {
      if (count > MOST_BLOCKS || offset + count * PAGE != file.length()) {
        throw SourceErrors.damaged(place, "its length does not fit its count of pages");
      }
      byte[] numbers = file.read(numbersAt, (int) count * 4);
      int[] blocks = new int[(int) count];
      for (int i = 0; i < count; i++) {
        blocks[i] = Bytes.i32(numbers, 4 * i);
        if (blocks[i] <= (i == 0 ? -1 : blocks[i - 1]) || blocks[i] >= MOST_BLOCKS) {
          throw SourceErrors.damaged(place, "its page numbers are out of order or range");
        }
      }
      return new Patch(file, blocks, offset);
    }

    /// The length that a file needs to hold these pages.
    public long reach() {
      return blocks.length == 0 ? 0 : (blocks[blocks.length - 1] + 1L) * PAGE;
    }

    /// How many of the pages start before a position of the patched file.
    private int before(long position) {
      int found = Arrays.binarySearch(blocks, (int) Math.ceilDiv(position, PAGE));
      return found < 0 ? -found - 1 : found;
    }

    private long startOf(long position) {
      return offset + (long) before(position) * PAGE;
    }
  }

  /// Bytes that have one origin. They are at `at` in `file`, or are zeros if that is null.
  private record Run(@Nullable StoredFile file, long at, long length) {}

  private final String name;
  private final long length;
  private final Patch patch;
  private final StoredFile older;
  private final long olderLength;

  /// @param kept how many bytes of the older file had not been cut off since
  public PatchedFile(String name, long length, Patch patch, StoredFile older, long kept) {
    this.name = name;
    this.length = length;
    this.patch = patch;
    this.older = older;
    this.olderLength = Math.min(kept, older.length());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long length() {
    return length;
  }

  private Run run(long start, long end) {
    int[] blocks = patch.blocks;
    long block = start / PAGE;
    int index = patch.before(block * PAGE);
    if (index < blocks.length && blocks[index] == block) {
      int count = 1;
      while ((block + count) * PAGE < end
          && index + count < blocks.length
          && blocks[index + count] == block + count) {
        count++;
      }
      long at = patch.offset + (long) index * PAGE + start % PAGE;
      return new Run(patch.file, at, Math.min(end, (block + count) * PAGE) - start);
    }
    long unchanged = index < blocks.length ? Math.min(end, (long) blocks[index] * PAGE) : end;
    return start < olderLength
        ? new Run(older, start, Math.min(unchanged, olderLength) - start)
        : new Run(null, 0, Math.min(unchanged - start, Pins.MOST_ZEROS));
  }

  @Override
  public long contiguousEnd(long start, long end) {
    Run run = run(start, end);
    return start
        + (run.file == null
            ? run.length
            : run.file.contiguousEnd(run.at, run.at + run.length) - run.at);
  }

  @Override
  public Pin pin(long start, long end) {
    Run run = run(start, end);
    // WAL-G's pages follow a header of any length, and page loops need them aligned.
    if (run.length < end - start || (run.at - start) % Pin.ALIGNMENT != 0 || run.file == null) {
      return Pins.copyOf(read(start, Math.toIntExact(end - start)));
    }
    return run.file.pin(run.at, run.at + run.length).confined(0, run.length);
  }

  @Override
  public byte[] read(long position, int count) {
    Objects.checkFromIndexSize(position, count, length);
    byte[] bytes = new byte[count];
    for (int done = 0; done < count; ) {
      Run run = run(position + done, position + count);
      if (run.file != null) {
        System.arraycopy(run.file.read(run.at, (int) run.length), 0, bytes, done, (int) run.length);
      }
      done += (int) run.length;
    }
    return bytes;
  }

  @Override
  public boolean isStream() {
    return older.isStream();
  }

  @Override
  public void prefetch(long start, long end) {
    long from = patch.startOf(start);
    long to = patch.startOf(end);
    if (from < to) {
      patch.file.prefetch(from, to);
    }
    if (to - from < end - start && start < olderLength) {
      older.prefetch(start, Math.min(end, olderLength));
    }
  }

  @Override
  public void prepareScan(long start, long end, long limit, boolean firstTime) {
    long from = patch.startOf(start);
    long to = patch.startOf(end);
    if (from < to) {
      patch.file.prepareScan(from, to, patch.startOf(limit), firstTime);
    }
    if (to - from < end - start && start < olderLength) {
      older.prepareScan(start, Math.min(end, olderLength), Math.min(limit, olderLength), firstTime);
    }
  }

  @Override
  public void checkUnchanged() {
    patch.file.checkUnchanged();
    older.checkUnchanged();
  }
}
