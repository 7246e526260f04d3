package io.pagewise.pages.control;

import io.pagewise.types.memory.Bytes;
import java.time.Instant;

/// A checkpoint, as the control file and WAL both hold it, by offset:
///
///      0 redo u64          8 timeline u32       16 full-page writes bool    24 next xid u64
///     36 next multixact   40 next member offset 64 time, in Unix seconds
public record Checkpoint(
    long redo,
    int timeline,
    boolean fullPageWrites,
    long fullNextXid,
    int nextMultixact,
    int nextMember,
    Instant time) {
  public static Checkpoint read(byte[] bytes, int at) {
    return new Checkpoint(
        Bytes.i64(bytes, at),
        Bytes.i32(bytes, at + 8),
        bytes[at + 16] != 0,
        Bytes.i64(bytes, at + 24),
        Bytes.i32(bytes, at + 36),
        Bytes.i32(bytes, at + 40),
        Instant.ofEpochSecond(Bytes.i64(bytes, at + 64)));
  }

  public int nextXid() {
    return (int) fullNextXid;
  }

  /// A transaction's id with its epoch, given that it is within two billion of this checkpoint.
  public long widen(int xid) {
    return fullNextXid + (long) (xid - nextXid());
  }
}
