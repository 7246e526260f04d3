package io.pagewise.pages.wal;

import io.pagewise.pages.page.RelationFile;
import io.pagewise.types.datetime.Timeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/// A commit or abort record. Its main data is the time, and then the parts that its flags announce:
///
///     flags u32    database (8 bytes)    subtransactions    files to remove (12 bytes each)
///     statistics to drop    invalidations (16 bytes each)    the prepared transaction's id
///
/// Each list is led by a 32-bit count.
///
/// @param xids the subtransactions, and last the transaction itself
/// @param invalidations which cached catalog rows it has made stale
public record TransactionEnd(
    boolean committed,
    List<Integer> xids,
    List<RelationFile> removedFiles,
    List<Invalidation> invalidations) {
  private static final int COMMIT = 0x00;
  private static final int ABORT = 0x20;
  private static final int COMMIT_PREPARED = 0x30;
  private static final int ABORT_PREPARED = 0x40;
  private static final int KIND = 0x70;
  private static final int HAS_FLAGS = 0x80;
  private static final int HAS_DATABASE = 1;
  private static final int HAS_SUBTRANSACTIONS = 2;
  private static final int HAS_FILES = 4;
  private static final int HAS_INVALIDATIONS = 8;
  private static final int WAS_PREPARED = 16;
  private static final int HAS_STATISTICS = 256;
  private static final int OF_RELATION = 0xFE;

  /// It is stored as a byte for its kind, and at 4 and 8 these OIDs.
  ///
  /// @param database 0 for a shared catalog
  /// @param relation whose definition may have changed, or 0 if it is about something else
  public record Invalidation(int database, int relation) {}

  public static boolean matches(WalRecord record) {
    int kind = record.operation() & KIND;
    return record.resource() == Resource.TRANSACTION
        && (kind == COMMIT || kind == ABORT || kind == COMMIT_PREPARED || kind == ABORT_PREPARED);
  }

  public static Instant time(WalRecord record) {
    return Timeline.toInstant(timestamp(record));
  }

  /// That time as a `timestamptz`.
  public static long timestamp(WalRecord record) {
    return record.i64(0);
  }

  /// Whether it ends any id but the one in the record's header. Most do not.
  public static boolean namesOtherXids(WalRecord record) {
    return (flags(record) & (HAS_SUBTRANSACTIONS | WAS_PREPARED)) != 0;
  }

  private static int flags(WalRecord record) {
    return (record.operation() & HAS_FLAGS) == 0 ? 0 : record.i32(8);
  }

  public static TransactionEnd read(WalRecord record) {
    int flags = flags(record);
    int kind = record.operation() & KIND;
    boolean committed = kind == COMMIT || kind == COMMIT_PREPARED;
    if (flags == 0) {
      return new TransactionEnd(committed, List.of(record.xid()), List.of(), List.of());
    }
    int at = (flags & HAS_DATABASE) == 0 ? 12 : 20;
    List<Integer> xids = new ArrayList<>(1);
    List<RelationFile> files = new ArrayList<>();
    List<Invalidation> invalidations = new ArrayList<>();
    if ((flags & HAS_SUBTRANSACTIONS) != 0) {
      int count = record.i32(at);
      for (at += 4; count > 0; count--, at += 4) {
        xids.add(record.i32(at));
      }
    }
    if ((flags & HAS_FILES) != 0) {
      int count = record.i32(at);
      for (at += 4; count > 0; count--, at += 12) {
        files.add(record.file(at));
      }
    }
    if ((flags & HAS_STATISTICS) != 0) {
      at += 4 + record.i32(at) * record.version().droppedStatisticSize();
    }
    if ((flags & HAS_INVALIDATIONS) != 0) {
      int count = record.i32(at);
      for (at += 4; count > 0; count--, at += 16) {
        invalidations.add(
            new Invalidation(
                record.i32(at + 4), record.u8(at) == OF_RELATION ? record.i32(at + 8) : 0));
      }
    }
    xids.add((flags & WAS_PREPARED) != 0 ? record.i32(at) : record.xid());
    return new TransactionEnd(committed, xids, files, invalidations);
  }

  public int xid() {
    return xids.getLast();
  }

  public boolean changesCatalogs() {
    return !invalidations.isEmpty();
  }
}
