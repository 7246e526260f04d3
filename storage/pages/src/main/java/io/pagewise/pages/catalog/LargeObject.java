package io.pagewise.pages.catalog;

import io.pagewise.pages.btree.BTreeLookup;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/// The bytes of a large object. `pg_largeobject` keeps them in numbered chunks, and what no chunk
/// covers reads as zeros. Nothing is kept between reads.
public final class LargeObject {
  private static final int CHUNK_BYTES = 2048;

  private final SystemTable chunks;
  private final BTreeLookup index;
  private final int oid;

  LargeObject(SystemTable chunks, BTreeLookup index, int oid) {
    this.chunks = chunks;
    this.index = index;
    this.oid = oid;
  }

  public long size() {
    long[] tids = index.find(oid);
    for (int i = tids.length - 1; i >= 0; i--) {
      StoredRow chunk = chunk(tids[i]);
      if (chunk != null) {
        return start(chunk) + chunk.datum("data").length;
      }
    }
    return 0;
  }

  /// Up to `length` bytes: fewer only at the end.
  public byte[] read(long from, int length) {
    long end = from + length;
    long lastChunk = Math.min((end - 1) / CHUNK_BYTES, Integer.MAX_VALUE);
    var bytes = new ByteArrayOutputStream();
    for (long tid : index.find(oid, from / CHUNK_BYTES, lastChunk)) {
      StoredRow chunk = chunk(tid);
      if (chunk != null) {
        byte[] data = chunk.datum("data");
        padTo(bytes, Math.min(start(chunk), end) - from);
        int skipped = Math.clamp(from + bytes.size() - start(chunk), 0, data.length);
        bytes.write(data, skipped, Math.min(data.length - skipped, length - bytes.size()));
      }
    }
    if (bytes.size() < length) {
      padTo(bytes, Math.min(size(), end) - from);
    }
    return bytes.toByteArray();
  }

  private static void padTo(ByteArrayOutputStream bytes, long size) {
    bytes.writeBytes(new byte[(int) Math.max(0, size - bytes.size())]);
  }

  private @Nullable StoredRow chunk(long tid) {
    StoredRow row = chunks.visibleAt(tid);
    return row != null && row.oid("loid") == oid ? row : null;
  }

  private static long start(StoredRow chunk) {
    return (long) chunk.integer("pageno") * CHUNK_BYTES;
  }
}
