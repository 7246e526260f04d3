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
  private static final int FORKS = Fork.values().length;
  private static final byte[] NO_BYTES = {};

  private final ServerVersion version;
  private long start;
  private long end;
  private byte[] bytes = NO_BYTES;
  private int length;
  private BlockChange[] changes = new BlockChange[1];
  private int changeCount;
  private int payloadAt;
  private int mainAt;

  WalRecord(ServerVersion version) {
    this.version = version;
  }

  /// The array for the next record's bytes, with at least so much room and its contents kept.
  byte[] buffer(int room) {
    if (bytes.length < room) {
      bytes = Arrays.copyOf(bytes, room);
    }
    return bytes;
  }

  /// Becomes the record that fills the start of its buffer.
  void load(long newStart, long newEnd, int newLength) {
    start = newStart;
    end = newEnd;
    length = newLength;
    changeCount = 0;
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
    while (at + payload + mainLength < length) {
      int id = Bytes.u8(bytes, at++);
      switch (id) {
        case 255 -> mainLength = Bytes.u8(bytes, at++);
        case 254 -> {
          mainLength = Objects.checkIndex(Bytes.i32(bytes, at), length);
          at += 4;
        }
        case 253 -> at += 2;
        case 252 -> at += 4;
        default -> {
          BlockChange change = addChange();
          change.id = Objects.checkIndex(id, 33);
          at = decodeChange(change, at, payload);
          payload = change.dataAt + change.dataLength;
        }
      }
    }
    if (at + payload + mainLength != length) {
      throw malformed();
    }
    payloadAt = at;
    mainAt = at + payload;
  }

  private BlockChange addChange() {
    if (changeCount == changes.length) {
      changes = Arrays.copyOf(changes, 2 * changeCount);
    }
    if (changes[changeCount] == null) {
      changes[changeCount] = new BlockChange();
    }
    return changes[changeCount++];
  }

  private int decodeChange(BlockChange change, int from, int payload) {
    int flags = Bytes.u8(bytes, from);
    change.forkNumber = Objects.checkIndex(flags & 0x0F, FORKS);
    change.initializes = (flags & INITIALIZES) != 0;
    change.image = null;
    change.dataAt = payload;
    change.dataLength = Bytes.u16(bytes, from + 1);
    int at = (flags & HAS_IMAGE) == 0 ? from + 3 : decodeImage(change, from + 3);
    if ((flags & SAME_RELATION) != 0) {
      BlockChange before = changes[changeCount - 2];
      change.tablespace = before.tablespace;
      change.database = before.database;
      change.fileNumber = before.fileNumber;
    } else {
      change.tablespace = Bytes.i32(bytes, at);
      change.database = Bytes.i32(bytes, at + 4);
      change.fileNumber = Bytes.i32(bytes, at + 8);
      at += 12;
    }
    change.block = Integer.toUnsignedLong(Bytes.i32(bytes, at));
    return at + 4;
  }

  private int decodeImage(BlockChange change, int at) {
    int imageLength = Bytes.u16(bytes, at);
    int holeAt = Bytes.u16(bytes, at + 2);
    int flags = Bytes.u8(bytes, at + 4);
    Compression compression = compression(flags);
    boolean statesHole = compression != null && (flags & IMAGE_HAS_HOLE) != 0;
    int holeLength =
        statesHole ? Bytes.u16(bytes, at + 5) : compression == null ? Page.SIZE - imageLength : 0;
    Objects.checkFromIndexSize(holeAt, /* size= */ holeLength, /* length= */ Page.SIZE);
    // Without this flag, the image is there only for wal_consistency_checking.
    if ((flags & (version.hasImageCompressionMethods() ? 2 : 4)) != 0) {
      change.image =
          new BlockChange.Image(change.dataAt, imageLength, holeAt, holeLength, compression);
    }
    change.dataAt += imageLength;
    return at + (statesHole ? 7 : 5);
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
    return Arrays.asList(changes).subList(0, changeCount);
  }

  public int changeCount() {
    return changeCount;
  }

  /// One of [#changes], without making the list.
  public BlockChange changeAt(int index) {
    return changes[Objects.checkIndex(index, changeCount)];
  }

  public @Nullable BlockChange findChange(int id) {
    for (int i = 0; i < changeCount; i++) {
      if (changes[i].id == id) {
        return changes[i];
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
    return Bytes.u8(bytes, place(inMainData, 1));
  }

  public int u16(int inMainData) {
    return Bytes.u16(bytes, place(inMainData, 2));
  }

  public int i32(int inMainData) {
    return Bytes.i32(bytes, place(inMainData, 4));
  }

  public long i64(int inMainData) {
    return Bytes.i64(bytes, place(inMainData, 8));
  }

  public RelationFile file(int inMainData) {
    return new RelationFile(i32(inMainData), i32(inMainData + 4), i32(inMainData + 8));
  }

  private int place(int inMainData, int size) {
    return mainAt + Objects.checkIndex(inMainData, length - mainAt - size + 1);
  }

  /// A copy of the main data from an offset on.
  public byte[] mainData(int from) {
    return Arrays.copyOfRange(bytes, place(from, 0), length);
  }

  /// A copy of the data that goes with a page.
  public byte[] data(BlockChange change) {
    return Arrays.copyOfRange(
        bytes, payloadAt + change.dataAt, payloadAt + change.dataAt + change.dataLength);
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

  @Override
  public String toString() {
    return "WAL record at %s (resource manager %d, operation 0x%02X)"
        .formatted(Lsn.format(start), Bytes.u8(bytes, 17), operation());
  }
}
