package io.pagewise.pages.wal;

import io.pagewise.pages.control.ServerVersion;
import io.pagewise.pages.page.Fork;
import io.pagewise.pages.page.Page;
import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.value.Lsn;
import io.pagewise.types.varlena.Compression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A decoded WAL record. After its header come unaligned headers for its parts, each led by an id:
///
///     0-32  a page: fork and flags u8, data length u16, [image: length u16, hole offset u16,
///           flags u8, [hole length u16]], [relation, 12 bytes], block u32
///     252   the top transaction, u32          253   the replication origin, u16
///     254   main data length, u32             255   main data length, u8
///
/// Then come each page's image and data, and last the main data. A read outside the record raises
/// `IndexOutOfBoundsException`.
public final class WalRecord {
  private static final int HAS_IMAGE = 0x10;
  private static final int INITIALIZES = 0x40;
  private static final int SAME_RELATION = 0x80;
  private static final int IMAGE_HAS_HOLE = 1;
  private static final Fork[] FORKS = Fork.values();

  private final long start;
  private final long end;
  private final byte[] bytes;
  private final ServerVersion version;
  private final List<BlockChange> changes = new ArrayList<>(2);
  private int payloadAt;
  private int mainAt;

  WalRecord(long start, long end, byte[] bytes, ServerVersion version) {
    this.start = start;
    this.end = end;
    this.bytes = bytes;
    this.version = version;
    try {
      decode();
    } catch (IndexOutOfBoundsException _) {
      throw malformed();
    }
  }

  private void decode() {
    int at = WalReader.HEADER_SIZE;
    int payload = 0;
    int mainLength = 0;
    while (at + payload + mainLength < bytes.length) {
      int id = Bytes.u8(bytes, at++);
      switch (id) {
        case 255 -> mainLength = Bytes.u8(bytes, at++);
        case 254 -> {
          mainLength = Objects.checkIndex(Bytes.i32(bytes, at), bytes.length);
          at += 4;
        }
        case 253 -> at += 2;
        case 252 -> at += 4;
        default -> {
          at = decodeChange(Objects.checkIndex(id, 33), at, payload);
          payload = changes.getLast().dataAt() + changes.getLast().dataLength();
        }
      }
    }
    if (at + payload + mainLength != bytes.length) {
      throw malformed();
    }
    payloadAt = at;
    mainAt = at + payload;
  }

  private int decodeChange(int id, int from, int payload) {
    int flags = Bytes.u8(bytes, from);
    int at = from + 3;
    BlockChange.Image image = null;
    int imageLength = 0;
    if ((flags & HAS_IMAGE) != 0) {
      imageLength = Bytes.u16(bytes, at);
      int holeAt = Bytes.u16(bytes, at + 2);
      int imageFlags = Bytes.u8(bytes, at + 4);
      at += 5;
      Compression compression = compression(imageFlags);
      int holeLength = compression == null ? Page.SIZE - imageLength : 0;
      if (compression != null && (imageFlags & IMAGE_HAS_HOLE) != 0) {
        holeLength = Bytes.u16(bytes, at);
        at += 2;
      }
      Objects.checkFromIndexSize(holeAt, /* size= */ holeLength, /* length= */ Page.SIZE);
      // Without this flag, the image is there only for wal_consistency_checking.
      if ((imageFlags & (version.hasImageCompressionMethods() ? 2 : 4)) != 0) {
        image = new BlockChange.Image(payload, imageLength, holeAt, holeLength, compression);
      }
    }
    RelationFile file;
    if ((flags & SAME_RELATION) != 0) {
      file = changes.get(changes.size() - 1).file();
    } else {
      file = fileAt(at);
      at += 12;
    }
    changes.add(
        new BlockChange(
            id,
            file,
            FORKS[flags & 0x0F],
            Integer.toUnsignedLong(Bytes.i32(bytes, at)),
            (flags & INITIALIZES) != 0,
            image,
            payload + imageLength,
            Bytes.u16(bytes, from + 1)));
    return at + 4;
  }

