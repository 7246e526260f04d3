package io.pagewise.pages.wal;

import io.pagewise.source.file.StoredFile;
import io.pagewise.types.error.DamagedPageException;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.memory.Mem;
import io.pagewise.types.memory.Pin;
import io.pagewise.types.value.Lsn;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// Reads WAL records in order, joining those that span pages and segments. For one thread.
///
/// A record starts at a multiple of 8 with this header, which may itself span pages:
///
///     0 total length u32    4 xid u32    8 previous record u64    16 info u8
///    17 resource manager u8    20 CRC-32C of the rest, and then of the header up to here
public final class WalReader {
  static final int HEADER_SIZE = 24;
  private static final int CRC_AT = 20;
  private static final int SEGMENT_SWITCH = 0x40;
  private static final int LONGEST_RECORD = 1 << 30;

  /// Why there is no further record.
  ///
  /// @param position how far reading got, which can be past the start of the bad record
  /// @param missing whether the segment at that position has no file
  public record End(long position, String cause, boolean missing) {}

  private final WalSegments segments;
  private final LongFunction<Optional<WalSegments.Segment>> byNumber;
  private final int segmentSize;
  private final CRC32C crc = new CRC32C();
  private long position;
  private long previous;
  private End end = new End(0, "", false);
  private boolean replaced;

  private @Nullable StoredFile file;
  private long fileStart = -1;
  private long fileEnd;
  private long validPage = -1;

  /// The page at hand. It is closed before each public method returns.
  private @Nullable Pin pin;

  /// @param position where a record starts
  public WalReader(WalSegments segments, long position) {
    this(segments, segments::segment, position);
  }

  WalReader(
      WalSegments segments, LongFunction<Optional<WalSegments.Segment>> byNumber, long position) {
    this.segments = segments;
    this.byNumber = byNumber;
    this.segmentSize = segments.segmentSize();
    this.position = position;
  }

  /// Goes to where another record starts.
  public void seek(long recordStart) {
    position = recordStart;
    previous = 0;
  }

  /// Goes to the first record that starts on or after a page.
  public void seekFromPage(long pageStart) {
    for (long page = pageStart; ; page += WalPage.SIZE) {
      long address = page(page);
      long skipped =
          address == 0 || (WalPage.flags(address) & WalPage.CONTINUES_RECORD) == 0
              ? 0
              : (WalPage.remaining(address) + 7) & -8;
      unpin();
      if (headerSize(page) + skipped < WalPage.SIZE) {
        seek(page + headerSize(page) + skipped);
        return;
      }
    }
  }

  /// A record that has been read before. Raises [DamagedPageException] if it is no longer there.
  public WalRecord reread(long recordStart) {
    seek(recordStart);
    WalRecord record = next();
    if (record == null) {
      throw new DamagedPageException(
          "WAL segment " + segments.nameAt(recordStart) + " has changed: " + end.cause());
    }
    return record;
  }

  /// Why [#next] returned null.
  public End end() {
    return end;
  }

  /// The next record, or null where valid WAL stops.
  public @Nullable WalRecord next() {
    try {
      return next(new WalRecord(segments.version()));
    } finally {
      unpin();
    }
  }

  /// Hands over records until `taker` declines one or valid WAL stops, and returns whether it
  /// declined. A record is valid only during its call, which makes this much quicker than [#next].
  public boolean readWhile(Predicate<WalRecord> taker) {
    var record = new WalRecord(segments.version());
    try {
      while (next(record) != null) {
        if (!taker.test(record)) {
          return true;
        }
      }
      return false;
    } finally {
      unpin();
    }
  }

  private @Nullable WalRecord next(WalRecord into) {
    WalRecord record;
    do {
      replaced = false;
      record = read(into);
    } while (replaced);
    return record;
  }

  private @Nullable WalRecord read(WalRecord record) {
    if (position % WalPage.SIZE == 0) {
      position += headerSize(position);
    }
    long start = position;
    long page = page(start & -WalPage.SIZE);
    if (page == 0) {
      return null;
    }
    int total = start % 8 == 0 && start < fileEnd ? Mem.i32(page + start % WalPage.SIZE) : 0;
    if (total < HEADER_SIZE || total > LONGEST_RECORD) {
      return stop(start, "no record starts at " + Lsn.format(start));
    }
    byte[] bytes = gather(record, page, total);
    if (bytes == null) {
      return null;
    }
    crc.reset();
    crc.update(bytes, HEADER_SIZE, total - HEADER_SIZE);
    crc.update(bytes, 0, CRC_AT);
    if ((int) crc.getValue() != Bytes.i32(bytes, CRC_AT)
        || (previous != 0 && Bytes.i64(bytes, 8) != previous)) {
      return stop(position - 1, "the record at " + Lsn.format(start) + " fails its checksum");
    }
    position = (position + 7) & -8;
    if (isSwitch(bytes)) {
      position = Math.ceilDiv(position, segmentSize) * segmentSize;
    }
    previous = start;
    record.load(start, position, total);
    return record;
  }

