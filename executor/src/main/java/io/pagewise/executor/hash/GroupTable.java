package io.pagewise.executor.hash;

import io.pagewise.executor.row.NativeArray;
import io.pagewise.executor.row.RowLayout;
import io.pagewise.executor.row.RowStore;
import io.pagewise.executor.row.Selections;
import io.pagewise.executor.runtime.QueryContext;
import io.pagewise.executor.vector.Batch;
import io.pagewise.executor.vector.ValueArena;
import io.pagewise.storage.memory.Mem;
import io.pagewise.storage.type.TypeRef;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/// Finds the one row for each distinct key, a batch at a time. For one thread.
///
/// Rows begin with their code, and are stored by its partition so that the tables of several
/// workers can be merged one partition at a time. The directory has 16-byte entries, a code and a
/// row address, and is probed linearly.
public final class GroupTable implements AutoCloseable {
  /// The header that the layout must have.
  public static final int HEADER = Long.BYTES;

  private static final int ENTRY = 16;
  private static final int ROW_AT = 8;

  private static final int STEP = KeyCodes.STEP * ENTRY;

  private final RowLayout layout;
  private final Keys keys;
  private final BufferAllocator allocator;
  private final RowStore[] stores;
  private final ValueArena arena;
  private NativeArray directory;
  private long slots;
  private long mask;
  private int shift;
  private long size;
  private boolean exact = true;

  private long[] codes = new long[0];
  private int[] added = new int[0];
  private long[] addedRows = new long[0];
  private int addedCount;

  public GroupTable(RowLayout layout, Keys keys, boolean partitioned, BufferAllocator allocator) {
    this.layout = layout;
    this.keys = keys;
    this.allocator = allocator;
    this.arena = new ValueArena(allocator);
    this.directory = new NativeArray(allocator);
    this.stores = new RowStore[partitioned ? KeyCodes.PARTITIONS : 1];
    Arrays.setAll(stores, _ -> new RowStore(layout, allocator));
  }

  /// A set of rows of these types.
  public static GroupTable ofDistinct(List<TypeRef> keyTypes, QueryContext context) {
    return new GroupTable(
        new RowLayout(HEADER, keyTypes, 0, context.types()),
        Keys.grouping(keyTypes, context.types()),
        false,
        context.allocator());
  }

  /// Puts the group of each row of the batch in `groups`, adding groups with a zeroed trailer.
  /// Returns how many were added; [#added] lists the rows that brought them.
  public int findOrAdd(Batch batch, int[] columns, long[] groups) {
    int count = batch.size();
    encode(batch, columns);
    reserve(count);
    addedCount = 0;
    findOrAddByCode(count, groups);
    layout.scatter(batch, columns, added, addedCount, addedRows, arena);
    if (!exact && !keys.allEqual(batch, columns, Selections.ALL_ROWS, groups, count, layout)) {
      resolveCollisions(batch, columns, groups, true);
    }
    for (int offset = layout.trailerOffset(); offset < layout.size(); offset += Long.BYTES) {
      RowLayout.clear(addedRows, addedCount, offset);
    }
    return addedCount;
  }

  /// Puts the group of each row of the batch in `groups`, or 0 where there is none.
  public void find(Batch batch, int[] columns, long[] groups) {
    encode(batch, columns);
    reserve(0);
    long base = directory.address();
    for (int i = 0; i < batch.size(); i++) {
      groups[i] = Mem.i64(base + probe(base, codes[i]) + ROW_AT);
    }
    if (!exact) {
      resolveCollisions(batch, columns, groups, false);
    }
  }

  private void encode(Batch batch, int[] columns) {
    if (codes.length < batch.size()) {
      int length = codes.length == 0 ? batch.size() : Batch.CAPACITY;
      codes = new long[length];
      added = new int[length];
      addedRows = new long[length];
    }
    exact &= keys.encode(batch, columns, codes);
  }

  private void findOrAddByCode(int count, long[] groups) {
    long base = directory.address();
    long[] batchCodes = codes;
    long offsetMask = mask;
    int slotShift = shift;
    for (int i = 0; i < count; i++) {
      long code = batchCodes[i];
      long at = KeyCodes.slot(code, slotShift) * ENTRY & offsetMask;
      long row = Mem.i64(base + at + ROW_AT);
      if (Mem.i64(base + at) != code || row == 0) {
        long entry = base + probe(base, code);
        row = Mem.i64(entry + ROW_AT);
        if (row == 0) {
          row = add(entry, code, i);
        }
      }
      groups[i] = row;
    }
  }

  /// The offset of the first entry that has the code or is empty.
  private long probe(long base, long code) {
    return probeFrom(base, KeyCodes.slot(code, shift) * ENTRY, code);
  }