  private @Nullable Compression compression(int imageFlags) {
    if (!version.hasImageCompressionMethods()) {
      return (imageFlags & 2) != 0 ? Compression.PGLZ : null;
    }
    return switch (imageFlags & 0x1C) {
      case 0 -> null;
      case 4 -> Compression.PGLZ;
      case 8 -> Compression.LZ4;
      case 16 -> Compression.ZSTD;
      default -> throw malformed();
    };
  }

  public long start() {
    return start;
  }

  /// The position after the record, which becomes the LSN of the pages that it changes. A segment
  /// switch ends where its segment does.
  public long end() {
    return end;
  }

  public ServerVersion version() {
    return version;
  }

  public int xid() {
    return Bytes.i32(bytes, 4);
  }

  public Resource resource() {
    return Resource.of(Bytes.u8(bytes, 17));
  }

  /// The four high bits that tell a resource manager's records apart.
  public int operation() {
    return bytes[16] & 0xF0;
  }

  public List<BlockChange> changes() {
    return changes;
  }

  public @Nullable BlockChange findChange(int id) {
    for (BlockChange change : changes) {
      if (change.id() == id) {
        return change;
      }
    }
    return null;
  }

  public BlockChange change(int id) {
    BlockChange change = findChange(id);
    if (change == null) {
      throw malformed();
    }
    return change;
  }

  public int u8(int inMainData) {
    return Bytes.u8(bytes, mainAt + inMainData);
  }

  public int u16(int inMainData) {
    return Bytes.u16(bytes, mainAt + inMainData);
  }

  public int i32(int inMainData) {
    return Bytes.i32(bytes, mainAt + inMainData);
  }

  public long i64(int inMainData) {
    return Bytes.i64(bytes, mainAt + inMainData);
  }

  public RelationFile file(int inMainData) {
    return fileAt(mainAt + inMainData);
  }

  /// A copy of the main data from an offset on.
  public byte[] mainData(int from) {
    return Arrays.copyOfRange(
        bytes, mainAt + Objects.checkIndex(from, bytes.length - mainAt + 1), bytes.length);
  }

  /// A copy of the data that goes with a page.
  public byte[] data(BlockChange change) {
    return Arrays.copyOfRange(
        bytes, payloadAt + change.dataAt(), payloadAt + change.dataAt() + change.dataLength());
  }

  /// Writes an image over a whole page.
  public void restore(BlockChange.Image image, byte[] page) {
    Compression compression = image.compression();
    byte[] source =
        compression == null
            ? bytes
            : compression.expand(
                bytes, payloadAt + image.at(), image.length(), Page.SIZE - image.holeLength());
    int from = compression == null ? payloadAt + image.at() : 0;
    int holeEnd = image.holeAt() + image.holeLength();
    System.arraycopy(source, from, page, 0, image.holeAt());
    Arrays.fill(page, image.holeAt(), holeEnd, (byte) 0);
    System.arraycopy(source, from + image.holeAt(), page, holeEnd, Page.SIZE - holeEnd);
  }

  public PagewiseException malformed() {
    return new PagewiseException(SqlState.DATA_CORRUPTED, "the " + this + " is malformed")
        .withHint(stopEarlier());
  }

  public PagewiseException unknown() {
    return new PagewiseException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "the " + this + " is of a kind that Pagewise cannot replay")
        .withHint(stopEarlier());
  }

  private String stopEarlier() {
    return "Stop before it with --until-lsn "
        + Lsn.format(Bytes.i64(bytes, 8))
        + ", or let PostgreSQL recover a copy and open that.";
  }

  private RelationFile fileAt(int at) {
    return new RelationFile(
        Bytes.i32(bytes, at), Bytes.i32(bytes, at + 4), Bytes.i32(bytes, at + 8));
  }

  @Override
  public String toString() {
    return "WAL record at %s (resource manager %d, operation 0x%02X)"
        .formatted(Lsn.format(start), Bytes.u8(bytes, 17), operation());
  }
}