  /// Whether a record is the one that gives up the rest of a segment.
  private static boolean isSwitch(byte[] header) {
    return (header[16] & 0xF0) == SEGMENT_SWITCH
        && Resource.of(Bytes.u8(header, 17)) == Resource.LOG;
  }

  /// Looks all over a page for the switch record that closes a segment. One among a recycled file's
  /// old bytes follows a record of an older segment.
  static boolean holdsSwitch(byte[] page, long segmentStart) {
    for (int at = 0; at + HEADER_SIZE <= page.length; at += 8) {
      byte[] header = Arrays.copyOfRange(page, at, at + HEADER_SIZE);
      if (isSwitch(header)
          && Bytes.endsWithCrc(header, CRC_AT)
          && Bytes.i64(header, 8) >= segmentStart) {
        return true;
      }
    }
    return false;
  }

  /// The array grows only as page headers confirm the length, which no checksum has covered yet.
  private byte @Nullable [] gather(WalRecord record, long firstPage, int total) {
    long start = position;
    long page = firstPage;
    byte[] bytes = record.buffer(Math.min(total, 8 * WalPage.SIZE));
    for (int filled = 0; ; ) {
      int inPage = (int) (position % WalPage.SIZE);
      int count = Math.min(total - filled, WalPage.SIZE - inPage);
      if (filled + count > bytes.length) {
        bytes = record.buffer((int) Math.min(total, 2L * bytes.length));
      }
      Mem.copy(page + inPage, bytes, filled, count);
      filled += count;
      position += count;
      if (filled == total) {
        return bytes;
      }
      page = page(position);
      if (page == 0) {
        return null;
      }
      replaced = (WalPage.flags(page) & WalPage.REPLACES_RECORD) != 0;
      if (replaced) {
        return null;
      }
      if ((WalPage.flags(page) & WalPage.CONTINUES_RECORD) == 0
          || WalPage.remaining(page) != total - filled) {
        end = new End(position, "the record at " + Lsn.format(start) + " is incomplete", false);
        return null;
      }
      position += headerSize(position);
    }
  }

  /// The address of a valid page until the next call, or 0 after noting why there is none.
  private long page(long pageStart) {
    return pin != null && pageStart == validPage ? pin.address() : pinPage(pageStart);
  }

  private long pinPage(long pageStart) {
    long segmentStart = pageStart & -(long) segmentSize;
    StoredFile current = file;
    if (current == null || segmentStart != fileStart) {
      WalSegments.Segment segment = byNumber.apply(segmentStart / segmentSize).orElse(null);
      if (segment == null) {
        end = new End(pageStart, "the file is missing", true);
        return 0;
      }
      current = segment.best().file();
      file = current;
      fileStart = segmentStart;
      fileEnd = segment.end();
    }
    long offset = pageStart - segmentStart;
    if (offset + WalPage.SIZE > current.length()) {
      end = new End(pageStart, "the file is truncated", false);
      return 0;
    }
    unpin();
    Pin page = current.pin(offset, offset + WalPage.SIZE);
    pin = page;
    if (pageStart != validPage && !isWritten(page.address(), pageStart)) {
      end = new End(pageStart, "there is no valid page at " + Lsn.format(pageStart), false);
      unpin();
      return 0;
    }
    validPage = pageStart;
    return page.address();
  }

  private boolean isWritten(long page, long pageStart) {
    byte[] header = Mem.bytes(page, WalPage.SHORT_HEADER);
    return WalPage.state(header, pageStart, segments.version(), segments.timelines())
        == WalPage.State.WRITTEN;
  }

  private void unpin() {
    if (pin != null) {
      pin.close();
      pin = null;
    }
  }

  private int headerSize(long pageStart) {
    return pageStart % segmentSize == 0 ? WalPage.LONG_HEADER : WalPage.SHORT_HEADER;
  }

  private @Nullable WalRecord stop(long at, String cause) {
    end = new End(at, cause, false);
    return null;
  }
}