  private long probeFrom(long base, long start, long code) {
    long at = start & mask;
    while (Mem.i64(base + at) != code && Mem.i64(base + at + ROW_AT) != 0) {
      at = at + STEP & mask;
    }
    return at;
  }

  private long add(long entry, long code, int batchRow) {
    long row = stores[stores.length == 1 ? 0 : KeyCodes.partition(code, 0)].allocate();
    Mem.put64(row, code);
    link(entry, code, row);
    added[addedCount] = batchRow;
    addedRows[addedCount++] = row;
    return row;
  }

  private void link(long entry, long code, long row) {
    Mem.put64(entry, code);
    Mem.put64(entry + ROW_AT, row);
    size++;
  }

  /// Searches on for the rows whose group has their code but other keys.
  private void resolveCollisions(Batch batch, int[] columns, long[] groups, boolean adding) {
    long base = directory.address();
    for (int i = 0; i < batch.size(); i++) {
      long row = groups[i];
      if (row == 0 || keys.equal(batch, columns, i, row, layout)) {
        continue;
      }
      long at = probe(base, codes[i]);
      do {
        at = probeFrom(base, at + STEP, codes[i]);
        row = Mem.i64(base + at + ROW_AT);
      } while (row != 0 && !keys.equal(batch, columns, i, row, layout));
      if (row == 0 && adding) {
        row = add(base + at, codes[i], i);
        layout.scatter(batch, columns, new int[] {i}, 1, new long[] {row}, arena);
      }
      groups[i] = row;
    }
  }

  /// Enters rows that `owner` stores, without copying them. Puts in `groups[i]` the row that
  /// already has the keys of `rows[i]`, or else `rows[i]` itself.
  public void adopt(GroupTable owner, long[] rows, int count, long[] groups) {
    exact &= owner.exact;
    reserve(count);
    long base = directory.address();
    for (int i = 0; i < count; i++) {
      long row = rows[i];
      long code = Mem.i64(row);
      long at = probe(base, code);
      long found = Mem.i64(base + at + ROW_AT);
      while (!exact && found != 0 && !keys.equal(row, found, layout)) {
        at = probeFrom(base, at + STEP, code);
        found = Mem.i64(base + at + ROW_AT);
      }
      if (found == 0) {
        link(base + at, code, row);
        found = row;
      }
      groups[i] = found;
    }
  }

  /// Makes room in the directory for `more` groups, keeping it at most half full.
  public void reserve(long more) {
    long wanted = Math.max(16, 2 * (size + more));
    if (wanted <= slots) {
      return;
    }
    long larger = Long.highestOneBit(wanted - 1) * 2;
    NativeArray next = new NativeArray(allocator);
    long base = next.zeroed(larger * 2);
    try (NativeArray old = directory) {
      long oldEnd = old.address() + slots * ENTRY;
      directory = next;
      slots = larger;
      mask = (larger - 1) * ENTRY;
      shift = Long.numberOfLeadingZeros(larger) + 1;
      rehash(old.address(), oldEnd, base);
    }
  }

  private void rehash(long from, long end, long base) {
    for (long entry = from; entry < end; entry += ENTRY) {
      long row = Mem.i64(entry + ROW_AT);
      if (row != 0) {
        long code = Mem.i64(entry);
        long at = KeyCodes.slot(code, shift) * ENTRY & mask;
        while (Mem.i64(base + at + ROW_AT) != 0) {
          at = at + STEP & mask;
        }
        Mem.put64(base + at, code);
        Mem.put64(base + at + ROW_AT, row);
      }
    }
  }

  /// Empties the directory and keeps the rows. A key that comes again gets a second row.
  public void forget() {
    directory.zeroed(slots * 2);
    size = 0;
  }

  /// Frees the directory and keeps the rows.
  public void dropDirectory() {
    directory.close();
    slots = 0;
    size = 0;
  }

  /// The batch rows that brought new groups in the last [#findOrAdd].
  public int[] added() {
    return added;
  }

  /// The codes of the last batch.
  public long[] codes() {
    return codes;
  }

  /// The groups in the directory.
  public long size() {
    return size;
  }

  public RowStore partition(int index) {
    return stores[index];
  }

  public int partitionCount() {
    return stores.length;
  }

  public long directoryBytes() {
    return directory.bytes();
  }

  /// How much memory it holds.
  public long bytes() {
    long bytes = directory.bytes() + arena.bytes();
    for (RowStore store : stores) {
      bytes += store.bytes();
    }
    return bytes;
  }

  @Override
  public void close() {
    dropDirectory();
    arena.close();
    for (RowStore store : stores) {
      store.close();
    }
  }
}
